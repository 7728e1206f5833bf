package storage

import (
	"database/sql"
	"errors"
	"time"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

const regradeTable = `
CREATE TABLE regrades (
	id          INTEGER PRIMARY KEY,
	event       TEXT NOT NULL,
	user        INTEGER NOT NULL REFERENCES users,
	problem     TEXT NOT NULL,
	time        INTEGER NOT NULL,
	text        TEXT NOT NULL,
	answer      TEXT NOT NULL DEFAULT '', -- empty while the request is open
	answered_by TEXT NOT NULL DEFAULT '',
	answered    INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX regrades_by_mark ON regrades (event, user, problem);
`

// AskRegrade records a request's User, Problem, Time and Text, unless one on the same mark is still open.
func (r *DB) AskRegrade(event string, request model.Regrade) error {
	return r.writeRevised(func(tx *sql.Tx) error {
		const insert = `INSERT INTO regrades (event, user, problem, time, text) SELECT ?1, ?2, ?3, ?4, ?5
			WHERE NOT EXISTS (SELECT 1 FROM regrades WHERE event = ?1 AND user = ?2 AND problem = ?3 AND answer = '')
			RETURNING id`
		row := tx.QueryRow(insert, event, request.User, request.Problem, request.Time.UnixMilli(), request.Text)
		err := row.Scan(new(int64))
		if errors.Is(err, sql.ErrNoRows) {
			return refusef("your earlier request on this mark has no answer yet")
		}
		return err
	})
}

// AnswerRegrade records the Answer, AnsweredBy and Answered of the request with an ID, unless it has an answer.
func (r *DB) AnswerRegrade(request model.Regrade) error {
	return r.writeRevised(func(tx *sql.Tx) error {
		const update = `UPDATE regrades SET answer = ?, answered_by = ?, answered = ?
			WHERE id = ? AND answer = '' RETURNING id`
		row := tx.QueryRow(update, request.Answer, request.AnsweredBy, request.Answered.UnixMilli(), request.ID)
		err := row.Scan(new(int64))
		if errors.Is(err, sql.ErrNoRows) {
			return refusef("another marker has just answered this request, so your answer was not sent")
		}
		return err
	})
}

// Regrades returns the requests of an event, the oldest first. A user of 0 stands for all.
func (r *DB) Regrades(event string, user int64) ([]model.Regrade, error) {
	scan := func(row sqlite.Row) (g model.Regrade, err error) {
		var asked, answered int64
		err = row.Scan(&g.ID, &g.User, &g.Problem, &asked, &g.Text, &g.Answer, &g.AnsweredBy, &answered)
		g.Time = time.UnixMilli(asked)
		g.Answered = time.UnixMilli(answered)
		return g, err
	}
	const query = `SELECT id, user, problem, time, text, answer, answered_by, answered FROM regrades
		WHERE event = ?1 AND ?2 IN (0, user) ORDER BY id`
	return sqlite.All(r.reading, scan, query, event, user)
}
