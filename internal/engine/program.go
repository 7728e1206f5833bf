package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"
	"time"

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/result"
	"github.com/judge/judge/internal/sandbox"
)

const (
	workFolderSize = 64 << 20
	// patience multiplies the wall limit when a run is repeated on a busy machine.
	patience = 10
)

var errBusy = errors.New("the machine is too busy to time the program; run fewer jobs, or try again later")

// program is a built submission, with sandboxes ready to run it.
type program struct {
	engine   *Engine
	problem  *problem.Problem
	language *language.Language
	args     []string
	build    *cache.Build
	pool     *sandbox.Pool
	renamer  *strings.Replacer
	limits   problem.Limits
}

func wallLimit(limits problem.Limits) time.Duration { return 2*limits.Time + time.Second }

func (e *Engine) newProgram(p *problem.Problem, l *language.Language, plan *language.Plan, build *cache.Build) *program {
	limits := p.Limits
	config := e.boxConfig(p, plan.Run, build.Dir, sandbox.Limits{
		// A run may go a tenth over, to show whether it deserves another measurement.
		CPU: limits.Time + limits.Time/10, Wall: wallLimit(limits), Memory: limits.Memory, Output: limits.Output, Disk: workFolderSize,
	})
	config.Server = plan.Server
	return &program{e, p, l, plan.Run.Commands[0], build, e.host.NewPool(config), e.renamer(plan, build.Dir), limits}
}

func (p *program) close() {
	p.pool.Close()
	p.build.Release()
}

// judge gives one case its result, which is JE if the judge fails.
func (p *program) judge(ctx context.Context, c *problem.Case) result.Case {
	outcome, err := p.attempt(ctx, c)
	if err == nil && outcome.Verdict == result.RE {
		err = p.engine.checkCanary(ctx, p.language, false)
	}
	if err == nil && outcome.Verdict != result.AC {
		err = p.showCase(c, &outcome.Detail)
	}
	if refusal, ok := errors.AsType[*sandbox.StartError](err); ok && p.language.IsBuilt() &&
		(refusal.Errno == syscall.ENOEXEC || refusal.Errno == syscall.ENOENT) {
		outcome = failure(result.CE, "The binary cannot run here: it is damaged, or needs a loader that this machine lacks.")
	} else if err != nil {
		outcome = failure(result.JE, "%v", err)
	}
	outcome.Name, outcome.Hidden = c.Name, c.Hidden
	return outcome
}

// run is one execution of a program.
type run struct {
	sandbox.Usage
	stdout, reply spool
	stderr        excerpt
}

func (r *run) close() {
	r.stdout.close()
	r.reply.close()
}

func (p *program) attempt(ctx context.Context, c *problem.Case) (result.Case, error) {
	r, err := p.measure(ctx, c)
	if err != nil {
		return result.Case{}, err
	}
	defer r.close()
	outcome, err := p.decide(c, r)
	milliseconds := func(d time.Duration) float64 { return float64(d.Round(100*time.Microsecond).Microseconds()) / 1000 }
	outcome.CPUMs, outcome.WallMs, outcome.MemoryKB = milliseconds(r.CPU), milliseconds(r.Wall), (r.Memory+1023)>>10
	return outcome, err
}

// measure runs a case, and again if the first run may have been the machine's fault.
func (p *program) measure(ctx context.Context, c *problem.Case) (*run, error) {
	release, err := p.engine.occupy(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	var extra time.Duration
	for remeasured := false; ; {
		r, err := p.execute(ctx, c, extra)
		if err != nil {
			return nil, err
		}
		justOver := r.CPU > p.limits.Time
		killedByOthers := r.Signal == syscall.SIGKILL
		switch {
		case r.Breaches == sandbox.Starved && extra > 0:
			r.close()
			return nil, errBusy
		case r.Breaches == sandbox.Starved:
			extra = patience * wallLimit(p.limits)
		case r.Breaches == 0 && (justOver || killedByOthers) && !remeasured:
			remeasured = true
		default:
			return r, nil
		}
		r.close()
	}
}

func (p *program) execute(ctx context.Context, c *problem.Case, extra time.Duration) (r *run, err error) {
	scratch := p.engine.store.Scratch()
	r = &run{stdout: spool{dir: scratch}, reply: spool{dir: scratch}}
	command := sandbox.Command{Args: p.args, Stdout: &r.stdout, Stderr: &r.stderr, Patience: extra}
	switch calls := p.language.Calls; {
	case c.Call == nil:
		input, err := p.problem.OpenInput(c)
		if err != nil {
			return nil, err
		}
		defer input.Close()
		command.Stdin = input
	case calls.OnStdio:
		command.Stdin = bytes.NewReader(calls.Request(p.problem, c.Call))
	default:
		command.Request, command.Reply, command.ForbidStdin = bytes.NewReader(calls.Request(p.problem, c.Call)), &r.reply, true
	}
	if r.Usage, err = p.pool.Run(ctx, command); err != nil {
		r.close()
		return nil, fmt.Errorf("cannot run the program: %w", err)
	}
	return r, nil
}
