package grade

import (
	"reflect"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/history"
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
func (g *Grading) compareWithHistory() (entries []history.Entry, moves []Move, err error) {
	if err := g.followRoster(); err != nil {
		return nil, nil, err
	}
	now := time.Now().UTC().Format(time.RFC3339)
	for _, s := range g.Class.Students {
		for i, mark := range s.Marks {
			entry := g.entry(s, i, mark)
			earlier, err := g.db.History(s.Key, entry.Problem)
			if err != nil {
				return nil, nil, err
			}
			entry.Why = history.First
			if len(earlier) > 0 {
				last := earlier[len(earlier)-1]
				if history.IsSameState(last, entry) {
					continue
				}
				entry.Why = history.Explain(last, entry)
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

func (g *Grading) entry(s *class.Student, i int, mark class.Mark) history.Entry {
	entry := history.Entry{
		Student: s.Key, Problem: g.Class.Problems[i].ID, Digest: mark.Digest, Verdict: string(mark.Verdict),
		Judged: mark.Judged, Score: mark.Score, Reasons: strings.Join(mark.Reasons, "; "),
	}
	if w := g.workOf(mark); w != nil {
		entry.Whole = w.Whole
		entry.Toolchain = w.Toolchain
	}
	return entry
}
