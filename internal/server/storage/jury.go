package storage

import (
	"database/sql"
	"errors"
	"time"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

const juryTables = `
CREATE TABLE clarifications (
	id          INTEGER PRIMARY KEY AUTOINCREMENT,
	event       TEXT NOT NULL,
	problem     TEXT NOT NULL, -- empty for the event in general
	asker       INTEGER REFERENCES users, -- NULL in an announcement
	asked       INTEGER NOT NULL,
	question    TEXT NOT NULL DEFAULT '',
	wording     TEXT NOT NULL DEFAULT '', -- the question as the jury published it
	answer      TEXT NOT NULL DEFAULT '', -- empty while the question waits
	answered_by INTEGER REFERENCES users,
	answered    INTEGER NOT NULL DEFAULT 0,
	public      INTEGER NOT NULL DEFAULT 0,
	version     INTEGER NOT NULL DEFAULT 0 -- one more with each answer
);
CREATE INDEX clarifications_by_asker ON clarifications (asker);
CREATE INDEX clarifications_by_audience ON clarifications (public);
CREATE INDEX clarifications_waiting ON clarifications (event) WHERE version = 0;
`

// mostWaiting is how many of one user's questions about an event may wait for an answer.
const mostWaiting = 10

// ErrAnswered says that someone else of the jury came first.
var ErrAnswered = errors.New("the question has another answer by now")

// Ask records a question's Event, Problem, Asker, Asked and Question, and sets its ID.
func (r *DB) Ask(c *model.Clarification) error {
	return r.write(r.durable, func(tx *sql.Tx) error {
		const insert = `INSERT INTO clarifications (event, problem, asker, asked, question) SELECT ?1, ?2, ?3, ?4, ?5
			WHERE (SELECT count(*) FROM clarifications WHERE event = ?1 AND asker = ?3 AND version = 0) < ?6
			RETURNING id`
		row := tx.QueryRow(insert, c.Event, c.Problem, c.Asker, c.Asked.UnixMilli(), c.Question, mostWaiting)
		err := row.Scan(&c.ID)
		if errors.Is(err, sql.ErrNoRows) {
			return refusef("you have %d questions that wait, so ask again once the jury has answered one", mostWaiting)
		}
		return err
	})
}

// Announce records an announcement's Event, Problem, Answer, AnsweredBy and Answered, and sets its ID.
func (r *DB) Announce(c *model.Clarification) error {
	return r.write(r.durable, func(tx *sql.Tx) error {
		const insert = `INSERT INTO clarifications
			(event, problem, answer, answered_by, asked, answered, public, version)
			VALUES (?1, ?2, ?3, ?4, ?5, ?5, 1, 1) RETURNING id`
		return tx.QueryRow(insert, c.Event, c.Problem, c.Answer, c.AnsweredBy, c.Answered.UnixMilli()).Scan(&c.ID)
	})
}

// Answer records or replaces an answer, with its Problem and Wording. Version is the one that its writer saw. If there
// has been another since, it returns ErrAnswered.
func (r *DB) Answer(c model.Clarification) error {
	return r.write(r.durable, func(tx *sql.Tx) error {
		const update = `UPDATE clarifications
			SET problem = ?, wording = ?, answer = ?, answered_by = ?, answered = ?, public = ?, version = version + 1
			WHERE id = ? AND version = ? RETURNING id`
		row := tx.QueryRow(update,
			c.Problem, c.Wording, c.Answer, c.AnsweredBy, c.Answered.UnixMilli(), c.IsPublic, c.ID, c.Version)
		err := row.Scan(new(int64))
		if errors.Is(err, sql.ErrNoRows) {
			return ErrAnswered
		}
		return err
	})
}

const (
	selectClarifications = `SELECT id, event, problem, coalesce(asker, 0), asked, question, wording,
		answer, coalesce(answered_by, 0), answered, public, version FROM clarifications `
	latestFirst = " ORDER BY max(asked, answered) DESC, id DESC"
)

func scanClarification(row sqlite.Row) (c model.Clarification, err error) {
	var asked, answered int64
	err = row.Scan(&c.ID, &c.Event, &c.Problem, &c.Asker, &asked, &c.Question, &c.Wording,
		&c.Answer, &c.AnsweredBy, &answered, &c.IsPublic, &c.Version)
	c.Asked = time.UnixMilli(asked)
	c.Answered = time.UnixMilli(answered)
	return c, err
}

// Clarification returns the one with an id.
func (r *DB) Clarification(id int64) (model.Clarification, error) {
	return first(r, scanClarification, selectClarifications+"WHERE id = ?", id)
}

// Clarifications returns all of them, the latest to be asked or answered first.
func (r *DB) Clarifications() ([]model.Clarification, error) {
	return sqlite.All(r.reading, scanClarification, selectClarifications+latestFirst)
}

// ClarificationsFor returns a user's own and the public ones, the latest to be asked or answered first.
func (r *DB) ClarificationsFor(user int64) ([]model.Clarification, error) {
	const query = selectClarifications + "WHERE public = 1 OR asker = ?" + latestFirst
	return sqlite.All(r.reading, scanClarification, query, user)
}

// EventsOfWaiting returns the event of each question that waits for an answer.
func (r *DB) EventsOfWaiting() ([]string, error) {
	return sqlite.All(r.reading, column[string], "SELECT event FROM clarifications WHERE version = 0")
}

// JuryRevision returns a number that grows with every question, answer and announcement.
func (r *DB) JuryRevision() (int64, error) {
	return first(r, column[int64], "SELECT coalesce(sum(1 + version), 0) FROM clarifications")
}
