package grade

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/grade/resultsdb"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bundled"
)

// This file finds the last grading of a folder again, from its record and its stored results. It runs no program.

var errUnfinished = errors.New(`"judge grade" has begun to grade the folder again; let it finish, or run it again`)

func changedError(what string) error {
	return fmt.Errorf(`%s has changed since it was graded; run "judge grade" again, which keeps the marks`, what)
}

// recall returns a grading whose works have their results. Its policy is still to be read. Of the request it needs
// only Out, JudgeVersion and Warn.
func recall(
	ctx context.Context, e *engine.Engine, db *resultsdb.DB, request Request, scratch string,
) (*Grading, error) {
	var record gradingRecord
	if err := db.LastGrading(&record); err != nil {
		return nil, failure(err)
	}
	if err := record.relocate(request.Out); err != nil {
		return nil, err
	}
	if err := record.complete(&request); err != nil {
		return nil, err
	}
	g, err := readClass(e, request, scratch)
	if err != nil {
		return nil, err
	}
	g.db = db
	g.works = map[handIn]*work{}
	var distinct [][]*work
	for i, recorded := range record.Problems {
		if err := g.recallProblem(i, recorded); err != nil {
			return nil, err
		}
		distinct = append(distinct, g.findDistinct(ctx, i, nil))
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if !maps.EqualFunc(g.digests(), record.Digests, slices.Equal) {
		if request.Roster != "" || request.Gradebook != "" {
			return nil, changedError(request.Download + ", or the list of its students,")
		}
		return nil, changedError(request.Download)
	}
	for i, works := range distinct {
		if err := g.recallResults(i, works, record); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// complete gives a request the problems and the options that were recorded.
func (r *gradingRecord) complete(request *Request) error {
	request.Download = r.Download
	request.Roster = r.Roster
	request.Gradebook = r.Gradebook
	request.Times = r.Times
	request.Marks = r.Marks
	request.Column = r.Column
	request.Reveal = r.Reveal
	request.BeforePenalty = r.BeforePenalty
	for _, recorded := range r.Problems {
		p, err := recorded.load()
		if err != nil {
			return err
		}
		request.Problems = append(request.Problems, p.Freeze())
	}
	return nil
}

func (r problemRecord) load() (*problem.Problem, error) {
	if r.Spec == "" {
		return bundled.Course().Load(r.ID)
	}
	return problem.LoadFile(r.Spec)
}

// recallProblem gives a problem the tests that its suites had, and checks that it is the one that was graded.
func (g *Grading) recallProblem(index int, recorded problemRecord) (err error) {
	p := g.Class.Problems[index]
	fingerprint, err := p.Fingerprint()
	if err != nil {
		return err
	}
	if p.LacksTests() && fingerprint.Whole != recorded.Whole {
		if p, err = g.withKeptTests(p, fingerprint); err != nil {
			return failure(err)
		}
		if fingerprint, err = p.Fingerprint(); err != nil {
			return err
		}
	}
	if fingerprint.Whole != recorded.Whole {
		return changedError("the problem " + p.ID)
	}
	g.Class.Problems[index] = p
	g.fingerprints = append(g.fingerprints, fingerprint)
	return nil
}

func (g *Grading) recallResults(index int, works []*work, record gradingRecord) error {
	recorded := record.Problems[index]
	for _, w := range works {
		if r := record.Unstored[w.key()]; r != nil {
			w.unstored = r
			w.Summary = resultsdb.Summary{Whole: recorded.Whole, Verdict: r.Verdict, Toolchain: r.Toolchain}
		} else if err := g.findStored(w, works); err != nil {
			return failure(err)
		}
		if w.Whole != recorded.Whole {
			return errUnfinished
		}
	}
	if recorded.SearchBasis == "" {
		return nil
	}
	_, err := g.findUnsearched(index, recorded.SearchBasis)
	return failure(err)
}
