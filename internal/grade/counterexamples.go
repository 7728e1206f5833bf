package grade

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/stress"
	"github.com/judge/judge/internal/util/parallel"
)

// Search looks for a failing input of each distinct submission to one problem, unless the
// store has the outcome. It comes after Judge, and changes no mark.
func (g *Grader) Search(ctx context.Context, index int, oracle *stress.Oracle, progress func(done, total int)) (err error) {
	p := g.Class.Problems[index]
	basis, err := p.SearchFingerprint(g.fingerprints[index])
	if err != nil {
		return err
	}
	var pending []*work
	for _, s := range g.Class.Students {
		w := g.works[s.Marks[index].Digest]
		if w == nil || w.mark != &s.Marks[index] || w.Verdict == result.JE || w.Toolchain == "" {
			continue
		}
		var known bool
		if w.counterexample, known, err = g.Store.Counterexample(p.ID, w.mark.Digest, basis+w.Toolchain); err != nil {
			return err
		} else if !known || w.afresh {
			pending = append(pending, w)
		}
	}
	counter := newCounter(len(pending), progress)
	parallel.Each(ctx, len(pending), g.Engine.Jobs(),
		func(ctx context.Context, i int) (err error) {
			defer counter.step()
			w := pending[i]
			if w.counterexample, err = oracle.Explain(ctx, w.mark.Submission.Renamed(standIn), w.mark.Language); err != nil {
				return err
			}
			return g.Store.PutCounterexample(p.ID, w.mark.Digest, basis+w.Toolchain, w.counterexample)
		},
		func(_ int, failure error) bool {
			// One submission may upset a checker, and the others are still owed their inputs.
			err = cmp.Or(err, failure)
			return true
		})
	for _, s := range g.Class.Students {
		if w := g.works[s.Marks[index].Digest]; w != nil && w.Verdict == result.AC && w.counterexample != nil {
			s.Marks[index].UncaughtFailure = w.counterexample
			s.Notes = append(s.Notes, p.ID+": passes every case, but fails on another input")
		}
	}
	return cmp.Or(ctx.Err(), err)
}

// MissingCases returns the cases that would catch the accepted submissions to a problem that are wrong after all.
func MissingCases(c *class.Class, index int) (cases []string) {
	for _, s := range c.Students {
		if slipped := s.Marks[index].UncaughtFailure; slipped != nil && slipped.Case != "" && !slices.Contains(cases, slipped.Case) {
			cases = append(cases, slipped.Case)
		}
	}
	return cases
}

// MissingCasesFile returns where a problem's missing cases are, within the output folder.
func MissingCasesFile(problemID string) string { return missingCases + "/" + problemID + ".yaml" }

// WriteMissingCases writes them as a file for the course's cases/ folder.
func WriteMissingCases(w io.Writer, cases []string) error {
	_, err := fmt.Fprintf(w, "# Accepted submissions fail on these. Copy this file into the problem's folder under cases/.\n%s", strings.Join(cases, ""))
	return err
}
