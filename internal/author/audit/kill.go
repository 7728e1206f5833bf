package audit

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/judge/judge/internal/author/mutate"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/stress"
)

const (
	// A mutant first gets this many times what the reference needs at most, and no less than these.
	headroom    = 5
	leastTime   = 50 * time.Millisecond
	leastMemory = 48 << 20
	// overruns is how many cases may exceed the short limits before one is run under longer ones.
	overruns = 4
	// Where the real limit is longer, a mutant is stopped after this many times the reference's slowest case,
	// and no sooner than this.
	patience      = 100
	leastPatience = 2 * time.Second
)

// caseOrder has the cases that killed most mutants first. It is safe for concurrent use.
type caseOrder struct {
	mutex sync.Mutex
	cases []*problem.Case
	kills map[*problem.Case]int
}

func (o *caseOrder) list() []*problem.Case {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return slices.Clone(o.cases)
}

func (o *caseOrder) credit(c *problem.Case) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.kills[c]++
	slices.SortStableFunc(o.cases, func(a, b *problem.Case) int { return o.kills[b] - o.kills[a] })
}

// measure checks that the reference passes, sets the short limits, and returns the cases with the quickest first.
func (a *auditor) measure(ctx context.Context) (*caseOrder, error) {
	runs := make([]*stress.Failure, len(a.problem.Cases))
	err := each(ctx, a.engine, len(runs), nil, func(ctx context.Context, i int) (err error) {
		c := a.problem.Cases[i]
		runs[i], err = judge(ctx, a.original, c)
		if err != nil {
			return err
		}
		if verdict := runs[i].Result.Verdict; verdict != result.AC {
			return unfit("the reference %s is not accepted: it gets %s on %s", a.Target.Name, verdict, c.Name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(runs, func(a, b *stress.Failure) int { return cmp.Compare(a.Result.CPUMs, b.Result.CPUMs) })
	order := &caseOrder{kills: map[*problem.Case]int{}}
	cpu := leastTime
	memory := int64(leastMemory)
	a.StoppedAfter = leastPatience
	for _, run := range runs {
		a.StoppedAfter = max(a.StoppedAfter, patience*duration(run.Result.CPUMs))
		order.cases = append(order.cases, run.Case)
		cpu = max(cpu, headroom*duration(run.Result.CPUMs))
		memory = max(memory, headroom*run.Result.MemoryKB<<10)
	}
	a.shortLimits = new(*a.problem)
	a.shortLimits.Limits.Time = min(cpu, a.problem.Limits.Time)
	a.shortLimits.Limits.Memory = min(memory, a.problem.Limits.Memory)
	return order, nil
}

func duration(milliseconds float64) time.Duration {
	return time.Duration(milliseconds * float64(time.Millisecond))
}

func (a *auditor) runAll(ctx context.Context, mutants []mutate.Mutant, order *caseOrder) error {
	failures := make([]*stress.Failure, len(mutants))
	uncompiled := make([]bool, len(mutants))
	capped := *a.problem
	if !a.Patient {
		capped.Limits.Time = min(capped.Limits.Time, a.StoppedAfter)
	}
	progress := a.stage("Running the cases on each mutant")
	err := each(ctx, a.engine, len(mutants), progress, func(ctx context.Context, i int) error {
		err := a.withMutant(ctx, mutants[i], func(s *builtMutant) (err error) {
			s.relaxed = &capped
			failures[i], err = s.firstFailure(ctx, order.list())
			if failures[i] != nil {
				order.credit(failures[i].Case)
			}
			return err
		})
		_, uncompiled[i] = errors.AsType[*language.SourceError](err)
		if uncompiled[i] {
			return nil
		}
		return err
	})
	for i, mutant := range mutants {
		switch {
		case uncompiled[i]:
			a.Uncompiled++
		case failures[i] != nil && failures[i].Result.Verdict == result.TLE && capped.Limits != a.problem.Limits:
			a.Stopped = append(a.Stopped, mutant)
		case failures[i] != nil:
			a.Killed++
		default:
			a.Survivors = append(a.Survivors, &Survivor{Mutant: mutant})
		}
	}
	return err
}

// builtMutant is a built mutant. It runs under the short limits, until it exceeds them.
type builtMutant struct {
	*engine.Session
	auditor          *auditor
	mutant           mutate.Mutant
	underShortLimits bool
	// relaxed has the limits that it gets then.
	relaxed *problem.Problem
}

// withMutant builds a mutant for the length of a call.
func (a *auditor) withMutant(ctx context.Context, mutant mutate.Mutant, use func(*builtMutant) error) error {
	session, err := a.Target.open(ctx, a.engine, a.shortLimits, &mutant)
	if err != nil {
		return err
	}
	s := &builtMutant{
		Session:          session,
		auditor:          a,
		mutant:           mutant,
		underShortLimits: a.shortLimits.Limits != a.problem.Limits,
		relaxed:          a.problem,
	}
	defer func() { s.Close() }()
	return use(s)
}

// overran reports whether a failure may be due only to the short limits.
func (s *builtMutant) overran(run *stress.Failure) bool {
	return s.underShortLimits && (run.Result.Verdict == result.TLE || run.Result.Verdict == result.MLE)
}

// relax gives the mutant its longer limits.
func (s *builtMutant) relax(ctx context.Context) error {
	session, err := s.auditor.Target.open(ctx, s.auditor.engine, s.relaxed, &s.mutant)
	if err != nil {
		return err
	}
	s.Close()
	s.Session = session
	s.underShortLimits = false
	return nil
}

// firstFailure returns a case that the mutant fails even under its longer limits, or nil.
// A case that overruns the short limits is put off, in the hope of a plain wrong answer on another.
func (s *builtMutant) firstFailure(ctx context.Context, cases []*problem.Case) (*stress.Failure, error) {
	var putOff []*problem.Case
	for ; len(cases) > 0 && len(putOff) < overruns; cases = cases[1:] {
		run, err := judge(ctx, s.Session, cases[0])
		if err != nil {
			return nil, err
		}
		if s.overran(run) {
			putOff = append(putOff, run.Case)
		} else if run.Result.Verdict != result.AC {
			return run, nil
		}
	}
	if len(putOff) == 0 {
		return nil, nil
	}
	if err := s.relax(ctx); err != nil {
		return nil, err
	}
	return s.firstFailure(ctx, append(putOff, cases...))
}
