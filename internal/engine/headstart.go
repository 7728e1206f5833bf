package engine

import (
	"context"
	"slices"

	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// headStart opens a program's first sandbox while the program is being built, so that an interpreter starts beside the
// compiler. Nothing of the submission runs there until a case does. A build that is no program has a nil one.
type headStart struct {
	engine  *Engine
	problem *problem.Problem
	room    int64

	// cancel gives up the opening, and done is closed when that has ended. Both are nil before it begins.
	cancel context.CancelFunc
	done   chan struct{}
	// At most one of these is set by then. If the opening fails, the first case tries again and reports why.
	box     *sandbox.Box
	process *sharedProcess
}

// begin returns at once. Dir is the folder in which the build is made.
func (h *headStart) begin(ctx context.Context, plan *language.Plan, dir string) {
	if h == nil || !plan.Runs() || !h.engine.host.FollowsRenames() {
		return
	}
	// The caller's build holds one slot. If other jobs are running, the start would only take a CPU from them.
	if len(h.engine.slots) > 1 {
		return
	}
	ctx, h.cancel = context.WithCancel(ctx)
	h.done = make(chan struct{})
	go func() {
		defer close(h.done)
		box, err := h.engine.host.Open(ctx, h.engine.runConfig(h.problem, plan, dir, h.room))
		if err != nil {
			return
		}
		willShare := h.engine.shares(h.problem, plan) && slices.ContainsFunc(h.problem.Cases, canShare)
		if willShare && plan.SharedStartsEarly {
			open := func() (*sandbox.Box, error) { return box, nil }
			h.process = startSharedProcess(open, plan.Shared, h.problem.Limits)
		} else {
			h.box = box
		}
	}()
}

// wait must return before the build's folder is renamed, since the sandbox finds that by its path.
func (h *headStart) wait() {
	if h != nil && h.done != nil {
		<-h.done
		h.cancel()
	}
}

// drop ends what was started for a build that failed. The next build can begin anew.
func (h *headStart) drop() {
	if h == nil || h.done == nil {
		return
	}
	h.cancel()
	<-h.done
	if h.box != nil {
		h.box.Close()
	}
	if h.process != nil {
		h.process.stop()
	}
	*h = headStart{engine: h.engine, problem: h.problem, room: h.room}
}

// handTo gives what was started to the program that the build has made.
func (h *headStart) handTo(p *program) {
	if h.box != nil {
		p.pool.Put(h.box)
	}
	if h.process != nil {
		p.shared.idle = append(p.shared.idle, h.process)
	}
}
