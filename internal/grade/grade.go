// Package grade is the workflow of "judge grade". Prepare reads a download with the instructor's files. Run judges
// each distinct submission that has no stored verdict, marks the class through package policy, and writes the output
// folder. A Book opens that folder again for "judge mark", and judges nothing.
package grade

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/grade/resultsdb"
	"github.com/judge/judge/internal/problem"
)

// Request says what to grade, and with which files. A path is empty if that file is not given.
type Request struct {
	Problems []*problem.Problem
	// Download is the folder or zip of hand-ins, and Out the folder for the results.
	Download, Out                   string
	Roster, Gradebook, Times, Marks string
	// Column names the assignment in a Canvas export.
	Column string
	// Afresh is the id of a student whose work is judged again, whatever is stored.
	Afresh string
	// Reveal shows hidden cases in the feedback. BeforePenalty leaves the late penalty out of the gradebook.
	Reveal, BeforePenalty bool
	// Counterexamples searches for the smallest input on which each submission fails.
	Counterexamples bool
	// JudgeVersion is kept in the history of each mark.
	JudgeVersion string

	// Warn is given what the instructor should know, but does not stop the grading. It is required.
	Warn func(message string)
	// NewProgress, if set, is called at the start of each long step, and returns what is told of its progress.
	NewProgress func() func(done, total int)
}

// Failure is an error that is the judge's own. Any other error is a fault in the request or in the instructor's files.
type Failure struct{ error }

func (f *Failure) Unwrap() error { return f.error }

func failure(err error) error {
	if err == nil {
		return nil
	}
	return &Failure{err}
}

// Grading is one grading of one class.
type Grading struct {
	// Class has the students and their hand-ins. After Run it has their marks too.
	Class *class.Class

	request Request
	engine  *engine.Engine
	sheet   *gradebook.Sheet
	policy  *policy.Download
	// marks is the marks.yaml that the policy was read from.
	marks marksFile
	// notesAsRead has each student's notes from before the policy added any.
	notesAsRead [][]string

	// scratch has the copies of what is judged.
	scratch      string
	db           *resultsdb.DB
	fingerprints []problem.Fingerprint
	// unlisted has, for each problem, why its tests could not be listed, or nil.
	unlisted []error
	// outdated has the answers of isOutdated so far.
	outdated map[toolchainUse]bool
	// works has the work of each hand-in. Identical hand-ins share one.
	works map[handIn]*work
	// searchBases has, by problem, what the search for counterexamples rested on.
	searchBases map[string]string
}

// Summary says what a grading did.
type Summary struct {
	// Judged counts the submissions that needed a new result. Of those, Rescored had a stored verdict for every case.
	Judged, Rescored int
	Moves            []Move
	// Waiting counts the marks that a marker has yet to give, or to give again.
	Waiting int
	// JudgeErrors has each cause of a mark that is still empty, once.
	JudgeErrors []string
}

// Run grades the class, and replaces the files in the output folder.
func (g *Grading) Run(ctx context.Context) (summary Summary, err error) {
	var afresh *class.Student
	if g.request.Afresh != "" {
		if afresh, err = g.Class.Find(g.request.Afresh); err != nil {
			return summary, err
		}
	}
	g.freezeProblems()
	written := slices.Clone(g.Class.Problems)
	if err := g.listTests(ctx); err != nil {
		return summary, err
	}
	if g.scratch, err = os.MkdirTemp(g.engine.Scratch(), "grading-"); err != nil {
		return summary, failure(err)
	}
	defer os.RemoveAll(g.scratch) // it goes with the engine's scratch folder at the latest
	oracles, err := g.openOracles(ctx)
	if err != nil {
		return summary, err
	}
	defer oracles.close()

	out, err := openFolder(g.request.Out)
	if err != nil {
		return summary, err
	}
	defer func() { err = cmp.Or(err, failure(out.close())) }()
	if g.db, err = resultsdb.Open(out.path(databaseFile)); err != nil {
		return summary, failure(err)
	}
	defer func() { err = cmp.Or(err, failure(g.db.Close())) }()

	if err := g.recallTests(written); err != nil {
		return summary, failure(err)
	}
	if err := g.judgeAll(ctx, afresh, &summary); err != nil {
		return summary, failure(err)
	}
	g.searchAll(ctx, oracles)
	if summary.Moves, err = g.markAndPublish(ctx, out); err != nil {
		return summary, err
	}
	summary.Waiting = countWaiting(g.Class)
	summary.JudgeErrors, err = g.judgeErrors()
	return summary, failure(err)
}

// markAndPublish takes in the marks that were saved during the judging, and keeps markers waiting until it is done.
func (g *Grading) markAndPublish(ctx context.Context, out *folder) ([]Move, error) {
	unlock, err := lockMarks(g.request.Out)
	if err != nil {
		return nil, failure(err)
	}
	defer unlock()
	marks, err := g.readMarksFile()
	if err != nil {
		return nil, err
	}
	if !marks.isSame(g.marks) {
		if err := g.readPolicyAgain(marks); err != nil {
			return nil, err
		}
	}
	if err := g.followRoster(); err != nil {
		return nil, failure(err)
	}
	if err := g.mark(); err != nil {
		return nil, failure(err)
	}
	moves, err := g.publish(ctx, out)
	return moves, failure(err)
}

// publish writes the outputs, and only then the history. Otherwise a grading that fails half way would hide its moves
// from the next.
func (g *Grading) publish(ctx context.Context, out *folder) ([]Move, error) {
	entries, moves, err := g.compareWithHistory("")
	if err != nil {
		return nil, err
	}
	if err := g.writeOutputs(ctx, out, entries); err != nil {
		return nil, err
	}
	if err := g.saveRecord(); err != nil {
		return nil, err
	}
	return moves, g.db.Append(entries)
}

func (g *Grading) judgeErrors() ([]string, error) {
	var causes []string
	for _, s := range g.Class.Students {
		for _, mark := range s.Marks {
			if mark.Verdict != result.JE || mark.Score != nil {
				continue
			}
			r, err := g.load(mark)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(causes, r.Message) {
				causes = append(causes, r.Message)
			}
		}
	}
	return causes, nil
}
