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
	// resident is what the largest process holds now.
	resident int64
	tasks    int
	runnable bool
	pids     []int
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

	// allowed is the time for the current lap, which began at start.
	allowed      Allowance
	cpuBeforeLap time.Duration
	// resident is the memory at the latest sample, and lapMemory the most of the current lap.
	resident, lapMemory int64
	heap                heapSigns
}

func newWatch(allowed Allowance) watch {
	now := time.Now()
	return watch{start: now, last: now, due: now.Add(watchInterval), diskDue: now, allowed: allowed}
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
	seen := observe(r.server.pid, r.reaped, r.forksItself)
	now := time.Now()
	if seen.runnable {
		w.runnable += now.Sub(w.last)
	} else if r.streams.holdsBack() {
		w.held += now.Sub(w.last)
	} else if r.awaitsAnswer() {
		// A call is often at the gate, so only a judge that comes late is to blame.
		w.held += max(0, began.Sub(w.due))
	}
	// Pipes and forks wait during a sample, so slow samples must leave time between them.
	w.last = now
	w.due = now.Add(max(watchInterval, now.Sub(began)))
	w.tasks = seen.tasks
	w.addThreads(seen.threads)
	w.cpu = max(w.cpu, seen.cpu, w.total.ran)
	r.checkCgroup()
	peakBefore := w.memory
	// A child shares its parent's memory until it executes, so a sum must be seen twice to count.
	w.memory = max(w.memory, seen.largest, min(w.together, seen.together))
	w.together = seen.together
	w.noteLapMemory(peakBefore, max(seen.resident, seen.together))
	w.noteGrowth()

	elapsed := now.Sub(w.start)
	waiting := r.waiting()
	r.busy.Store(int64(w.runnable + w.held))
	var overTime Breach
	wall := w.allowed.Wall + r.command.ExtraWall
	isLate := w.lapCPU() > w.allowed.CPU
	if isLate {
		overTime = r.overTime()
		wall += w.lapCPU() - w.allowed.CPU
	}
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
	case overTime != 0:
		w.breaches |= overTime
	case w.tasks > MaxTasks:
		w.breaches |= OverTasks
	case r.streams.stdinWasRead():
		w.breaches |= ReadStdin
	case elapsed-waiting > wall:
		w.breaches |= OverWall
	// A short wait is only start-up, and the case above will soon apply.
	// A command in overtime would not be run again, so it is waited for.
	case elapsed > wall+r.command.Patience && waiting > wall/4 && !isLate:
		w.breaches |= Starved
	case r.work.onDisk != "" && now.After(w.diskDue):
		w.diskDue = now.Add(diskInterval)
		if r.work.overflows(r.limits.Disk, unlinkedBytes(seen.pids)) {
			w.breaches |= OverDisk
		}
	}
}

// awaitsAnswer reports whether the command has asked the judge something: at the gate, or at the end of a lap.
func (r *run) awaitsAnswer() bool {
	laps := r.streams.laps
	return isReady(r.gate, unix.POLLIN) || laps != nil && isReady(laps.from.fd, unix.POLLIN)
}

func (r *run) checkCgroup() {
	if r.cgroup == nil {
		return
	}
	used, _ := r.cgroup.end() // an error comes again when the run is measured
	r.watch.cpu = max(r.watch.cpu, used.cpu)
	if used.outOfMemory {
		r.watch.breaches |= OverMemory // the kernel may have killed only a child
	}
}

// waiting returns how long the current lap has waited for a CPU, or for the judge.
func (r *run) waiting() time.Duration {
	w := &r.watch
	forCPU := max(0, w.runnable-w.lapCPU())
	if r.cgroup == nil && w.total.ran > 0 {
		forCPU = min(forCPU, w.total.waited) // the rest may be CPU time that was missed
	}
	return forCPU + w.held
}

// Busy returns how long the box's latest command has been on a CPU, or waiting for one or for the judge.
// Any goroutine may call it.
func (b *Box) Busy() time.Duration { return time.Duration(b.busy.Load()) }
