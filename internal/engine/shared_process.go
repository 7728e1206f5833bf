package engine

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// sharedProcess is a driver that follows one script after another, each as a lap of one command.
// One goroutine uses it at a time.
type sharedProcess struct {
	// A request goes in, and its lap comes out. laps is closed when the process has ended.
	requests chan sharedRequest
	laps     chan sandbox.Lap
	cancel   context.CancelFunc

	isStarted, hasSeenHidden bool
	// isUnfit is what the driver said as it ended.
	isUnfit bool
	// start is the CPU time that it took to start, and dearest that of the case that took the most.
	start, dearest time.Duration
}

type sharedRequest struct {
	data []byte
	into *run
}

// redirect is a writer whose target changes from case to case.
type redirect struct{ io.Writer }

// startSharedProcess returns at once. The box that open gives is closed when the process ends.
func startSharedProcess(open func() (*sandbox.Box, error), args []string, limits problem.Limits) *sharedProcess {
	// A case that needs more time than this is near the limit.
	allowed := sandbox.Allowance{CPU: limits.Time / 2 / coldFactor, Wall: limits.Time / 2}
	ctx, cancel := context.WithCancel(context.Background())
	p := &sharedProcess{requests: make(chan sharedRequest), laps: make(chan sandbox.Lap, 1), cancel: cancel}
	stdout, stderr, reply := &redirect{io.Discard}, &redirect{io.Discard}, &redirect{io.Discard}
	var next sharedRequest
	onLap := func(line []byte, lap sandbox.Lap) (_ sandbox.Allowance, goOn bool) {
		said := language.SharedPrefix + strings.TrimSpace(string(line))
		p.isUnfit = said == language.SharedUnfit
		if said != language.SharedReady || lap.WroteFiles {
			return allowed, false
		}
		p.laps <- lap
		select {
		case next = <-p.requests:
		case <-ctx.Done():
			return allowed, false
		}
		stdout.Writer, stderr.Writer, reply.Writer = &next.into.stdout, &next.into.stderr, &next.into.reply
		return allowed, true
	}
	command := sandbox.Command{Args: args, Stdout: stdout, Stderr: stderr, ForbidStdin: true}
	command.Laps = &sandbox.Laps{
		Prefix: language.SharedPrefix, First: sandbox.Allowance{CPU: limits.Time / 2, Wall: wallLimit(limits)},
		OnLap: onLap, Others: reply, NoOvertime: true,
		Answer: func() []byte { return append(fmt.Appendf(nil, "%d\n", len(next.data)), next.data...) },
	}
	go func() {
		defer close(p.laps)
		// However it ends, its case goes to a fresh process.
		if box, err := open(); err == nil {
			_, _ = box.Run(ctx, command)
			box.Close()
		}
	}()
	return p
}

// follow runs one request, and reports whether the process came through it. If not, the caller must stop the process
// before it lets go of the run.
func (p *sharedProcess) follow(ctx context.Context, request []byte, r *run) bool {
	defer context.AfterFunc(ctx, p.cancel)()
	if !p.isStarted {
		lap, isAlive := <-p.laps
		if !isAlive {
			return false
		}
		p.isStarted = true
		p.start = lap.CPU
	}
	select {
	case p.requests <- sharedRequest{data: request, into: r}:
	case <-p.laps:
		return false
	}
	lap, isAlive := <-p.laps
	r.Usage = lap.Usage
	p.dearest = max(p.dearest, lap.CPU)
	return isAlive
}

// coldTime returns the most that a case would take in a fresh process. There it pays for the start, and for loading
// the parts of the library that some earlier case loaded here.
func (p *sharedProcess) coldTime(took time.Duration) time.Duration {
	return p.start + p.dearest + coldFactor*took
}

// stop ends the process, and waits for that.
func (p *sharedProcess) stop() {
	p.cancel()
	for range p.laps {
		continue
	}
}
