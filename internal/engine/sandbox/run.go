package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// run is one command in progress.
type run struct {
	*Box
	command Command
	streams streams
	watch   watch
}

// Run runs a command to its end or to a limit, and kills all that it started.
// An error is the fault of the machine or the caller, never of the command.
func (b *Box) Run(ctx context.Context, c Command) (usage Usage, err error) {
	if b.lifeline < 0 {
		return Usage{}, errors.New("the sandbox was stopped")
	}
	r := run{Box: b, command: c, streams: streams{stdinCopy: -1, limit: b.limits.Output + c.ExtraOutput}}
	if c.Laps == nil || !c.Laps.NoOvertime {
		r.streams.fullHeap = b.fullHeap
	}
	defer func() {
		r.streams.close()
		if err != nil {
			b.cutLifeline()
		}
	}()
	if err := r.start(c); err != nil {
		return Usage{}, err
	}
	if err := r.wait(ctx); err != nil {
		return Usage{}, err
	}
	line, receiveErr := b.control.receive()
	wall := time.Since(r.watch.start)
	ended, parseErr := parseExit(line)
	if ended.errno != 0 {
		return Usage{}, &StartError{b.paths.Replace(c.Args[0]), ended.errno}
	}
	if err := r.streams.drain(); err != nil {
		return Usage{}, err
	}
	if usage, err = r.measure(ended); err != nil {
		return Usage{}, err
	}
	usage.Wall = wall
	// The kernel may pick the server when it kills for memory.
	if parseErr != nil && !usage.Broke(OverMemory) {
		return Usage{}, b.failure(line, receiveErr)
	}
	if usage.Breaches != 0 {
		b.cutLifeline()
	} else if !usage.OK() && b.work.onDisk != "" {
		err = b.work.checkFreeSpace()
	}
	return usage, err
}

func (r *run) start(c Command) error {
	request, err := json.Marshal(append(r.expand(c.Args), c.Verbatim...))
	if err != nil {
		return err
	}
	if err := r.streams.open(c, r.host.scratch); err != nil {
		return err
	}
	if r.cgroup != nil {
		if err := r.cgroup.begin(); err != nil {
			return err
		}
	}
	allowed := Allowance{CPU: r.limits.CPU, Wall: r.limits.Wall}
	if c.Laps != nil {
		allowed = c.Laps.First
	}
	r.watch = newWatch(allowed)
	if err := r.control.send(request, r.streams.theirs...); err != nil {
		return r.failure("", err)
	}
	r.streams.handedOver()
	return nil
}

// wait serves the pipes and checks the limits until the server has something to say.
func (r *run) wait(ctx context.Context) error {
	const controlSlot, gateSlot, firstStream = 0, 1, 2
	slots := make([]unix.PollFd, firstStream+len(r.streams.all))
	slots[controlSlot] = unix.PollFd{Fd: int32(r.control.fd), Events: unix.POLLIN}
	slots[gateSlot] = unix.PollFd{Fd: int32(r.gate), Events: unix.POLLIN}
	for r.watch.breaches == 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i, st := range r.streams.all {
			slots[firstStream+i] = st.pollRequest()
		}
		_, err := unix.Poll(slots, int(max(0, time.Until(r.watch.due).Milliseconds()+1)))
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil {
			return fmt.Errorf("poll: %w", err)
		}
		if slots[controlSlot].Revents != 0 {
			return nil
		}
		// This comes before the pipes are served, to see whether the command is waiting for them.
		if r.watch.tasks > MaxTasks || !time.Now().Before(r.watch.due) {
			r.check()
		}
		for i, st := range r.streams.all {
			if slots[firstStream+i].Revents != 0 {
				if err := r.streams.serve(st); err != nil {
					return err
				}
			}
		}
		if slots[gateSlot].Revents&unix.POLLIN != 0 && r.serveGate() {
			r.watch.tasks++
		}
		if r.streams.written > r.streams.limit {
			r.watch.breaches |= OverOutput
		}
		if r.command.Laps != nil {
			if err := r.serveLaps(); err != nil {
				return err
			}
		}
	}
	r.cutLifeline()
	return nil
}

// cgroupUsage is what a cgroup counted during one command.
type cgroupUsage struct {
	cpu time.Duration
	// peak is 0 where the kernel cannot tell it from that of earlier commands.
	peak        int64
	outOfMemory bool
}

// measure puts together what the server, the watch and the cgroup saw. Each can only miss some use.
func (r *run) measure(ended exit) (Usage, error) {
	waited := time.Duration(ended.cpuMicros) * time.Microsecond
	r.reaped += waited
	usage := Usage{CPU: max(waited, r.watch.cpu), Memory: r.watch.memory, Breaches: r.watch.breaches}
	if ended.status.Signaled() {
		usage.Signal = ended.status.Signal()
	} else {
		usage.ExitCode = ended.status.ExitStatus()
	}
	if ended.peakResident > ended.floor {
		usage.Memory = max(usage.Memory, ended.peakResident)
	} else if usage.Memory == 0 {
		// It stayed below the server's size and ended before it was looked at,
		// so count the pages that it touched.
		usage.Memory = min(ended.pageFaults*int64(unix.Getpagesize()), ended.floor)
	}
	if r.cgroup != nil {
		used, err := r.cgroup.end()
		if err != nil {
			return Usage{}, err
		}
		// The cgroup is charged for files that the command was the first to read.
		usage.CPU = max(usage.CPU, used.cpu)
		usage.Memory = max(usage.Memory, min(used.peak, r.limits.Memory)-ended.diskReads)
		if used.outOfMemory {
			usage.Memory = max(usage.Memory, r.limits.Memory)
			usage.Breaches |= OverMemory
		}
	}
	if usage.Memory > r.limits.Memory {
		usage.Breaches |= OverMemory
	}
	if r.streams.written > r.streams.limit {
		usage.Breaches |= OverOutput
	}
	usage.CPU -= r.watch.cpuBeforeLap
	if usage.CPU > r.watch.allowed.CPU {
		usage.Breaches |= OverCPU
	}
	if usage.Signal == syscall.SIGXFSZ || r.work.onDisk != "" && r.work.overflows(r.limits.Disk, 0) {
		usage.Breaches |= OverDisk
	}
	if r.streams.stdinWasRead() {
		usage.Breaches |= ReadStdin
	}
	return usage, nil
}
