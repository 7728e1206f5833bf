package engine

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/problem"
)

// interaction is an interactor's verdict on a run.
type interaction struct {
	outcome result.Case
	// rejectedFirst says that it rejected a program that was still running.
	rejectedFirst bool
}

// interact runs a submission against the interactor, in two boxes joined by pipes.
//
// The judge keeps every end of the pipes open until it has recorded that side's
// exit. So neither can learn of the other's end, and fail because of it, and
// still seem to have ended first. Nor does either get SIGPIPE.
func (p *program) interact(
	ctx context.Context, box *sandbox.Box, command sandbox.Command, c *problem.Case, r *run,
) (err error) {
	t := p.interactor
	toolBox, err := t.open(c, c.Output)
	if err != nil {
		return err
	}
	defer toolBox.Close()
	var student, instructor sandbox.Ends
	var toErr, fromErr error
	student.Stdin, instructor.Stdout, toErr = os.Pipe()
	instructor.Stdin, student.Stdout, fromErr = os.Pipe()
	var drains sync.WaitGroup
	defer func() {
		student.Stdout.Close()
		instructor.Stdout.Close()
		drains.Wait()
		student.Stdin.Close()
		instructor.Stdin.Close()
	}()
	if err := errors.Join(toErr, fromErr); err != nil {
		return err
	}
	var someoneEnded atomic.Bool
	// Once a side is gone, what is written to it is counted and dropped.
	var unread int64
	hangUp := func(side *sandbox.Ends, count *int64) {
		side.Stdout.Close()
		drains.Go(func() { *count, _ = io.Copy(io.Discard, side.Stdin) }) // it ends when the other side hangs up
	}

	stop := make(chan struct{})
	var toolErr error
	var toolRun sync.WaitGroup
	r.interaction = &interaction{}
	toolRun.Go(func() {
		var said excerpt
		call := t.command(c, &said)
		call.Peer = &instructor
		call.ExtraWall = wallLimit(p.limits) + command.Patience
		usage, err := toolBox.Run(ctx, call)
		wasFirst := !someoneEnded.Swap(true)
		toolErr = err
		if err == nil {
			r.interaction.outcome, toolErr = t.verdict(c, toolBox, usage, said.String())
		}
		// A program that earns a score must still end well, as an accepted one must.
		rejected := r.interaction.outcome.Verdict != result.AC && r.interaction.outcome.Score == nil
		r.interaction.rejectedFirst = wasFirst && rejected
		if r.interaction.rejectedFirst {
			close(stop)
		}
		hangUp(&instructor, &unread)
	})
	// The submission waits while the interactor starts and works, and that is not its idleness.
	command.Peer = &student
	command.Stop = stop
	command.Excused = toolBox.Busy
	r.Usage, err = box.Run(ctx, command)
	failedFirst := !someoneEnded.Swap(true) && !r.OK()
	hangUp(&student, new(int64))
	toolRun.Wait()
	drains.Wait()
	if unread > p.limits.Output {
		r.Breaches |= sandbox.OverOutput
	}
	// Few interactors expect their input to end in the middle.
	if fault, ok := errors.AsType[*toolError](toolErr); ok && failedFirst && !fault.hung {
		toolErr = nil
	}
	if r.interaction.rejectedFirst {
		r.Usage = sandbox.Usage{CPU: min(r.CPU, p.limits.Time), Wall: r.Wall, Memory: r.Memory}
	}
	if err := errors.Join(err, toolErr); err != nil || p.checker == nil {
		return err
	}
	return copyOutput(toolBox, &r.stdout)
}

// copyOutput takes what a testlib interactor wrote for the checker.
func copyOutput(box *sandbox.Box, to io.Writer) error {
	work, err := box.Work()
	if err != nil {
		return err
	}
	defer work.Close()
	file, err := work.Open("output")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}
