package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/stress"
)

// oracles has one for each problem of the class, or nil where a problem cannot be searched.
type oracles []*stress.Oracle

// openOracles comes before any judging, so that a course with no reference is refused at once.
func (g *Grading) openOracles(ctx context.Context) (oracles, error) {
	if !g.request.Counterexamples {
		return nil, nil
	}
	all := make(oracles, len(g.Class.Problems))
	var refusals []error
	for i, p := range g.Class.Problems {
		if p.HasOnlySuites() || p.RubricOnly {
			continue
		}
		oracle, err := stress.NewOracle(ctx, g.engine, p)
		if err != nil {
			refusals = append(refusals, fmt.Errorf("no counterexamples for %s: %w", p.ID, err))
			continue
		}
		all[i] = oracle
		g.warn(oracle.Warnings()...)
	}
	if len(refusals) == len(all) {
		if _, isUsage := errors.AsType[*engine.UsageError](refusals[0]); isUsage {
			return nil, refusals[0]
		}
		return nil, failure(refusals[0])
	}
	for _, refusal := range refusals {
		g.warn(refusal.Error())
	}
	return all, nil
}

func (all oracles) close() {
	for _, oracle := range all {
		if oracle != nil {
			oracle.Close()
		}
	}
}

// searchAll only warns of its failures, since no mark depends on it.
func (g *Grading) searchAll(ctx context.Context, all oracles) {
	g.searchBases = map[string]string{}
	for i, oracle := range all {
		if oracle == nil {
			continue
		}
		err := g.search(ctx, i, oracle)
		if err != nil && ctx.Err() == nil {
			g.warn(fmt.Sprintf("the search for counterexamples to %s is incomplete: %v", g.Class.Problems[i].ID, err))
		}
	}
}

// search looks for a failing input of each distinct submission to one problem, unless the outcome is stored.
func (g *Grading) search(ctx context.Context, index int, oracle *stress.Oracle) error {
	p := g.Class.Problems[index]
	basis, err := p.SearchFingerprint(g.fingerprints[index])
	if err != nil {
		return err
	}
	g.searchBases[p.ID] = basis
	pending, err := g.findUnsearched(index, basis)
	if err != nil {
		return err
	}
	g.copyForJudging(pending)
	// One submission may upset a checker, and the others are still owed their inputs. So no error stops the loop.
	errs := make([]error, len(pending))
	stepEnded := g.startProgress(len(pending))
	interrupted := g.forEach(ctx, len(pending), func(ctx context.Context, i int) error {
		defer stepEnded()
		errs[i] = g.searchOne(ctx, pending[i], oracle, basis)
		return nil
	})
	return cmp.Or(interrupted, cmp.Or(errs...))
}

// findUnsearched loads the stored counterexamples of one problem, and returns the works that need a search.
func (g *Grading) findUnsearched(index int, basis string) ([]*work, error) {
	var pending []*work
	for _, s := range g.Class.Students {
		mark := &s.Marks[index]
		w := g.workOf(*mark)
		if w == nil || w.mark != mark || w.Verdict == result.JE || w.Toolchain == "" {
			continue
		}
		found, known, err := g.db.Counterexample(g.Class.Problems[index].ID, w.key(), basis+w.Toolchain)
		if err != nil {
			return nil, err
		}
		w.counterexample = found
		if !known || w.afresh {
			pending = append(pending, w)
		}
	}
	return pending, nil
}

func (g *Grading) searchOne(ctx context.Context, w *work, oracle *stress.Oracle, basis string) (err error) {
	if w.unreadable != nil {
		return w.unreadable
	}
	w.counterexample, err = oracle.Explain(ctx, w.submission(), w.mark.Language)
	if err != nil {
		return err
	}
	return g.db.PutCounterexample(g.Class.Problems[w.problem].ID, w.key(), basis+w.Toolchain, w.counterexample)
}

func (g *Grading) noteUncaughtFailures(index int) {
	for _, s := range g.Class.Students {
		w := g.workOf(s.Marks[index])
		if w != nil && w.Verdict == result.AC && w.counterexample != nil {
			s.Marks[index].UncaughtFailure = w.counterexample
			s.Notes = append(s.Notes, g.Class.Problems[index].ID+": passes every case, but fails on another input")
		}
	}
}

// MissingCases returns the cases that would catch the accepted submissions to a problem that are wrong after all.
func MissingCases(c *class.Class, index int) (cases []string) {
	for _, s := range c.Students {
		uncaught := s.Marks[index].UncaughtFailure
		if uncaught != nil && uncaught.Case != "" && !slices.Contains(cases, uncaught.Case) {
			cases = append(cases, uncaught.Case)
		}
	}
	return cases
}

// writeMissingCases writes them as a file for the course's cases/ folder.
func writeMissingCases(w io.Writer, cases []string) error {
	const heading = "# Accepted submissions fail on these. Copy this file into the problem's folder under cases/.\n"
	_, err := io.WriteString(w, heading+strings.Join(cases, ""))
	return err
}
