package resultsdb

import (
	"database/sql"

	"github.com/judge/judge/internal/util/sqlite"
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
	return []any{
		&e.Student, &e.Problem, &e.Time, &e.Digest, &e.Whole, &e.Verdict,
		&e.Judged, &e.Score, &e.Reasons, &e.Toolchain, &e.Judge, &e.Why,
	}
}

// History returns the states of a mark, the oldest first.
func (s *DB) History(student, problemID string) ([]Entry, error) {
	const query = "SELECT " + entryColumns + " FROM marks WHERE student = ? AND problem = ? ORDER BY id"
	return sqlite.All(s.db, scanEntry, query, student, problemID)
}

func scanEntry(row sqlite.Row) (Entry, error) {
	var e Entry
	err := row.Scan(e.fields()...)
	return e, err
}

// Inherit gives a student who has no history the one that is kept under another key.
func (s *DB) Inherit(student, former string) error {
	const statement = `UPDATE marks SET student = ?1
		WHERE student = ?2 AND NOT EXISTS (SELECT 1 FROM marks WHERE student = ?1)`
	_, err := s.db.Exec(statement, student, former)
	return s.db.Named(err)
}

// Append adds entries to the history, all or none.
func (s *DB) Append(entries []Entry) error {
	const statement = "INSERT INTO marks (" + entryColumns + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
	return s.db.Transact(func(tx *sql.Tx) error {
		for _, e := range entries {
			if _, err := tx.Exec(statement, e.fields()...); err != nil {
				return err
			}
		}
		return nil
	})
}
