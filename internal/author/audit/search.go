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
	if !p.HasCalls() && p.Generator == nil {
		return fmt.Sprintf("%s reads standard input, and its spec names no generator", p.ID)
	}
	if references, err := accepted(p); err == nil && len(references) == 0 {
		return fmt.Sprintf("%s has no accepted reference of its own to give the answers", p.ID)
	}
	var err error
	if p.HasCalls() {
		_, err = generate.NewCalls(p)
	} else {
		err = stress.CheckGenerable(p)
	}
	if err != nil {
		return err.Error()
	}
	return ""
}

// searchAll gives each survivor an input that kills it, where one can be found.
func (a *auditor) searchAll(ctx context.Context) error {
	a.Unsearched = whyUnsearchable(a.problem)
	if a.Unsearched != "" {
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
	progress := a.stage("Searching for inputs that kill the survivors")
	err = each(ctx, a.engine, len(a.Survivors), progress, func(ctx context.Context, i int) error {
		survivor := a.Survivors[i]
		return a.withMutant(ctx, survivor.Mutant, func(s *builtMutant) (err error) {
			mutex.Lock()
			known := slices.Clone(found)
			mutex.Unlock()
			survivor.Failure, err = s.firstFailure(ctx, known)
			if err != nil || survivor.Failure != nil {
				return err
			}
			err = a.search(ctx, oracle, s, survivor)
			if err == nil && survivor.Failure != nil {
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

func (a *auditor) search(ctx context.Context, oracle *stress.Oracle, s *builtMutant, survivor *Survivor) error {
	options := stress.Options{
		Seed:   a.Seed,
		Time:   a.Time,
		Inputs: a.Inputs,
		Reveal: true,
		Serial: len(a.Survivors) >= a.engine.Jobs(),
	}
	outcome, err := oracle.Search(ctx, s.Session, options)
	survivor.Tried = outcome.Tried
	survivor.Doubts = outcome.Doubts
	if err != nil || outcome.Failure == nil {
		return err
	}
	failure := outcome.Failure
	if s.overran(failure) {
		if err := s.relax(ctx); err != nil {
			return err
		}
		failure, err = s.firstFailure(ctx, []*problem.Case{failure.Case})
		if err != nil {
			return err
		}
		if failure == nil {
			return a.search(ctx, oracle, s, survivor) // it is slow, but within the real limits
		}
	}
	// The answer may be another reference's, and then the fault need not be the mutant's.
	run, err := judge(ctx, a.original, failure.Case)
	if err == nil && run.Result.Verdict != result.AC {
		return unfit("the reference %s gets %s on an input that %s answers; see judge stress",
			a.Target.Name, run.Result.Verdict, oracle.Reference)
	}
	survivor.Failure = failure
	return err
}

// chooseKillers tries every input on every survivor, since a late find may kill
// an early one. It then takes the input that kills most of those left, until none is left.
func (a *auditor) chooseKillers(ctx context.Context, inputs []*problem.Case) error {
	killers := make([][]*problem.Case, len(a.Survivors))
	progress := a.stage("Trying each input found on each survivor")
	err := each(ctx, a.engine, len(a.Survivors), progress, func(ctx context.Context, i int) error {
		return a.withMutant(ctx, a.Survivors[i].Mutant, func(s *builtMutant) (err error) {
			killers[i], err = s.failedAmong(ctx, inputs, a.Survivors[i])
			return err
		})
	})
	if err != nil {
		return err
	}
	for {
		kills := map[*problem.Case]int{}
		for _, c := range slices.Concat(killers...) {
			kills[c]++
		}
		if len(kills) == 0 {
			return nil
		}
		best := slices.MaxFunc(inputs, func(a, b *problem.Case) int { return kills[a] - kills[b] })
		a.Killers = append(a.Killers, best)
		killers = slices.DeleteFunc(killers, func(cases []*problem.Case) bool { return slices.Contains(cases, best) })
	}
}

// failedAmong returns inputs that surely kill a survivor, and gives it a failure if it had none.
func (s *builtMutant) failedAmong(
	ctx context.Context, inputs []*problem.Case, survivor *Survivor,
) (killers []*problem.Case, err error) {
	if survivor.Failure == nil {
		survivor.Failure, err = s.firstFailure(ctx, inputs)
		if survivor.Failure == nil {
			return nil, err
		}
	}
	killers = append(killers, survivor.Failure.Case)
	if verdict := survivor.Failure.Result.Verdict; verdict == result.TLE || verdict == result.MLE {
		return killers, nil // confirming each further input would take a whole limit
	}
	for _, c := range inputs {
		if c == survivor.Failure.Case {
			continue
		}
		run, err := judge(ctx, s.Session, c)
		if err != nil {
			return nil, err
		}
		if run.Result.Verdict != result.AC && !s.overran(run) {
			killers = append(killers, c)
		}
	}
	return killers, nil
}
