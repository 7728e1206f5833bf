package storage

import (
	"database/sql"
	"time"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

// A reveal belongs to one ending of its event. So a contest that is lengthened, or held again, is frozen anew.
const revealTables = `
CREATE TABLE reveal_steps (
	event   TEXT NOT NULL,
	closes  INTEGER NOT NULL,
	step    INTEGER NOT NULL, -- counts from 0
	user    INTEGER NOT NULL, -- 0 in the last step, which reveals all that is left
	problem TEXT NOT NULL,
	PRIMARY KEY (event, closes, step)
);
`

// Reveal returns how far the scoreboard has been revealed, of an event that closed at some time.
func (r *DB) Reveal(event string, closes time.Time) (reveal model.Reveal, err error) {
	scan := func(row sqlite.Row) (cell model.BoardCell, err error) {
		err = row.Scan(&cell.User, &cell.Problem)
		return cell, err
	}
	const query = "SELECT user, problem FROM reveal_steps WHERE event = ? AND closes = ? ORDER BY step"
	steps, err := sqlite.All(r.reading, scan, query, event, closes.UnixMilli())
	for _, cell := range steps {
		if cell == (model.BoardCell{}) {
			reveal.IsDone = true
		} else {
			reveal.Shown = append(reveal.Shown, cell)
		}
	}
	return reveal, err
}

// RevealCell stores a step of a reveal, unless the step with that number has been taken already.
func (r *DB) RevealCell(event string, closes time.Time, step int, cell model.BoardCell) error {
	return r.writeRevised(func(tx *sql.Tx) error {
		_, err := tx.Exec("INSERT OR IGNORE INTO reveal_steps VALUES (?, ?, ?, ?, ?)",
			event, closes.UnixMilli(), step, cell.User, cell.Problem)
		return err
	})
}

// EndReveal reveals all that is left.
func (r *DB) EndReveal(event string, closes time.Time) error {
	return r.writeRevised(func(tx *sql.Tx) error {
		const insert = `INSERT INTO reveal_steps
			SELECT ?1, ?2, count(*), 0, '' FROM reveal_steps WHERE event = ?1 AND closes = ?2`
		_, err := tx.Exec(insert, event, closes.UnixMilli())
		return err
	})
}
