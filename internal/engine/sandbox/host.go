package sandbox

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Host makes boxes at one level of isolation.
type Host struct {
	scratch  string
	starting Starting
	closing  sync.WaitGroup

	// The fields of this group change only until the level is settled.
	settling sync.Once
	level    Level
	// weaker has the levels to fall back on, and failure is set if none of them works.
	weaker   []Level
	failure  error
	refusals map[Level]error
	cgroups  *cgroupParent // nil below Full

	mutex sync.Mutex
	// spare waits for a server that was started ahead of need.
	spare func() (*Box, error)
	// taken counts the servers that have become boxes. Expected is how many will, or 0 if that is not known.
	taken    atomic.Int64
	expected int64
}

// NewHost returns a host at the wanted level, or the strongest that works if
// that is empty. Scratch is a private folder, which the caller removes.
func NewHost(wanted Level, scratch string, starting Starting) (*Host, error) {
	levels := Levels()
	if slices.Contains(levels, wanted) {
		levels = []Level{wanted}
	} else if wanted != "" {
		return nil, fmt.Errorf("there is no isolation level %q", wanted)
	}
	h := startHost(levels, scratch, starting)
	h.settling.Do(h.probeLevels)
	if h.failure != nil {
		return nil, h.failure
	}
	return h, nil
}

// NewOneOffHost is for a command that expects to need only a few boxes. It returns at once, and finds the strongest
// level when it is first asked for that, or for a box. A box that opens proves the level, which saves the probe.
// If no level works, each Open says why.
func NewOneOffHost(expectedBoxes int, scratch string) *Host {
	h := startHost(Levels(), scratch, Directly)
	h.expected = int64(expectedBoxes)
	return h
}

// startHost starts a server at the level that will be tried first.
func startHost(levels []Level, scratch string, starting Starting) *Host {
	h := &Host{scratch: scratch, starting: starting, level: levels[0], weaker: levels[1:], refusals: map[Level]error{}}
	if h.level == Full {
		var err error
		h.cgroups, err = findCgroupParent()
		if err != nil {
			h.giveUpLevel(err)
		}
	}
	if h.failure == nil {
		h.spare = h.startSpare()
	}
	return h
}

// probeLevels builds a box at each level until one works, since only trying tells what a kernel and its policies allow.
func (h *Host) probeLevels() {
	probe := Config{Limits: Limits{CPU: time.Second, Wall: time.Second, Memory: 64 << 20, Disk: 1 << 20}}
	for h.failure == nil {
		box, err := h.open(context.Background(), probe)
		if err == nil {
			box.Close()
			return
		}
		h.giveUpLevel(err)
	}
}

func (h *Host) giveUpLevel(cause error) {
	h.Close()
	h.cgroups = nil
	h.refusals[h.level] = cause
	if len(h.weaker) == 0 {
		h.failure = fmt.Errorf("isolation %q is not available: %w", h.level, cause)
		h.level = ""
		return
	}
	h.level = h.weaker[0]
	h.weaker = h.weaker[1:]
}

// Level returns the isolation that the host's boxes have. It is empty if no level works.
func (h *Host) Level() Level {
	h.settling.Do(h.probeLevels)
	return h.level
}

// Refusal says why a stronger level could not be had. It is nil for one that was not tried.
func (h *Host) Refusal(stronger Level) error {
	h.settling.Do(h.probeLevels)
	return h.refusals[stronger]
}

// Open builds a box and waits until it is ready.
func (h *Host) Open(ctx context.Context, config Config) (*Box, error) {
	var first *Box
	h.settling.Do(func() {
		var err error
		first, err = h.open(ctx, config)
		if err != nil {
			// The fault may lie in this box and not in the level, so only a probe may lead to a weaker one.
			h.probeLevels()
		}
	})
	if first != nil {
		return first, nil
	}
	if h.failure != nil {
		return nil, h.failure
	}
	return h.open(ctx, config)
}

// takeSpare returns a server that has had no setup. It starts the next, unless this box is expected to be the last.
func (h *Host) takeSpare() (*Box, error) {
	var next func() (*Box, error)
	if h.taken.Add(1) != h.expected {
		next = h.startSpare()
	}
	if spare := h.swapSpare(next); spare != nil {
		return spare()
	}
	return h.newBox()
}

// startSpare starts a server in the background, since that is most of what a box costs.
func (h *Host) startSpare() func() (*Box, error) {
	spare := sync.OnceValues(h.newBox)
	go func() { _, _ = spare() }() // whoever takes it gets the error
	return spare
}

func (h *Host) swapSpare(next func() (*Box, error)) (previous func() (*Box, error)) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	previous, h.spare = h.spare, next
	return previous
}

// Close waits until every closed box is gone.
func (h *Host) Close() {
	if spare := h.swapSpare(nil); spare != nil {
		if box, err := spare(); err == nil {
			box.Close()
		}
	}
	h.closing.Wait()
}

// secrets are hidden from every box.
func (h *Host) secrets() []string {
	home, _ := os.UserHomeDir()
	executable, _ := os.Executable()
	return []string{home, executable, h.scratch}
}
