package resultsdb

import (
	"database/sql"
	"errors"
)

// Entry is one state in the history of a mark.
type Entry struct {
	Student string `json:"-"`
	Problem string `json:"-"`
	Time    string `json:"time"`
	// Digest is the submission's, and Whole the problem's fingerprint.
	Digest    string   `json:"digest"`
	Whole     string   `json:"-"`
	Verdict   string   `json:"verdict"`
	Judged    *float64 `json:"judged"`
	Score     *float64 `json:"score"`
	Reasons   string   `json:"reasons,omitempty"`
	Toolchain string   `json:"toolchain,omitempty"`
	Judge     string   `json:"judge"`
	// Why says what changed since the entry before.
	Why string `json:"why"`
}

const entryColumns = "student, problem, time, digest, whole, verdict, judged, score, reasons, toolchain, judge, why"

func (e *Entry) fields() []any {
	return []any{&e.Student, &e.Problem, &e.Time, &e.Digest, &e.Whole, &e.Verdict, &e.Judged, &e.Score, &e.Reasons, &e.Toolchain, &e.Judge, &e.Why}
}

// History returns the states of a mark, the oldest first.
func (s *DB) History(student, problemID string) (entries []Entry, err error) {
	rows, err := s.db.Query("SELECT "+entryColumns+" FROM marks WHERE student = ? AND problem = ? ORDER BY id", student, problemID)
	if err != nil {
		return nil, s.db.Named(err)
	}
	for err == nil && rows.Next() {
		var e Entry
		err = rows.Scan(e.fields()...)
		entries = append(entries, e)
	}
	return entries, s.db.Named(errors.Join(err, rows.Err(), rows.Close()))
}

// Inherit gives a student who has no history the one that is kept under another key.
func (s *DB) Inherit(student, former string) error {
	_, err := s.db.Exec("UPDATE marks SET student = ?1 WHERE student = ?2 AND NOT EXISTS (SELECT 1 FROM marks WHERE student = ?1)", student, former)
	return s.db.Named(err)
}

// Append adds entries to the history, all or none.
func (s *DB) Append(entries []Entry) error {
	return s.db.Transact(func(tx *sql.Tx) error {
		for _, e := range entries {
			if _, err := tx.Exec("INSERT INTO marks ("+entryColumns+") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", e.fields()...); err != nil {
				return err
			}
		}
		return nil
	})
}
