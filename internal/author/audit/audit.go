// Package audit measures how strong a problem's cases are: which small bugs in
// its Go or Python reference they miss, and what they repeat or leave out.
package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/judge/judge/internal/author/mutate"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/stress"
	"github.com/judge/judge/internal/util/parallel"
)

// Options bounds an audit.
type Options struct {
	// Reference is a path, or the name of one of the problem's references.
	// If empty, it is the first in Go, or else the first in Python.
	Reference string
	// Seed, Time and Inputs are those of each survivor's search.
	Seed   uint64
	Time   time.Duration
	Inputs int
	// Patient runs a slow mutant up to the real time limit, however long that is.
	Patient bool
	// Stage, if set, is called as each part of the work begins, and returns what to tell of its progress.
	Stage func(doing string) func(done, total int)
	// OnOracle, if set, is called before the first search.
	OnOracle func(*stress.Oracle)
}

// Mutation is what the cases made of a reference's mutants.
type Mutation struct {
	// Target is the reference that was changed.
	Target   *Reference
	Language *language.Language
	// Killed counts the mutants that fail a case, and Uncompiled those that the compiler refused.
	Killed, Uncompiled int
	Survivors          []*Survivor
	// Stopped has those that were still running after StoppedAfter, short of the real limit.
	// They are neither killed nor survivors.
	Stopped      []mutate.Mutant
	StoppedAfter time.Duration
	// Unsearched says why no input could be made, if so.
	Unsearched string
	// Killers is a small set of cases that kills every survivor that has a Failure.
	Killers []*problem.Case
}

// Survivor is a mutant that passes every case.
type Survivor struct {
	mutate.Mutant
	// Failure is an input that tells it from the reference, or nil.
	Failure *stress.Failure
	// Tried counts the inputs of its search, and Doubts those left out because the references failed or differed.
	Tried, Doubts int
}

type auditor struct {
	Options
	Mutation
	engine  *engine.Engine
	problem *problem.Problem
	// shortLimits is the problem with limits that fit the reference's own needs.
	shortLimits *problem.Problem
	// original is the reference, unchanged.
	original *engine.Session
}

// Mutate runs the cases on each mutant of the reference, and searches for inputs that kill the survivors.
// A problem with suites, or a reference that is missing or not accepted, is an *engine.UsageError.
func Mutate(ctx context.Context, e *engine.Engine, p *problem.Problem, options Options) (_ *Mutation, err error) {
	if len(p.Suites) > 0 {
		return nil, unfit("%s has suites, so its reference is not mutated: "+
			"the judge cannot make a new test to catch a bug that they miss", p.ID)
	}
	a := &auditor{Options: options, engine: e, problem: p}
	if err := a.openOriginal(ctx); err != nil {
		return nil, err
	}
	defer a.original.Close()
	a.Language = a.original.Language()
	mutants, err := a.Target.mutants(ctx, e, p)
	if err != nil {
		return nil, err
	}
	order, err := a.measure(ctx)
	if err != nil {
		return nil, err
	}
	if err := a.runAll(ctx, mutants, order); err != nil {
		return nil, err
	}
	if len(a.Survivors) > 0 {
		if err := a.searchAll(ctx); err != nil {
			return nil, err
		}
	}
	return &a.Mutation, nil
}

// openOriginal builds the best reference whose toolchain is installed.
func (a *auditor) openOriginal(ctx context.Context) error {
	references, err := findReferences(a.problem, a.Reference)
	for _, reference := range references {
		a.Target = reference
		a.original, err = a.Target.open(ctx, a.engine, a.problem, nil)
		_, isMissing := errors.AsType[*language.MissingError](err)
		if !isMissing {
			break
		}
	}
	if _, rejected := errors.AsType[*language.SourceError](err); rejected {
		return unfit("the reference %s is not accepted: %v", a.Target.Name, err)
	}
	return err
}

// each does n pieces of work on all the jobs, until one fails.
func each(
	ctx context.Context, e *engine.Engine, n int,
	progress func(done, total int), work func(ctx context.Context, i int) error,
) (err error) {
	parallel.Each(ctx, n, e.Jobs(), work, func(i int, failure error) bool {
		err = failure
		if err == nil && progress != nil {
			progress(i+1, n)
		}
		return err == nil
	})
	return cmp.Or(ctx.Err(), err)
}

func (o Options) stage(doing string) func(done, total int) {
	if o.Stage == nil {
		return nil
	}
	return o.Stage(doing)
}

// judge runs a case. The judge's own failure is an error, so that it cannot pass for a kill.
func judge(ctx context.Context, s *engine.Session, c *problem.Case) (*stress.Failure, error) {
	outcome, observed := s.Judge(ctx, c)
	if outcome.Verdict == result.JE || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("on the case %s: %s", c.Name, outcome.Summary))
	}
	return &stress.Failure{Case: c, Result: outcome, Observed: observed}, nil
}

func unfit(format string, args ...any) error {
	return &engine.UsageError{Message: fmt.Sprintf(format, args...)}
}
