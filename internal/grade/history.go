package grade

import (
	"cmp"
	"reflect"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/class/manual"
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

// compareWithHistory returns the entries that would bring the history up to date, and the marks that moved. If no
// marker is named, a change of a manual mark is credited to whoever the mark names.
func (g *Grading) compareWithHistory(marker string) (entries []history.Entry, moves []Move, err error) {
	histories, err := g.histories()
	if err != nil {
		return nil, nil, err
	}
	now := time.Now().UTC().Format(time.RFC3339)
	for _, s := range g.Class.Students {
		for i, mark := range s.Marks {
			entry := g.entry(s, i, mark)
			key := manual.Key{Student: s.Key, Problem: entry.Problem}
			entry.Why = history.First
			var last history.Entry
			if earlier := histories[key]; len(earlier) > 0 {
				last = earlier[len(earlier)-1]
				if last.Manual == "" && isFirstReleasesMark(last, g.policy.Manual.Marks[key], mark) {
					last.Manual = entry.Manual
				}
				if history.IsSameState(last, entry) {
					continue
				}
				entry.Why = history.Explain(last, entry)
				if !reflect.DeepEqual(last.Score, entry.Score) {
					moves = append(moves, Move{s.Name, s.ID, entry.Problem, last.Score, entry.Score, entry.Why})
				}
			}
			if entry.Manual != last.Manual {
				entry.By = cmp.Or(marker, markerSince(last, g.policy.Manual, key))
			}
			entry.Time = now
			entry.Judge = g.request.JudgeVersion
			entries = append(entries, entry)
		}
	}
	return entries, moves, nil
}

// histories returns the states of each mark, the oldest first.
func (g *Grading) histories() (map[manual.Key][]history.Entry, error) {
	entries, err := g.db.AllHistory()
	histories := map[manual.Key][]history.Entry{}
	for _, entry := range entries {
		key := manual.Key{Student: entry.Student, Problem: entry.Problem}
		histories[key] = append(histories[key], entry)
	}
	return histories, err
}

// manualVersions is the Manual of an entry: the version of the student's own mark, and of each shared one.
func manualVersions(marks manual.Set, key manual.Key) string {
	if marks.Marks[key].IsZero() {
		return ""
	}
	versions := []string{marks.Marks[key].Version()}
	for _, shared := range marks.SharedWith(key) {
		versions = append(versions, shared.Version())
	}
	return strings.Join(versions, " ")
}

// markerSince returns who signed the part of a student's manual marks that has changed since an entry.
func markerSince(last history.Entry, marks manual.Set, key manual.Key) string {
	if own := marks.Marks[key]; !strings.Contains(last.Manual, own.Version()) {
		return own.By
	}
	for _, shared := range marks.SharedWith(key) {
		if !strings.Contains(last.Manual, shared.Version()) {
			return shared.By
		}
	}
	return ""
}

// hadMark reports whether a manual mark was in force at an entry. Mark is the student's mark as it is now.
func hadMark(entry history.Entry, given manual.Mark, mark class.Mark) bool {
	if entry.Manual == "" {
		return isFirstReleasesMark(entry, given, mark)
	}
	return strings.HasPrefix(entry.Manual, given.Version())
}

// isFirstReleasesMark recognises a manual mark in an entry of the first release, which kept only its reason.
func isFirstReleasesMark(entry history.Entry, given manual.Mark, mark class.Mark) bool {
	plain := manual.Mark{Score: given.Score, Add: given.Add, Reason: given.Reason}
	if given.IsBlank() || given.Version() != plain.Version() || len(mark.Reasons) == 0 {
		return false
	}
	// The reason of an addition has its points, and that of a score does not.
	hasReason := strings.HasSuffix(entry.Reasons, mark.Reasons[len(mark.Reasons)-1])
	return hasReason && (given.Score == nil || reflect.DeepEqual(entry.Score, mark.Score))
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
	entry.Manual = manualVersions(g.policy.Manual, manual.Key{Student: s.Key, Problem: entry.Problem})
	if w := g.workOf(mark); w != nil {
		entry.Whole = w.Whole
		entry.Toolchain = w.Toolchain
	}
	return entry
}
