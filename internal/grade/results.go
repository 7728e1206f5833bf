package grade

import (
	"encoding/json"
	"io"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/grade/resultsdb"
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
	Problem string            `json:"problem"`
	Score   *float64          `json:"score"`
	Reasons []string          `json:"reasons,omitempty"`
	Result  *result.Result    `json:"result"`
	History []resultsdb.Entry `json:"history"`
}

// FeedbackFile returns where a student's page is, within the output folder.
func FeedbackFile(s *class.Student) string { return "feedback/" + s.Key + ".html" }

// WriteResults writes results.json, with a line for each student, so that it is never all in memory.
// Unsaved are the entries that the history does not have yet.
func (g *Grader) WriteResults(w io.Writer, unsaved []resultsdb.Entry) error {
	latest := map[[2]string][]resultsdb.Entry{}
	for _, entry := range unsaved {
		latest[[2]string{entry.Student, entry.Problem}] = []resultsdb.Entry{entry}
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

func (g *Grader) record(s *class.Student, latest map[[2]string][]resultsdb.Entry) (record studentRecord, err error) {
	record = studentRecord{s.Name, s.ID, FeedbackFile(s), s.Total, s.TotalBeforePenalty, append([]string{}, s.Notes...), nil}
	for i, mark := range s.Marks {
		m := markRecord{Problem: g.Class.Problems[i].ID, Score: mark.Score, Reasons: mark.Reasons}
		if m.History, err = g.Store.History(s.Key, m.Problem); err == nil && mark.Submission != nil {
			m.Result, err = g.load(mark)
		}
		if err != nil {
			return record, err
		}
		m.History = append(m.History, latest[[2]string{s.Key, m.Problem}]...)
		record.Marks = append(record.Marks, m)
	}
	return record, nil
}
