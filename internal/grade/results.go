package grade

import (
	"encoding/json"
	"io"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/engine/result"
)

type studentRecord struct {
	Student            string       `json:"student"`
	ID                 string       `json:"id"`
	Feedback           string       `json:"feedback"`
	Total              *float64     `json:"total"`
	TotalBeforePenalty *float64     `json:"total_before_penalty"`
	Notes              []string     `json:"notes"`
	Marks              []markRecord `json:"marks"`
}

type markRecord struct {
	Problem string          `json:"problem"`
	Score   *float64        `json:"score"`
	Reasons []string        `json:"reasons,omitempty"`
	Result  *result.Result  `json:"result"`
	History []history.Entry `json:"history"`
}

type markKey struct{ student, problem string }

// writeResults writes results.json, with a line for each student, so that it is never all in memory.
// Unsaved are the entries that the history does not have yet.
func (g *Grading) writeResults(w io.Writer, unsaved []history.Entry) error {
	latest := map[markKey]history.Entry{}
	for _, entry := range unsaved {
		latest[markKey{entry.Student, entry.Problem}] = entry
	}
	if _, err := io.WriteString(w, `{"students": [`); err != nil {
		return err
	}
	separator := "\n"
	for _, s := range g.Class.Students {
		record, err := g.record(s, latest)
		if err != nil {
			return err
		}
		line, err := json.Marshal(record)
		if err != nil {
			return err
		}
		if _, err := w.Write(append([]byte(separator), line...)); err != nil {
			return err
		}
		separator = ",\n"
	}
	_, err := io.WriteString(w, "\n]}\n")
	return err
}

func (g *Grading) record(s *class.Student, latest map[markKey]history.Entry) (studentRecord, error) {
	record := studentRecord{
		Student:            s.Name,
		ID:                 s.ID,
		Feedback:           feedbackFile(s),
		Total:              s.Total,
		TotalBeforePenalty: s.TotalBeforePenalty,
		Notes:              append([]string{}, s.Notes...), // never null
	}
	for i, mark := range s.Marks {
		problemID := g.Class.Problems[i].ID
		entries, err := g.db.History(s.Key, problemID)
		if err != nil {
			return record, err
		}
		if entry, changed := latest[markKey{s.Key, problemID}]; changed {
			entries = append(entries, entry)
		}
		m := markRecord{Problem: problemID, Score: mark.Score, Reasons: mark.Reasons, History: entries}
		if mark.Submission != nil {
			if m.Result, err = g.load(mark); err != nil {
				return record, err
			}
		}
		record.Marks = append(record.Marks, m)
	}
	return record, nil
}
