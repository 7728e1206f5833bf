// Package grade judges a class's submissions, each distinct one once, and only
// as far as the store does not have the verdicts already.
package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/grade/resultsdb"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/parallel"
)

// Grader grades one class.
type Grader struct {
	Engine *engine.Engine
	Store  *resultsdb.DB
	Class  *class.Class
	// Afresh, if set, is a student whose work is judged again whatever the store has.
	Afresh *class.Student
	// Progress, if set, is called with the number of submissions done and to do. Calls do not overlap.
	Progress func(done, total int)

	fingerprints []problem.Fingerprint
	works        map[string]*work
}

// work is one distinct submission to one problem.
type work struct {
	problem int
	// mark is the first that has it.
	mark   *class.Mark
	afresh bool
	// unreadable is set if its files cannot be read, which is no fault of the student's.
	unreadable error
	resultsdb.Summary
	counterexample *result.Counterexample
}

// Judge sets each mark's Digest, Verdict and Judged, and returns how many submissions it had to judge.
func (g *Grader) Judge(ctx context.Context) (judged int, err error) {
	pending, err := g.plan(ctx)
	if err != nil {
		return 0, err
	}
	progress := newCounter(len(pending), g.Progress)
	parallel.Each(ctx, len(pending), g.Engine.Jobs(),
		func(ctx context.Context, i int) error {
			defer progress.step()
			return g.judge(ctx, pending[i], len(pending) >= 2*g.Engine.Jobs())
		},
		func(_ int, failure error) bool {
			err = failure
			return err == nil
		})
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return 0, err
	}
	for _, s := range g.Class.Students {
		for i := range s.Marks {
			mark := &s.Marks[i]
			if mark.Judged = new(0.0); mark.Submission != nil {
				mark.Verdict, mark.Judged = g.works[mark.Digest].Verdict, g.works[mark.Digest].Score
			}
			if mark.Verdict == result.JE {
				s.Notes = append(s.Notes, g.Class.Problems[i].ID+": judge error, so it has no score")
			}
		}
	}
	g.Class.Result = g.load
	return len(pending), nil
}

// plan returns the works that the store has no current result for.
func (g *Grader) plan(ctx context.Context) (pending []*work, err error) {
	g.works = map[string]*work{}
	for i, p := range g.Class.Problems {
		fingerprint, err := p.Fingerprint()
		if err != nil {
			return nil, err
		}
		g.fingerprints = append(g.fingerprints, fingerprint)
		var distinct []*work
		for _, s := range g.Class.Students {
			mark := &s.Marks[i]
			if mark.Submission == nil || ctx.Err() != nil {
				continue
			}
			w := &work{problem: i, mark: mark}
			if mark.Digest, w.unreadable = mark.Submission.Digest(p.ID, mark.Language); w.unreadable != nil {
				mark.Digest = "unreadable " + p.ID + " " + s.Key
			}
			if g.works[mark.Digest] == nil {
				g.works[mark.Digest], distinct = w, append(distinct, w)
			}
			g.works[mark.Digest].afresh = g.works[mark.Digest].afresh || s == g.Afresh
		}
		for _, w := range distinct {
			if w.Summary, err = g.Store.Summary(p.ID, w.mark.Digest); err != nil {
				return nil, err
			} else if w.afresh || w.Whole != fingerprint.Whole || w.Verdict == result.JE {
				pending = append(pending, w)
			}
		}
	}
	return pending, nil
}

// standIn is the name under which a single file is judged. Its result may serve
// several students, and none should see what another called the file.
const standIn = "handed-in-file"

func (g *Grader) judge(ctx context.Context, w *work, serial bool) error {
	p, fingerprint := g.Class.Problems[w.problem], g.fingerprints[w.problem]
	options := engine.Options{Language: w.mark.Language, Serial: serial}
	earlier, under, err := g.Store.Result(p.ID, w.mark.Digest)
	if err != nil {
		return err
	}
	if earlier != nil && under.Setup == fingerprint.Setup && !w.afresh {
		options.Known = known(earlier, under, fingerprint)
	}
	var r *result.Result
	if w.unreadable != nil {
		r = g.Engine.Unjudged(p, standIn, result.JE, w.unreadable.Error())
	} else if r, err = g.Engine.JudgeHandIn(ctx, p, w.mark.Submission.Renamed(standIn), options); err != nil {
		return err
	}
	w.Summary = resultsdb.Summary{Whole: fingerprint.Whole, Verdict: r.Verdict, Score: r.Score, Toolchain: r.Toolchain}
	return g.Store.PutResult(w.mark.Digest, fingerprint, r)
}

// known offers the earlier results of the cases that have not changed, if the toolchain has not either.
func known(earlier *result.Result, under, now problem.Fingerprint) func(string, int) (result.Case, bool) {
	cases := map[string]result.Case{}
	for i, c := range earlier.Cases {
		if c.Verdict != result.JE && c.Verdict != result.Skip {
			cases[under.Cases[i]] = c
		}
	}
	return func(toolchain string, i int) (result.Case, bool) {
		c, found := cases[now.Cases[i]]
		return c, found && toolchain == earlier.Toolchain
	}
}

// load returns a mark's result, under the student's own name for the file.
func (g *Grader) load(mark class.Mark) (*result.Result, error) {
	w := g.works[mark.Digest]
	if w == nil {
		return nil, errors.New("the mark has no submission")
	}
	r, _, err := g.Store.Result(g.Class.Problems[w.problem].ID, mark.Digest)
	if err != nil || r == nil {
		return nil, cmp.Or(err, fmt.Errorf("the result for %s is gone from the database", mark.Submission.Name))
	}
	r.Counterexample = w.counterexample
	r.Rename(mark.Submission.Name, mark.Submission.Restorer(standIn))
	return r, nil
}
