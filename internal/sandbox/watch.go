package sandbox

import "time"

// diskInterval spaces out the walks of a work folder that is on disk.
const diskInterval = 50 * time.Millisecond

// snapshot is a look at a command's processes.
type snapshot struct {
	// cpu includes the processes that the server has waited for, those of earlier commands too.
	cpu time.Duration
	// largest is the highest peak of one process, and together is what they all hold now.
	largest, together int64
	tasks             int
	runnable          bool
	pids              []int
}

// watch is what has been seen of a running command.
type watch struct {
	start, last, due, diskDue time.Time
	// runnable is the time for which it was on a CPU or waiting for one.
	runnable, cpu    time.Duration
	memory, together int64
	tasks            int
	breaches         Breach
}

func newWatch() watch {
	now := time.Now()
	return watch{start: now, last: now, due: now.Add(watchInterval), diskDue: now}
}

// check looks at the command, and records the limits that it has passed.
func (r *run) check() {
	w, seen, now := &r.watch, observe(r.server.Pid, r.forksItself), time.Now()
	if seen.runnable {
		w.runnable += now.Sub(w.last)
	}
	w.last, w.due, w.tasks = now, now.Add(watchInterval), seen.tasks
	w.cpu = max(w.cpu, seen.cpu-r.reaped)
	if r.cgroup != nil {
		used, _ := r.cgroup.end() // an error comes again when the run is measured
		if w.cpu = max(w.cpu, used.cpu); used.outOfMemory {
			w.breaches |= OverMemory // the kernel may have killed only a child
		}
	}
	// A child shares its parent's memory until it executes, so a sum must be seen twice to count.
	w.memory, w.together = max(w.memory, seen.largest, min(w.together, seen.together)), seen.together

	elapsed := now.Sub(w.start)
	waiting := max(0, w.runnable-w.cpu)
	r.busy.Store(int64(w.runnable))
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
	case w.cpu > r.limits.CPU:
		w.breaches |= OverCPU
	case w.tasks > MaxTasks:
		w.breaches |= OverTasks
	case r.streams.baitTaken():
		w.breaches |= ReadStdin
	case elapsed-waiting > wall:
		w.breaches |= OverWall
	// A short wait is only start-up, and the case above will soon apply.
	case elapsed > wall+r.command.Patience && waiting > wall/4:
		w.breaches |= Starved
	case r.work.onDisk != "" && now.After(w.diskDue):
		if w.diskDue = now.Add(diskInterval); r.work.overflows(r.limits.Disk, unlinkedBytes(seen.pids)) {
			w.breaches |= OverDisk
		}
	}
}

// Busy returns how long the box's latest command has been on a CPU or waiting for one. Any goroutine may call it.
func (b *Box) Busy() time.Duration { return time.Duration(b.busy.Load()) }
