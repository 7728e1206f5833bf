package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/cache"
)

const (
	workFolderSize = 64 << 20
	// largestInputFile bounds the memory that an input takes. A larger one comes through a pipe.
	largestInputFile = 256 << 20
	// patience multiplies the wall limit when a run is repeated on a busy machine.
	patience = 10
)

var errBusy = errors.New("the machine is too busy to time the program; run fewer jobs, or try again later")

// program is a built submission, with sandboxes ready to run it.
type program struct {
	engine   *Engine
	problem  *problem.Problem
	wording  wording
	language *language.Language
	args     []string
	build    *cache.Build
	pool     *sandbox.Pool
	renamer  *strings.Replacer
	limits   problem.Limits
	// sources are the student's files, for naming the cells of a notebook and for showing steps in their names.
	sources []language.File
	// checker and interactor are nil unless the problem has them.
	checker, interactor *tool
	// unbuffered is nil unless the program buffers its prints: see recoverPrints.
	unbuffered *sandbox.Pool
	// shared is nil unless cases can share a process.
	shared *sharedPool
	// unbuilt is the outcome of every case of a program that could not be linked. It then has no build and no pool.
	unbuilt *result.Case
}

// cpuLimit lets a run go a tenth over, to show whether it deserves another measurement.
func cpuLimit(limits problem.Limits) time.Duration { return limits.Time + limits.Time/10 }

func wallLimit(limits problem.Limits) time.Duration { return 2*limits.Time + time.Second }

// runConfig describes the sandboxes in which a program runs from the folder dir.
func (e *Engine) runConfig(p *problem.Problem, plan *language.Plan, dir string, room int64) sandbox.Config {
	limits := p.Limits
	config := e.boxConfig(p, plan.Run, dir, sandbox.Limits{
		CPU:    cpuLimit(limits),
		Wall:   wallLimit(limits),
		Memory: limits.Memory + plan.Overhead,
		Output: limits.Output,
		Disk:   workFolderSize + room,
	})
	config.Server = plan.Server
	if p.WritesFiles() {
		config.Env = append(slices.Clone(config.Env), language.FinishFiles)
	}
	return config
}

func (e *Engine) newProgram(
	p *problem.Problem, l *language.Language, plan *language.Plan, build *cache.Build, room int64,
) *program {
	config := e.runConfig(p, plan, build.Dir, room)
	pool := e.host.NewPool(config)
	return &program{
		engine: e, problem: p, language: l, args: plan.Run.Commands[0], build: build,
		pool: pool, renamer: e.renamer(plan, build.Dir), limits: p.Limits,
		unbuffered: e.unbufferedPool(config), shared: e.newSharedPool(p, plan, pool),
	}
}

// largestCase returns the most that the files which a case gives or expects take in the work folder.
func largestCase(p *problem.Problem) (largest int64) {
	const page = 64 << 10
	for _, c := range p.Cases {
		var size int64
		for _, file := range slices.Concat(c.Files, c.Writes) {
			size += file.Data.Size + page
		}
		largest = max(largest, size)
	}
	return largest
}

func (p *program) close() {
	if p.unbuilt != nil {
		return
	}
	if p.unbuffered != nil {
		p.unbuffered.Close()
	}
	if p.shared != nil {
		p.shared.close()
	}
	p.pool.Close()
	p.build.Release()
	for _, t := range []*tool{p.checker, p.interactor} {
		if t != nil {
			t.close()
		}
	}
}

// judge gives one case its result, which is JE if the judge fails.
// If set, onRun sees the run before it is decided, and may complete the case. It may be called for two runs.
func (p *program) judge(ctx context.Context, c *problem.Case, onRun func(*run) error) result.Case {
	if p.unbuilt != nil {
		return *p.unbuilt
	}
	outcome, err := p.attempt(ctx, c, onRun)
	if err == nil {
		outcome = p.blameStaticData(outcome)
	}
	if err == nil && outcome.Verdict == result.RE {
		err = p.engine.checkCanary(ctx, p.language, false)
	}
	if err == nil && outcome.Verdict != result.AC {
		err = p.showCase(c, &outcome.Detail)
	}
	refusal, refused := errors.AsType[*sandbox.StartError](err)
	if refused && p.language.IsBuilt() && (refusal.Errno == syscall.ENOEXEC || refusal.Errno == syscall.ENOENT) {
		outcome = failure(result.CE,
			"The binary cannot run here: it is damaged, or needs a loader that this machine lacks.")
	} else if fault, ok := errors.AsType[*toolError](err); ok {
		// What it said may quote the case, or the submission.
		outcome = failure(result.JE, "%s", fault.summary)
		outcome.Trace = fault.said
	} else if err != nil {
		outcome = failure(result.JE, "%v", err)
	}
	return locateCase(p.sources, outcome)
}

// run is one execution of a program.
type run struct {
	sandbox.Usage
	stdout, reply spool
	stderr        excerpt
	// written has what was found of each file that the case expects.
	written []*writtenFile
	// interaction is what the interactor made of it, if there is one.
	interaction *interaction
}

func (r *run) close() {
	r.stdout.close()
	r.reply.close()
	for _, file := range r.written {
		file.contents.close()
	}
}

func (p *program) attempt(ctx context.Context, c *problem.Case, onRun func(*run) error) (result.Case, error) {
	release, err := p.engine.occupy(ctx)
	if err != nil {
		return result.Case{}, err
	}
	defer release()
	if outcome, passed := p.attemptShared(ctx, c, onRun); passed {
		return outcome, nil
	}
	r, err := p.measureUnharmed(ctx, c)
	if err != nil {
		return result.Case{}, err
	}
	defer r.close()
	if onRun != nil {
		if err := onRun(r); err != nil {
			return result.Case{}, err
		}
	}
	p.recoverPrints(ctx, c, r)
	outcome, err := p.decide(ctx, c, r)
	return measured(outcome, r.Usage), err
}

// measured gives an outcome the time and the memory that it took.
func measured(outcome result.Case, used sandbox.Usage) result.Case {
	milliseconds := func(d time.Duration) float64 {
		return float64(d.Round(100*time.Microsecond).Microseconds()) / 1000
	}
	outcome.CPUMs = milliseconds(used.CPU)
	outcome.WallMs = milliseconds(used.Wall)
	outcome.MemoryKB = (used.Memory + 1023) >> 10
	return outcome
}

// measure runs a case, and again if the first run may have been the machine's fault.
func (p *program) measure(ctx context.Context, c *problem.Case) (*run, error) {
	var extra time.Duration
	remeasured := false
	for {
		r, err := p.execute(ctx, p.pool, c, extra)
		if err != nil {
			return nil, err
		}
		justOver := r.CPU > p.limits.Time
		killedByOthers := r.Signal == syscall.SIGKILL || r.Signal == syscall.SIGTERM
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

func (p *program) execute(
	ctx context.Context, pool *sandbox.Pool, c *problem.Case, extra time.Duration,
) (r *run, err error) {
	scratch := p.engine.store.Scratch()
	r = &run{stdout: spool{dir: scratch}, reply: spool{dir: scratch}}
	box, err := pool.Get()
	if err != nil {
		return nil, fmt.Errorf("cannot run the program: %w", err)
	}
	defer pool.Put(box)
	for _, file := range c.Files {
		if err := provide(box, file.Name, file.Data, true); err != nil {
			return nil, err
		}
	}
	input, err := p.problem.OpenInput(c)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	command := sandbox.Command{
		Args:     p.args,
		Verbatim: c.Argv,
		Stdin:    input,
		Stdout:   &r.stdout,
		Stderr:   &r.stderr,
		Patience: extra,
	}
	command.ExtraOutput = roomForReplies(c)
	if !c.HasCalls() {
		// Contest programs size or map their input, as they can on other judges.
		command.StdinAsFile = c.Input.Size <= largestInputFile
	} else {
		request := bytes.NewReader(p.language.Calls.Request(p.problem, p.script(c)))
		if p.language.Calls.OnStdio {
			command.Stdin = io.MultiReader(request, input)
		} else {
			command.Request = request
			command.Reply = &r.reply
			command.ForbidStdin = !c.Reads
		}
	}
	if p.interactor != nil {
		err = p.interact(ctx, box, command, c, r)
	} else {
		r.Usage, err = box.Run(ctx, command)
	}
	if err == nil && r.Breaches == 0 {
		err = p.collectFiles(box, c, r)
	}
	if err != nil {
		r.close()
		return nil, fmt.Errorf("cannot run the program: %w", err)
	}
	return r, nil
}

// provide copies data into a box's work folder.
func provide(box *sandbox.Box, name string, data problem.Data, raw bool) error {
	contents, err := data.Open(raw)
	if err != nil {
		return err
	}
	defer contents.Close()
	return box.WriteFile(name, contents)
}
