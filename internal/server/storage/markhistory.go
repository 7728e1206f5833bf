package storage

import (
	"database/sql"
	"encoding/json"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/sqlite"
)

const markHistoryTable = `
CREATE TABLE mark_history (
	id         INTEGER PRIMARY KEY,
	event      TEXT NOT NULL,
	user       INTEGER NOT NULL REFERENCES users,
	problem    TEXT NOT NULL,
	entry      TEXT NOT NULL, -- JSON, as in results.json
	latest     INTEGER NOT NULL, -- the user's latest submission to the problem
	rejudges   INTEGER NOT NULL,
	moved_from INTEGER NOT NULL -- the entry before, after a rejudge or a change of the rules, and else 0
);
CREATE INDEX mark_history_by_mark ON mark_history (event, user, problem, id);
CREATE INDEX mark_history_moves ON mark_history (event, id) WHERE moved_from != 0;
`

const selectMarkStates = "SELECT id, user, problem, entry, latest, rejudges, moved_from FROM mark_history "

func scanMarkState(row sqlite.Row) (s model.MarkState, err error) {
	var entry []byte
	err = row.Scan(&s.ID, &s.User, &s.MarkKey.Problem, &entry, &s.Latest, &s.Rejudges, &s.MovedFrom)
	if err == nil {
		err = json.Unmarshal(entry, &s.Entry)
	}
	return s, err
}

// MarkHistory returns the states of one mark, the oldest first.
func (r *DB) MarkHistory(event string, key model.MarkKey) ([]model.MarkState, error) {
	const query = selectMarkStates + "WHERE event = ? AND user = ? AND problem = ? ORDER BY id"
	return sqlite.All(r.reading, scanMarkState, query, event, key.User, key.Problem)
}

// LatestMarkStates returns the last entry of each of an event's marks.
func (r *DB) LatestMarkStates(event string) ([]model.MarkState, error) {
	const query = selectMarkStates +
		"WHERE id IN (SELECT max(id) FROM mark_history WHERE event = ? GROUP BY user, problem)"
	return sqlite.All(r.reading, scanMarkState, query, event)
}

// MovedMarkStates returns an event's entries that are moves, and those that they moved from, the latest first.
func (r *DB) MovedMarkStates(event string) ([]model.MarkState, error) {
	const moves = "FROM mark_history WHERE event = ?1 AND moved_from != 0"
	const query = selectMarkStates + "WHERE id IN (SELECT id " + moves + " UNION SELECT moved_from " + moves + ")" +
		"ORDER BY id DESC"
	return sqlite.All(r.reading, scanMarkState, query, event)
}

// SaveMarkStates adds the states that have no ID and gives them one. It replaces the others.
func (r *DB) SaveMarkStates(event string, states []*model.MarkState) error {
	if len(states) == 0 {
		return nil
	}
	return r.write(r.quick, func(tx *sql.Tx) error { return saveMarkStates(tx, event, states) })
}

func saveMarkStates(tx *sql.Tx, event string, states []*model.MarkState) error {
	save, err := tx.Prepare("REPLACE INTO mark_history VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?) RETURNING id")
	if err != nil {
		return err
	}
	defer save.Close()
	for _, s := range states {
		entry, _ := json.Marshal(s.Entry) // it holds only text and numbers
		row := save.QueryRow(s.ID, event, s.User, s.MarkKey.Problem, string(entry), s.Latest, s.Rejudges, s.MovedFrom)
		if err := row.Scan(&s.ID); err != nil {
			return err
		}
	}
	return nil
}
