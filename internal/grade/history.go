package grade

import (
	"cmp"
	"reflect"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/grade/resultsdb"
)

// Move is a mark that differs from the last grading's.
type Move struct {
	Student string   `json:"student"`
	ID      string   `json:"id"`
	Problem string   `json:"problem"`
	From    *float64 `json:"from"`
	To      *float64 `json:"to"`
	Why     string   `json:"why"`
}

// compareWithHistory returns the entries that would bring the history up to date, and the marks that moved.
func (g *Grading) compareWithHistory() (entries []resultsdb.Entry, moves []Move, err error) {
	if err := g.followRoster(); err != nil {
		return nil, nil, err
	}
	now := time.Now().UTC().Format(time.RFC3339)
	for _, s := range g.Class.Students {
		for i, mark := range s.Marks {
			entry := g.entry(s, i, mark)
			history, err := g.db.History(s.Key, entry.Problem)
			if err != nil {
				return nil, nil, err
			}
			entry.Why = "first graded"
			if len(history) > 0 {
				last := history[len(history)-1]
				if isSameState(last, entry) {
					continue
				}
				entry.Why = explain(last, entry)
				if !reflect.DeepEqual(last.Score, entry.Score) {
					moves = append(moves, Move{s.Name, s.ID, entry.Problem, last.Score, entry.Score, entry.Why})
				}
			}
			entry.Time = now
			entry.Judge = g.request.JudgeVersion
			entries = append(entries, entry)
		}
	}
	return entries, moves, nil
}

// isSameState compares two entries, apart from when, by which version and why they were made.
func isSameState(a, b resultsdb.Entry) bool {
	a.Time = b.Time
	a.Judge = b.Judge
	a.Why = b.Why
	return reflect.DeepEqual(a, b)
}

// followRoster moves each history that began under another key, as before there was a roster, to the student's
// present key.
func (g *Grading) followRoster() error {
	// A key that is in use stays with the student who has it.
	kept := map[string]bool{"": true}
	for _, s := range g.Class.Students {
		kept[s.Key] = true
	}
	for _, s := range g.Class.Students {
		for _, former := range []string{s.RowNumber, s.KeyWithoutRoster} {
			if kept[former] {
				continue
			}
			if err := g.db.Inherit(s.Key, former); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *Grading) entry(s *class.Student, i int, mark class.Mark) resultsdb.Entry {
	entry := resultsdb.Entry{
		Student: s.Key, Problem: g.Class.Problems[i].ID, Digest: mark.Digest, Verdict: string(mark.Verdict),
		Judged: mark.Judged, Score: mark.Score, Reasons: strings.Join(mark.Reasons, "; "),
	}
	if w := g.workOf(mark); w != nil {
		entry.Whole = w.Whole
		entry.Toolchain = w.Toolchain
	}
	return entry
}

func explain(before, after resultsdb.Entry) string {
	var causes []string
	switch {
	case after.Digest == "" && before.Digest != "":
		causes = append(causes, "the hand-in is gone")
	case after.Digest != before.Digest:
		causes = append(causes, "the hand-in changed")
	case before.Verdict == string(result.JE) && after.Verdict != before.Verdict:
		causes = append(causes, "the judge error is mended")
	case after.Whole != before.Whole:
		causes = append(causes, "the problem changed")
	case after.Toolchain != before.Toolchain || !reflect.DeepEqual(before.Judged, after.Judged):
		causes = append(causes, "it was judged again")
	}
	if before.Verdict != after.Verdict && before.Verdict != "" && after.Verdict != "" {
		causes = append(causes, before.Verdict+" became "+after.Verdict)
	}
	// Where there is no score to take a penalty from, the student may be as late as before.
	isMoot := after.Reasons == "" && len(causes) > 0 && (after.Judged == nil || *after.Judged == 0)
	if before.Reasons != after.Reasons && !isMoot {
		causes = append(causes, cmp.Or(after.Reasons, "no longer "+before.Reasons))
	}
	return cmp.Or(strings.Join(causes, "; "), "the adjustments changed")
}
