package engine

import (
	"context"
	"slices"
	"sync"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// Java and JavaScript take far longer to start than most cases take to run. So their calls are first tried in a process
// that goes from case to case, as language.SharedReady describes. Only a pass that is well within the limits counts
// from there. Every other result comes from a fresh process.

// sharedPool keeps a program's shared processes. It is safe for concurrent use.
type sharedPool struct {
	boxes  *sandbox.Pool
	args   []string
	limits problem.Limits

	mutex sync.Mutex
	idle  []*sharedProcess
	// served counts the cases that a process came through, and lost those that ended one.
	served, lost int
	isUnfit      bool
}

// coldFactor is how much slower a case may be in a fresh process, where the runtime has not yet compiled its library.
const coldFactor = 3

// newSharedPool returns nil if every case needs a fresh process.
func (e *Engine) newSharedPool(p *problem.Problem, plan *language.Plan, boxes *sandbox.Pool) *sharedPool {
	if !e.shares(p, plan) {
		return nil
	}
	return &sharedPool{boxes: boxes, args: plan.Shared, limits: p.Limits}
}

// shares reports whether a program's cases are tried in a shared process.
func (e *Engine) shares(p *problem.Problem, plan *language.Plan) bool {
	// A limit on the total time counts each case's start.
	return plan.Shared != nil && !e.freshOnly && p.Limits.Total == 0 && !p.WritesFiles()
}

// canShare reports whether a case needs nothing of a process but its calls.
func canShare(c *problem.Case) bool {
	needsMore := func(call *problem.Case) bool { return call.Reads || call.Input.Size > 0 || len(call.Files) > 0 }
	return c.HasCalls() && !needsMore(c) && !slices.ContainsFunc(c.Steps, needsMore)
}

// attemptShared returns the result of a case that passes in a shared process.
func (p *program) attemptShared(
	ctx context.Context, c *problem.Case, onRun func(*run) error,
) (outcome result.Case, passed bool) {
	if p.shared == nil || !canShare(c) {
		return outcome, false
	}
	scratch := p.engine.store.Scratch()
	r := &run{stdout: spool{dir: scratch}, reply: spool{dir: scratch}}
	defer r.close()
	request := p.language.Calls.Request(p.problem, p.script(c))
	if !p.shared.run(ctx, request, c.Hidden, r) {
		return outcome, false
	}
	// An error is left to the fresh run too, which meets it again if it is real.
	if onRun != nil && onRun(r) != nil {
		return outcome, false
	}
	outcome, err := p.decide(ctx, c, r)
	outcome = measured(outcome, r.Usage)
	outcome.Shared = true
	return outcome, err == nil && outcome.Verdict == result.AC
}

// run fills in a run, and reports whether it can be trusted.
func (pool *sharedPool) run(ctx context.Context, request []byte, isHidden bool, r *run) bool {
	process := pool.take(isHidden)
	if process == nil {
		return false
	}
	process.hasSeenHidden = process.hasSeenHidden || isHidden
	cameThrough := process.follow(ctx, request, r)
	// What earlier cases left on the heap may be the cause, and a new process starts without it.
	if !cameThrough || r.Memory >= pool.limits.Memory/2 {
		pool.discard(process)
		return false
	}
	written := r.stdout.size + r.stderr.size + r.reply.size
	isWellWithin := written < pool.limits.Output/2 && process.coldTime(r.CPU) < pool.limits.Time/2
	// This comes last, since another job may take the process at once.
	pool.giveBack(process)
	return isWellWithin
}

// take returns nil if sharing does not pay for this program. A sample never gets a process that has seen a hidden case.
func (pool *sharedPool) take(forHidden bool) *sharedProcess {
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	// A lost process has cost a start, as when every case is slow or crashes.
	const freeLosses, servedPerLoss = 2, 4
	if pool.isUnfit || pool.lost > freeLosses+pool.served/servedPerLoss {
		return nil
	}
	i := slices.IndexFunc(pool.idle, func(process *sharedProcess) bool { return process.hasSeenHidden == forHidden })
	// A hidden case takes a sample's process only if it must, or else cases that alternate would start ever more.
	if i < 0 && forHidden && len(pool.idle) > 0 {
		i = 0
	}
	if i < 0 {
		return startSharedProcess(pool.boxes.Get, pool.args, pool.limits)
	}
	process := pool.idle[i]
	pool.idle = slices.Delete(pool.idle, i, i+1)
	return process
}

// giveBack keeps a process that has served a case for the next.
func (pool *sharedPool) giveBack(process *sharedProcess) {
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	pool.served++
	pool.idle = append(pool.idle, process)
}

// discard stops a process that can serve no more.
func (pool *sharedPool) discard(process *sharedProcess) {
	process.stop()
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	pool.lost++
	pool.isUnfit = pool.isUnfit || process.isUnfit
}

func (pool *sharedPool) close() {
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	for _, process := range pool.idle {
		process.stop()
	}
	pool.idle = nil
}
