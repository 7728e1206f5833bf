package audit

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/stress"
	"github.com/judge/judge/internal/stress/generate"
)

// whyUnsearchable says why no input can be made for a problem, or returns "".
func whyUnsearchable(p *problem.Problem) string {
	if len(p.Functions) == 0 && p.Generator == nil {
		return fmt.Sprintf("%s reads standard input, and its spec names no generator", p.ID)
	} else if references, err := accepted(p); err == nil && len(references) == 0 {
		return fmt.Sprintf("%s has no accepted reference of its own to give the answers", p.ID)
	} else if len(p.Functions) > 0 {
		if _, err := generate.NewCalls(p); err != nil {
			return err.Error()
		}
	} else if err := stress.CheckGenerable(p); err != nil {
		return err.Error()
	}
	return ""
}

// searchAll gives each survivor an input that kills it, where one can be found.
func (a *auditor) searchAll(ctx context.Context) error {
	if a.Unsearched = whyUnsearchable(a.problem); a.Unsearched != "" {
		return nil
	}
	oracle, err := stress.NewOracle(ctx, a.engine, a.problem)
	if err != nil {
		return err
	}
	defer oracle.Close()
	if a.OnOracle != nil {
		a.OnOracle(oracle)
	}
	var mutex sync.Mutex
	var found []*problem.Case
	err = each(ctx, a.engine, len(a.Survivors), a.stage("Searching for inputs that kill the survivors"), func(ctx context.Context, i int) error {
		survivor := a.Survivors[i]
		return a.with(ctx, survivor.Mutant, func(s *subject) (err error) {
			mutex.Lock()
			known := slices.Clone(found)
			mutex.Unlock()
			if survivor.Failure, err = s.firstFailure(ctx, known); err != nil || survivor.Failure != nil {
				return err
			}
			if err = a.search(ctx, oracle, s, survivor); err == nil && survivor.Failure != nil {
				mutex.Lock()
				defer mutex.Unlock()
				found = append(found, survivor.Failure.Case)
			}
			return err
		})
	})
	if err != nil || len(found) == 0 {
		return err
	}
	return a.chooseKillers(ctx, found)
}

func (a *auditor) search(ctx context.Context, oracle *stress.Oracle, s *subject, survivor *Survivor) error {
	options := stress.Options{Seed: a.Seed, Time: a.Time, Inputs: a.Inputs, Reveal: true, Serial: len(a.Survivors) >= a.engine.Jobs()}
	outcome, err := oracle.Search(ctx, s.Session, options)
	if survivor.Tried, survivor.Doubts = outcome.Tried, outcome.Doubts; err != nil || outcome.Failure == nil {
		return err
	}
	failure := outcome.Failure
	if s.overran(failure) {
		if err := s.relax(ctx); err != nil {
			return err
		} else if failure, err = s.firstFailure(ctx, []*problem.Case{failure.Case}); err != nil {
			return err
		} else if failure == nil {
			return a.search(ctx, oracle, s, survivor) // it is slow, but within the real limits
		}
	}
	// The answer may be another reference's, and then the fault need not be the mutant's.
	run, err := judge(ctx, a.original, failure.Case)
	if err == nil && run.Result.Verdict != result.AC {
		return unfit("the reference %s gets %s on an input that %s answers; see judge stress", a.Target.Name, run.Result.Verdict, oracle.Reference)
	}
	survivor.Failure = failure
	return err
}

// chooseKillers tries every input on every survivor, since a late find may kill
// an early one. It then takes the input that kills most of those left, until none is left.
func (a *auditor) chooseKillers(ctx context.Context, inputs []*problem.Case) error {
	killers := make([][]*problem.Case, len(a.Survivors))
	err := each(ctx, a.engine, len(a.Survivors), a.stage("Trying each input found on each survivor"), func(ctx context.Context, i int) error {
		return a.with(ctx, a.Survivors[i].Mutant, func(s *subject) (err error) {
			killers[i], err = s.failedAmong(ctx, inputs, a.Survivors[i])
			return err
		})
	})
	for err == nil {
		kills := map[*problem.Case]int{}
		for _, c := range slices.Concat(killers...) {
			kills[c]++
		}
		if len(kills) == 0 {
			break
		}
		best := slices.MaxFunc(inputs, func(a, b *problem.Case) int { return kills[a] - kills[b] })
		a.Killers = append(a.Killers, best)
		killers = slices.DeleteFunc(killers, func(cases []*problem.Case) bool { return slices.Contains(cases, best) })
	}
	return err
}

// failedAmong returns inputs that surely kill a survivor, and gives it a failure if it had none.
func (s *subject) failedAmong(ctx context.Context, inputs []*problem.Case, survivor *Survivor) (killers []*problem.Case, err error) {
	if survivor.Failure == nil {
		if survivor.Failure, err = s.firstFailure(ctx, inputs); survivor.Failure == nil {
			return nil, err
		}
	}
	killers = append(killers, survivor.Failure.Case)
	if verdict := survivor.Failure.Result.Verdict; verdict == result.TLE || verdict == result.MLE {
		return killers, nil // each more would cost a whole limit to be sure of
	}
	for _, c := range inputs {
		if c == survivor.Failure.Case {
			continue
		} else if run, err := judge(ctx, s.Session, c); err != nil {
			return nil, err
		} else if run.Result.Verdict != result.AC && !s.overran(run) {
			killers = append(killers, c)
		}
	}
	return killers, nil
}
