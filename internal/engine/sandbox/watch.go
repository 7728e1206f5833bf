package sandbox

import (
	"time"

	"golang.org/x/sys/unix"
)

// diskInterval spaces out the walks of a work folder that is on disk.
const diskInterval = 50 * time.Millisecond

// snapshot is one sample of a command's processes.
type snapshot struct {
	cpu time.Duration
	// threads has the time of each thread, if there are several processes.
	threads map[string]threadTime
	// largest is the highest peak of one process, and together is what they all hold now.
	largest, together int64
	tasks             int
	runnable          bool
	pids              []int
}

// threadTime is how long a thread has run, and how long it has waited to.
type threadTime struct {
	ran, waited time.Duration
}

// watch is what has been seen of a running command.
type watch struct {
	start, last, due, diskDue time.Time
	// runnable is the time for which it was on a CPU or waiting for one.
	runnable, cpu time.Duration
	// held is the time for which it was waiting for the judge.
	held             time.Duration
	memory, together int64
	tasks            int
	breaches         Breach
	// threads outlives them, since the time of a child that nobody waits for is recorded nowhere else.
	threads map[string]threadTime
	total   threadTime
}

func newWatch() watch {
	now := time.Now()
	return watch{start: now, last: now, due: now.Add(watchInterval), diskDue: now}
}

func (w *watch) addThreads(threads map[string]threadTime) {
	if w.threads == nil && len(threads) > 0 {
		w.threads = map[string]threadTime{}
	}
	for name, now := range threads {
		before := w.threads[name]
		w.total.ran += max(0, now.ran-before.ran)
		w.total.waited += max(0, now.waited-before.waited)
		w.threads[name] = now
	}
}

// check looks at the command, and records the limits that it has passed.
func (r *run) check() {
	began := time.Now()
	w := &r.watch
	seen := observe(r.server.Pid, r.reaped, r.forksItself)
	now := time.Now()
	if seen.runnable {
		w.runnable += now.Sub(w.last)
	} else if r.streams.holdsBack() {
		w.held += now.Sub(w.last)
	} else if isReady(r.gate, unix.POLLIN) {
		// A call is often at the gate, so only a judge that comes late is to blame.
		w.held += max(0, began.Sub(w.due))
	}
	// Pipes and forks wait during a sample, so slow samples must leave time between them.
	w.last = now
	w.due = now.Add(max(watchInterval, now.Sub(began)))
	w.tasks = seen.tasks
	w.addThreads(seen.threads)
	w.cpu = max(w.cpu, seen.cpu, w.total.ran)
	if r.cgroup != nil {
		used, _ := r.cgroup.end() // an error comes again when the run is measured
		w.cpu = max(w.cpu, used.cpu)
		if used.outOfMemory {
			w.breaches |= OverMemory // the kernel may have killed only a child
		}
	}
	// A child shares its parent's memory until it executes, so a sum must be seen twice to count.
	w.memory = max(w.memory, seen.largest, min(w.together, seen.together))
	w.together = seen.together

	elapsed := now.Sub(w.start)
	waiting := max(0, w.runnable-w.cpu)
	if r.cgroup == nil && w.total.ran > 0 {
		waiting = min(waiting, w.total.waited) // the rest may be CPU time that was missed
	}
	waiting += w.held
	r.busy.Store(int64(w.runnable + w.held))
	wall := r.limits.Wall + r.command.ExtraWall
	if r.command.Excused != nil {
		wall += r.command.Excused()
	}
	select {
	case <-r.command.Stop:
		w.breaches |= Stopped
	default:
	}
	switch {
	case w.memory > r.limits.Memory:
		w.breaches |= OverMemory
	case r.command.Peer != nil && bytesWritten(seen.pids) > r.limits.Output:
		w.breaches |= OverOutput
	case w.cpu > r.limits.CPU:
		w.breaches |= OverCPU
	case w.tasks > MaxTasks:
		w.breaches |= OverTasks
	case r.streams.stdinWasRead():
		w.breaches |= ReadStdin
	case elapsed-waiting > wall:
		w.breaches |= OverWall
	// A short wait is only start-up, and the case above will soon apply.
	case elapsed > wall+r.command.Patience && waiting > wall/4:
		w.breaches |= Starved
	case r.work.onDisk != "" && now.After(w.diskDue):
		w.diskDue = now.Add(diskInterval)
		if r.work.overflows(r.limits.Disk, unlinkedBytes(seen.pids)) {
			w.breaches |= OverDisk
		}
	}
}

// Busy returns how long the box's latest command has been on a CPU, or waiting for one or for the judge.
// Any goroutine may call it.
func (b *Box) Busy() time.Duration { return time.Duration(b.busy.Load()) }
