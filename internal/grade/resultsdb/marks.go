package resultsdb

import (
	"database/sql"

	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/util/sqlite"
)

const entryColumns = "student, problem, time, digest, whole, verdict, judged, score, reasons, toolchain, judge, why, " +
	"manual, marker"

func fields(e *history.Entry) []any {
	return []any{
		&e.Student, &e.Problem, &e.Time, &e.Digest, &e.Whole, &e.Verdict,
		&e.Judged, &e.Score, &e.Reasons, &e.Toolchain, &e.Judge, &e.Why, &e.Manual, &e.By,
	}
}

// History returns the states of a mark, the oldest first.
func (s *DB) History(student, problemID string) ([]history.Entry, error) {
	const query = "SELECT " + entryColumns + " FROM marks WHERE student = ? AND problem = ? ORDER BY id"
	return sqlite.All(s.db, scanEntry, query, student, problemID)
}

// AllHistory returns the states of every mark, the oldest first.
func (s *DB) AllHistory() ([]history.Entry, error) {
	return sqlite.All(s.db, scanEntry, "SELECT "+entryColumns+" FROM marks ORDER BY id")
}

func scanEntry(row sqlite.Row) (history.Entry, error) {
	var e history.Entry
	err := row.Scan(fields(&e)...)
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
func (s *DB) Append(entries []history.Entry) error {
	const statement = "INSERT INTO marks (" + entryColumns + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
	return s.db.Transact(func(tx *sql.Tx) error {
		for _, e := range entries {
			if _, err := tx.Exec(statement, fields(&e)...); err != nil {
				return err
			}
		}
		return nil
	})
}
