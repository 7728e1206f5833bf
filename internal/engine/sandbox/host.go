package sandbox

import (
	"fmt"
	"os"
	"sync"
	"time"
)

// Host makes boxes at one level of isolation.
type Host struct {
	level   Level
	scratch string
	cgroups *cgroupParent // nil below Full
	// Refusals says why each stronger level could not be had.
	Refusals map[Level]error
	closing  sync.WaitGroup

	mutex sync.Mutex
	// spare waits for a server that was started ahead of need.
	spare func() (*Box, error)
}

// NewHost returns a host at the wanted level, or the strongest that works if
// that is empty. Scratch is a private folder, which the caller removes.
func NewHost(wanted Level, scratch string) (*Host, error) {
	refusals := map[Level]error{}
	var err error
	for _, level := range Levels() {
		if wanted != "" && level != wanted {
			continue
		}
		host := &Host{level: level, scratch: scratch, Refusals: refusals}
		if err = host.probe(); err == nil {
			return host, nil
		}
		host.Close()
		refusals[level] = err
		err = fmt.Errorf("isolation %q is not available: %w", level, err)
	}
	if err == nil {
		err = fmt.Errorf("there is no isolation level %q", wanted)
	}
	return nil, err
}

// probe builds a box, since only trying tells what a kernel and its policies allow.
func (h *Host) probe() (err error) {
	if h.level == Full {
		if h.cgroups, err = findCgroupParent(); err != nil {
			return err
		}
	}
	box, err := h.Open(Config{Limits: Limits{CPU: time.Second, Wall: time.Second, Memory: 64 << 20, Disk: 1 << 20}})
	if err == nil {
		box.Close()
	}
	return err
}

// Level returns the isolation that the host's boxes have.
func (h *Host) Level() Level { return h.level }

// takeSpare returns a server that has had no setup, and starts the next in the
// background. Starting one is most of what a box costs.
func (h *Host) takeSpare() (*Box, error) {
	next := sync.OnceValues(h.newBox)
	go func() { _, _ = next() }() // whoever takes it gets the error
	if spare := h.swapSpare(next); spare != nil {
		return spare()
	}
	return h.newBox()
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
