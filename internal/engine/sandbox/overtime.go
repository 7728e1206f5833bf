package sandbox

import (
	"bytes"
	"time"
)

// A runtime that collects garbage can take seconds to fill its heap with small objects, and much longer to give up.
// It would be stopped for its time, though its fault is memory. So a command with a Config.FullHeap goes on past its
// time for as long as it seems to be filling the heap. It is over a limit whatever comes of that: only which is open.
const (
	// growthStep is the least rise in memory that counts as growth.
	growthStep = 4 << 20
	// Memory may stand still for pausePerMiB of what is held, which is enough for a few collections.
	// The whole overtime is at most overtimePerMiB of the limit.
	pausePerMiB, overtimePerMiB = 10 * time.Millisecond, 20 * time.Millisecond
)

// heapSigns is what a lap has shown of its heap.
type heapSigns struct {
	// size is the least memory since it last grew, and grewAt the lap's CPU time then.
	size   int64
	grewAt time.Duration
}

func (w *watch) noteGrowth() {
	// What a compiler held for a moment must not hide the growth that follows.
	w.heap.size = min(w.heap.size, w.resident)
	if w.resident >= w.heap.size+growthStep {
		w.heap = heapSigns{size: w.resident, grewAt: w.lapCPU()}
	}
}

// takeFullHeap notes the warning in what a command wrote to standard error, and returns the rest, which is the
// program's own. The warning is repeated, so it does no harm that one may be cut in two.
func (s *streams) takeFullHeap(written []byte) (rest []byte) {
	if s.fullHeap == "" || !bytes.Contains(written, []byte(s.fullHeap)) {
		return written
	}
	s.saidFullHeap = true
	return bytes.ReplaceAll(written, []byte(s.fullHeap), nil)
}

// overTime returns the limit that a command has broken once its CPU time is up. That is none while it is in overtime.
func (r *run) overTime() Breach {
	w := &r.watch
	if r.streams.saidFullHeap {
		return OverMemory
	}
	isGrowing := w.lapCPU()-w.heap.grewAt < time.Duration(w.resident>>20)*pausePerMiB
	hasOvertime := w.lapCPU()-w.allowed.CPU < time.Duration(r.limits.Memory>>20)*overtimePerMiB
	if r.streams.fullHeap != "" && isGrowing && hasOvertime {
		return 0
	}
	return OverCPU
}
