package grade

import (
	"context"
	"errors"
	"fmt"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/grade/resultsdb"
	"github.com/judge/judge/internal/problem"
)

// standIn is the name under which a single file is judged. Its result may serve several students, and none should
// see what another called the file.
const standIn = "handed-in-file"

// work is one distinct submission to one problem.
type work struct {
	// problem is an index into the class's problems.
	problem int
	// mark belongs to the first student who handed it in.
	mark   *class.Mark
	afresh bool
	// unreadable is set if its files cannot be read, which is no fault of the student's.
	unreadable error
	resultsdb.Summary
	counterexample *result.Counterexample
}

// judgeAll sets each mark's Digest, Verdict and Judged, and returns how many submissions it had to judge.
func (g *Grading) judgeAll(ctx context.Context, afresh *class.Student) (int, error) {
	pending, err := g.findPending(ctx, afresh)
	if err != nil {
		return 0, err
	}
	// With enough submissions to fill the jobs, each needs only one sandbox.
	serial := len(pending) >= 2*g.engine.Jobs()
	stepEnded := g.startProgress(len(pending))
	err = g.forEach(ctx, len(pending), func(ctx context.Context, i int) error {
		defer stepEnded()
		return g.judge(ctx, pending[i], serial)
	})
	if err != nil {
		return 0, err
	}
	for _, s := range g.Class.Students {
		g.setVerdicts(s)
	}
	g.Class.Result = g.load
	return len(pending), nil
}

func (g *Grading) setVerdicts(s *class.Student) {
	for i := range s.Marks {
		mark := &s.Marks[i]
		if mark.Submission == nil {
			mark.Judged = new(0.0)
			continue
		}
		w := g.works[mark.Digest]
		mark.Verdict = w.Verdict
		mark.Judged = w.Score
		if mark.Verdict == result.JE {
			s.Notes = append(s.Notes, g.Class.Problems[i].ID+": judge error, so it has no score")
		}
	}
}

// findPending returns the works that have no stored result for their problem as it is now.
func (g *Grading) findPending(ctx context.Context, afresh *class.Student) ([]*work, error) {
	g.works = map[string]*work{}
	var pending []*work
	for i, p := range g.Class.Problems {
		fingerprint, err := p.Fingerprint()
		if err != nil {
			return nil, err
		}
		g.fingerprints = append(g.fingerprints, fingerprint)
		for _, w := range g.findDistinct(ctx, i, afresh) {
			if w.Summary, err = g.db.Summary(p.ID, w.mark.Digest); err != nil {
				return nil, err
			}
			if w.afresh || w.Whole != fingerprint.Whole || w.Verdict == result.JE {
				pending = append(pending, w)
			}
		}
	}
	return pending, nil
}

// findDistinct sets the Digest of every mark on one problem, and returns a work for each different digest.
func (g *Grading) findDistinct(ctx context.Context, index int, afresh *class.Student) []*work {
	problemID := g.Class.Problems[index].ID
	var distinct []*work
	for _, s := range g.Class.Students {
		mark := &s.Marks[index]
		if mark.Submission == nil || ctx.Err() != nil {
			continue
		}
		digest, unreadable := mark.Submission.Digest(problemID, mark.Language)
		if unreadable != nil {
			digest = "unreadable " + problemID + " " + s.Key
		}
		mark.Digest = digest
		if g.works[digest] == nil {
			g.works[digest] = &work{problem: index, mark: mark, unreadable: unreadable}
			distinct = append(distinct, g.works[digest])
		}
		if s == afresh {
			g.works[digest].afresh = true
		}
	}
	return distinct
}

// judge judges one work, and stores its result.
func (g *Grading) judge(ctx context.Context, w *work, serial bool) error {
	r, err := g.runEngine(ctx, w, serial)
	if err != nil {
		return err
	}
	fingerprint := g.fingerprints[w.problem]
	w.Summary = resultsdb.Summary{Whole: fingerprint.Whole, Verdict: r.Verdict, Score: r.Score, Toolchain: r.Toolchain}
	return g.db.PutResult(w.mark.Digest, fingerprint, r)
}

func (g *Grading) runEngine(ctx context.Context, w *work, serial bool) (*result.Result, error) {
	p := g.Class.Problems[w.problem]
	if w.unreadable != nil {
		return g.engine.Unjudged(p, standIn, result.JE, w.unreadable.Error()), nil
	}
	earlier, then, err := g.db.Result(p.ID, w.mark.Digest)
	if err != nil {
		return nil, err
	}
	options := engine.Options{Language: w.mark.Language, Serial: serial}
	now := g.fingerprints[w.problem]
	if earlier != nil && then.Setup == now.Setup && !w.afresh {
		options.Known = unchangedCases(earlier, then, now)
	}
	return g.engine.JudgeHandIn(ctx, p, w.mark.Submission.Renamed(standIn), options)
}

// unchangedCases offers the earlier results of the cases that have not changed, if the toolchain has not either.
func unchangedCases(earlier *result.Result, then, now problem.Fingerprint) func(string, int) (result.Case, bool) {
	cases := map[string]result.Case{}
	for i, c := range earlier.Cases {
		if c.Verdict != result.JE && c.Verdict != result.Skip {
			cases[then.Cases[i]] = c
		}
	}
	return func(toolchain string, i int) (result.Case, bool) {
		c, found := cases[now.Cases[i]]
		return c, found && toolchain == earlier.Toolchain
	}
}

// load returns a mark's result, under the student's own name for the file.
func (g *Grading) load(mark class.Mark) (*result.Result, error) {
	w := g.works[mark.Digest]
	if w == nil {
		return nil, errors.New("the mark has no submission")
	}
	r, _, err := g.db.Result(g.Class.Problems[w.problem].ID, mark.Digest)
	if err != nil {
		return nil, err
	}
	if r == nil {
		return nil, fmt.Errorf("the result for %s is gone from the database", mark.Submission.Name)
	}
	r.Counterexample = w.counterexample
	r.Rename(mark.Submission.Name, mark.Submission.Restorer(standIn))
	return r, nil
}
