package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/grade/resultsdb"
	"github.com/judge/judge/internal/problem"
)

// standIn is the name under which a single file is judged, unless its own name could change the verdict. Its result
// may then serve several students, and none should see what another called the file.
const standIn = "handed-in-file"

// work is one distinct submission to one problem.
type work struct {
	// problem is an index into the class's problems.
	problem int
	// mark belongs to the first student who handed it in.
	mark *class.Mark
	// stem is what a single file is called when it is judged, without the suffix.
	stem string
	// adopted says that its result is one that adoptUnnamed found.
	adopted bool
	afresh  bool
	// unreadable is set if its files cannot be read, which is no fault of the student's.
	unreadable error
	// copied is the hand-in as it was when its digest was taken. It is nil until the work has to be run.
	copied *submission.Submission
	resultsdb.Summary
	counterexample *result.Counterexample
	// unstored is a judge error for which no case ran. It must not take the place of the verdicts that are stored.
	unstored *result.Result
	// rescored says that its new result came from stored verdicts alone.
	rescored bool
}

// handIn is one student's submission to one problem. The digest tells the problem.
type handIn struct {
	submission *submission.Submission
	digest     string
}

// workOf returns nil for a mark with no submission.
func (g *Grading) workOf(mark class.Mark) *work { return g.works[handIn{mark.Submission, mark.Digest}] }

// key is what the work's result is stored under.
func (w *work) key() string {
	if w.stem == standIn {
		return w.mark.Digest
	}
	return w.mark.Digest + "/" + w.stem
}

// submission returns what is judged.
func (w *work) submission() *submission.Submission { return w.copied.Renamed(w.stem) }

// judgeAll sets each mark's Digest, gives each work a result, and counts what it had to judge.
func (g *Grading) judgeAll(ctx context.Context, afresh *class.Student, summary *Summary) error {
	pending, err := g.findPending(ctx, afresh)
	if err != nil {
		return err
	}
	g.copyForJudging(pending)
	// With enough submissions to fill the jobs, each needs only one sandbox.
	serial := len(pending) >= 2*g.engine.Jobs()
	stepEnded := g.startProgress(len(pending))
	err = g.forEach(ctx, len(pending), func(ctx context.Context, i int) error {
		defer stepEnded()
		return g.judge(ctx, pending[i], serial)
	})
	if err != nil {
		return err
	}
	summary.Judged = len(pending)
	for _, w := range pending {
		if w.rescored {
			summary.Rescored++
		}
	}
	return nil
}

func (g *Grading) setVerdicts(s *class.Student) {
	for i := range s.Marks {
		mark := &s.Marks[i]
		if mark.Submission == nil {
			mark.Judged = new(0.0)
			continue
		}
		w := g.workOf(*mark)
		mark.Verdict = w.Verdict
		mark.Judged = w.Score
		if mark.Verdict == result.JE {
			s.Notes = append(s.Notes, g.Class.Problems[i].ID+": judge error, so it has no score")
		}
	}
}

// findPending returns the works that have no stored result for their problem as it is now.
func (g *Grading) findPending(ctx context.Context, afresh *class.Student) ([]*work, error) {
	g.works = map[handIn]*work{}
	g.outdated = map[toolchainUse]bool{}
	var pending []*work
	for i, p := range g.Class.Problems {
		fingerprint, err := p.Fingerprint()
		if err != nil {
			return nil, err
		}
		g.fingerprints = append(g.fingerprints, fingerprint)
		distinct := g.findDistinct(ctx, i, afresh)
		for _, w := range distinct {
			if err := g.findStored(w, distinct); err != nil {
				return nil, err
			}
			isPending := w.afresh || w.Whole != fingerprint.Whole || w.Verdict == result.JE
			if !isPending {
				if isPending, err = g.isOutdated(ctx, w); err != nil {
					return nil, err
				}
			}
			if isPending {
				pending = append(pending, w)
			}
		}
	}
	return pending, nil
}

// findDistinct sets the Digest of every mark on one problem, and returns the different works.
func (g *Grading) findDistinct(ctx context.Context, index int, afresh *class.Student) []*work {
	p := g.Class.Problems[index]
	byKey := map[string]*work{}
	var distinct []*work
	for _, s := range g.Class.Students {
		mark := &s.Marks[index]
		if mark.Submission == nil || ctx.Err() != nil {
			continue
		}
		digest, unreadable := mark.Submission.Digest(p.ID, mark.Language)
		if unreadable != nil {
			digest = "unreadable " + p.ID + " " + s.Key
		}
		mark.Digest = digest
		w := &work{problem: index, mark: mark, stem: g.stemFor(p, mark), unreadable: unreadable}
		if earlier := byKey[w.key()]; earlier != nil {
			w = earlier
		} else {
			byKey[w.key()] = w
			distinct = append(distinct, w)
		}
		g.works[handIn{mark.Submission, mark.Digest}] = w
		if s == afresh {
			w.afresh = true
		}
	}
	return distinct
}

func (g *Grading) stemFor(p *problem.Problem, mark *class.Mark) string {
	if !g.engine.NameMatters(p, mark.Submission, mark.Language) {
		return standIn
	}
	name := mark.Submission.Files[0]
	return strings.TrimSuffix(name, path.Ext(name))
}

// judge judges one work, and stores its result.
func (g *Grading) judge(ctx context.Context, w *work, serial bool) error {
	r, err := g.runEngine(ctx, w, serial)
	if err != nil {
		return err
	}
	hasStoredResult := w.Whole != ""
	fingerprint := g.fingerprints[w.problem]
	w.Summary = resultsdb.Summary{Whole: fingerprint.Whole, Verdict: r.Verdict, Score: r.Score, Toolchain: r.Toolchain}
	wasRun := func(c result.Case) bool { return c.Verdict != result.Skip }
	if hasStoredResult && r.Verdict == result.JE && !slices.ContainsFunc(r.Cases, wasRun) {
		w.unstored = r
		return nil
	}
	return g.db.PutResult(w.key(), fingerprint, r)
}

func (g *Grading) runEngine(ctx context.Context, w *work, serial bool) (*result.Result, error) {
	p := g.Class.Problems[w.problem]
	if err := cmp.Or(g.unlisted[w.problem], w.unreadable); err != nil {
		return g.engine.Unjudged(p, standIn, result.JE, err.Error()), nil
	}
	earlier, then, err := g.db.Result(p.ID, w.key())
	if err != nil {
		return nil, err
	}
	options := engine.Options{Language: w.mark.Language, Serial: serial}
	now := g.fingerprints[w.problem]
	if earlier != nil && then.Setup == now.Setup && !w.afresh {
		options.Known = unchangedCases(earlier, then, now)
	}
	r, err := g.engine.JudgeHandIn(ctx, p, w.submission(), options)
	w.rescored = err == nil && isAllKnown(r, options.Known)
	return r, err
}

// isAllKnown reports whether every case of a result was among the earlier ones that the engine was offered.
func isAllKnown(r *result.Result, known func(string, int) (result.Case, bool)) bool {
	if known == nil || r.Verdict == result.JE {
		return false
	}
	for i := range r.Cases {
		if _, isKnown := known(r.Toolchain, i); !isKnown {
			return false
		}
	}
	return true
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
	w := g.workOf(mark)
	if w == nil {
		return nil, errors.New("the mark has no submission")
	}
	r, err := g.resultOf(w)
	if err != nil {
		return nil, err
	}
	if r == nil {
		return nil, fmt.Errorf("the result for %s is gone from the database", mark.Submission.Name)
	}
	r.Counterexample = w.counterexample
	r.Rename(mark.Submission.Name, mark.Submission.Restorer(w.stem))
	return r, nil
}

// resultOf returns a work's result, which the caller may change, or nil.
func (g *Grading) resultOf(w *work) (*result.Result, error) {
	if w.unstored != nil {
		copied := *w.unstored
		copied.Cases = slices.Clone(copied.Cases)
		return &copied, nil
	}
	r, under, err := g.db.Result(g.Class.Problems[w.problem].ID, w.key())
	// "judge mark" reads results while "judge grade" may be replacing them.
	if r != nil && under.Whole != w.Whole {
		return nil, errUnfinished
	}
	return r, err
}
