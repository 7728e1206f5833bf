package engine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/cache"
	"github.com/judge/judge/internal/util/text"
)

// buildLimits bounds each command of a build.
var buildLimits = sandbox.Limits{
	CPU:    60 * time.Second,
	Wall:   30 * time.Second,
	Memory: 2 << 30,
	Output: 16 << 20,
	Disk:   512 << 20,
}

const (
	buildPatience    = 10 * time.Minute
	compilerMessages = 6000
)

// compilerError is a failed build. It is the student's only if a canary builds.
type compilerError struct {
	error
	overLimit bool
}

func (e *compilerError) Unwrap() error { return e.error }

// build returns a program that is ready to run under a problem's limits. Room
// is for the files that the judge puts in its work folder.
func (e *Engine) build(ctx context.Context, l *language.Language, job language.Job, room int64) (*program, error) {
	job.Flags = l.Flags
	toolchain, err := e.Toolchain(ctx, l)
	if err != nil {
		return nil, err
	}
	return e.buildFrom(ctx, job.Problem, l, room, func() (*language.Plan, error) { return toolchain.Plan(ctx, job) })
}

// buildFrom asks for the plan again at each try.
func (e *Engine) buildFrom(
	ctx context.Context, p *problem.Problem, l *language.Language, room int64, makePlan language.Planner,
) (*program, error) {
	ahead := &headStart{engine: e, problem: p, room: room}
	for try := 1; ; try++ {
		plan, built, err := e.buildOnce(ctx, p, makePlan, ahead)
		if err == nil {
			ready := e.newProgram(p, l, plan, built, room)
			ahead.handTo(ready)
			return ready, nil
		}
		if !deservesAnotherBuild(err, l, try) || ctx.Err() != nil {
			return nil, err
		}
		if isError[*compilerError](err) {
			continue
		}
		// Any other failure may come from a damaged file, even one that stopped the planning.
		if err := e.store.Repair(foldersOf(plan)); err != nil {
			return nil, err
		}
		if !errors.Is(err, cache.ErrDamaged) {
			pauseAfter(ctx, try)
		}
	}
}

// buildOnce returns the last plan that it tried, if there was one, even with an error.
func (e *Engine) buildOnce(
	ctx context.Context, p *problem.Problem, makePlan language.Planner, ahead *headStart,
) (*language.Plan, *cache.Build, error) {
	release, err := e.store.UseToolchains()
	if err != nil {
		return nil, nil, err
	}
	defer release()
	plan, err := makePlan()
	if err != nil {
		return nil, nil, err
	}
	built, firstErr := e.buildPlan(ctx, p, plan, ahead)
	if !isError[*compilerError](firstErr) {
		return plan, built, firstErr
	}
	for _, fallback := range plan.Fallbacks {
		plan, err = fallback()
		if err != nil {
			return nil, nil, err
		}
		built, err = e.buildPlan(ctx, p, plan, ahead)
		refusal, isRefused := errors.AsType[*compilerError](err)
		if !isRefused {
			return plan, built, err
		}
		if refusal.overLimit {
			break // each further plan could take the whole limit again
		}
	}
	// If all fail, the first plan's messages are the likeliest.
	return plan, nil, firstErr
}

// foldersOf returns the folders that a plan reads besides its own. The plan may be nil.
func foldersOf(plan *language.Plan) []string {
	if plan == nil {
		return nil
	}
	return slices.Concat(folders(plan.Build), folders(plan.Run))
}

func folders(stage language.Stage) []string { return slices.Collect(maps.Values(stage.Folders)) }

func (e *Engine) buildPlan(
	ctx context.Context, p *problem.Problem, plan *language.Plan, ahead *headStart,
) (*cache.Build, error) {
	if err := e.store.Check(folders(plan.Run)); err != nil {
		return nil, err
	}
	built, err := e.store.Build(buildKey(plan), func(dir string) error {
		for name, data := range plan.Files {
			if !filepath.IsLocal(name) {
				return language.Reject("%q cannot be the name of a file.", name)
			}
			if err := cache.WriteFile(filepath.Join(dir, name), bytes.NewReader(data)); err != nil {
				return err
			}
		}
		if err := e.compileChecked(ctx, p, plan, dir, ahead); err != nil {
			return err
		}
		ahead.wait()
		return nil
	})
	if err != nil {
		ahead.drop()
		return nil, err
	}
	for _, dir := range plan.Run.Folders {
		built.Needs(dir)
	}
	return built, nil
}

// compileChecked believes a compiler only if what it read from the cache is sound. A damaged library may well link.
func (e *Engine) compileChecked(
	ctx context.Context, p *problem.Problem, plan *language.Plan, dir string, ahead *headStart,
) error {
	// The files are read while the compiler runs, so that a right answer does not wait for it.
	checked := make(chan error, 1)
	go func() { checked <- e.store.Check(folders(plan.Build)) }()
	err := e.compile(ctx, p, plan, dir, ahead)
	damage := <-checked
	if damage == nil && isError[*compilerError](err) {
		damage = e.store.Check(folders(plan.Build)) // it may have come in the meantime
	}
	return cmp.Or(damage, err)
}

// buildKey stands for all that goes into a build.
func buildKey(plan *language.Plan) string {
	stage, _ := json.Marshal(plan.Build) // it holds only strings
	parts := [][]byte{[]byte(plan.Identity), stage}
	for _, name := range slices.Sorted(maps.Keys(plan.Files)) {
		parts = append(parts, []byte(name), plan.Files[name])
	}
	return cache.Key(parts...)
}

func (e *Engine) boxConfig(p *problem.Problem, stage language.Stage, dir string, limits sandbox.Limits) sandbox.Config {
	named := map[string]string{"program": dir}
	maps.Copy(named, stage.Folders)
	config := sandbox.Config{
		Limits:    limits,
		Toolchain: stage.Readable,
		Folders:   named,
		Env:       stage.Env,
		FullHeap:  stage.FullHeap,
		Hide:      append([]string{e.store.Dir()}, e.hide...),
	}
	if p.Course != nil {
		config.Hide = append(config.Hide, p.Course.Dir)
	}
	return config
}

// compile runs a build in a box of its own, and adds what it made to dir.
func (e *Engine) compile(
	ctx context.Context, p *problem.Problem, plan *language.Plan, dir string, ahead *headStart,
) error {
	if len(plan.Build.Commands) == 0 {
		return nil
	}
	release, err := e.occupy(ctx)
	if err != nil {
		return err
	}
	defer release()
	config := e.boxConfig(p, plan.Build, dir, buildLimits)
	config.WorkDirs = append([]string{"out"}, plan.Build.WorkDirs...)
	box, err := e.host.Open(ctx, config)
	if err != nil {
		return err
	}
	defer box.Close()
	ahead.begin(ctx, plan, dir)
	for _, args := range plan.Build.Commands {
		var said excerpt
		usage, err := box.Run(ctx, sandbox.Command{Args: args, Stdout: &said, Stderr: &said, Patience: buildPatience})
		if err != nil {
			return err
		}
		if usage.Broke(sandbox.Starved) {
			return errBusy
		}
		if err := e.blameMachine(usage, said.String()); err != nil {
			return err
		}
		if !usage.OK() {
			message := compilerMessage(usage, e.renamer(plan, dir).Replace(said.String()))
			return &compilerError{error: language.Reject("%s", message), overLimit: usage.Breaches != 0}
		}
	}
	work, err := box.Work()
	if err != nil {
		return err
	}
	defer work.Close()
	out, err := fs.Sub(work.FS(), "out")
	if err != nil {
		return err
	}
	return cache.CopyTree(dir, out)
}

func compilerMessage(usage sandbox.Usage, said string) string {
	said = text.Clip(strings.TrimRight(said, "\n"), compilerMessages)
	switch {
	case usage.Broke(sandbox.OverMemory):
		return "Compiling took more than " + text.Size(buildLimits.Memory) + " of memory."
	case usage.Broke(sandbox.OverCPU | sandbox.OverWall):
		return fmt.Sprintf("Compiling took too long: the limit is %v on the clock, and %v of CPU time.",
			buildLimits.Wall, buildLimits.CPU)
	case usage.Broke(sandbox.OverDisk):
		return "Compiling wrote more than " + text.Size(buildLimits.Disk) + "."
	case usage.Signal != 0 && said == "":
		return fmt.Sprintf("The compiler ended with the signal %q.", usage.Signal)
	}
	return cmp.Or(said, fmt.Sprintf("The compiler failed with exit status %d.", usage.ExitCode))
}

// renamer puts the student's own file names in place of the stored ones.
func (e *Engine) renamer(plan *language.Plan, dir string) *strings.Replacer {
	prefix := e.host.Place("program", dir) + "/"
	var pairs []string
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, stored := range slices.SortedFunc(maps.Keys(plan.Names), longestFirst) {
		pairs = append(pairs, prefix+stored, plan.Names[stored])
		if !strings.HasSuffix(stored, "/") {
			pairs = append(pairs, stored, plan.Names[stored])
		}
	}
	return strings.NewReplacer(append(pairs, prefix, "")...)
}
