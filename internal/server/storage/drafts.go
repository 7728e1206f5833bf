package storage

import (
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

// DraftRoom is how many bytes all of a user's drafts may take.
const DraftRoom = 16 << 20

// ErrNoDraftRoom says that a draft would take its user past DraftRoom.
var ErrNoDraftRoom = errors.New("the user's drafts are too large")

// SaveDraft replaces a user's draft for a problem and a language, unless the one that is there is newer.
// Requests can overtake each other on their way.
func (r *DB) SaveDraft(d model.Draft) error {
	files, err := json.Marshal(d.Files)
	if err != nil {
		return err
	}
	return r.write(r.quick, func(tx *sql.Tx) error {
		const others = `SELECT coalesce(sum(octet_length(files)), 0) FROM drafts
			WHERE user = ? AND NOT (problem = ? AND language = ?)`
		var used int
		err := tx.QueryRow(others, d.User, d.Problem, d.Language).Scan(&used)
		if err != nil {
			return err
		}
		if used+len(files) > DraftRoom {
			return ErrNoDraftRoom
		}
		const save = `INSERT INTO drafts VALUES (?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET time = excluded.time, files = excluded.files WHERE excluded.time >= time`
		_, err = tx.Exec(save, d.User, d.Problem, d.Language, d.Time.UnixMilli(), string(files))
		return err
	})
}

// Drafts returns a user's drafts for a problem, the latest first.
func (r *DB) Drafts(user int64, problem string) ([]model.Draft, error) {
	scan := func(row sqlite.Row) (model.Draft, error) {
		d := model.Draft{User: user, Problem: problem}
		var milliseconds int64
		var files []byte
		if err := row.Scan(&d.Language, &milliseconds, &files); err != nil {
			return d, err
		}
		d.Time = time.UnixMilli(milliseconds)
		err := json.Unmarshal(files, &d.Files)
		return d, err
	}
	const query = "SELECT language, time, files FROM drafts WHERE user = ? AND problem = ? ORDER BY time DESC"
	return sqlite.All(r.reading, scan, query, user, problem)
}
