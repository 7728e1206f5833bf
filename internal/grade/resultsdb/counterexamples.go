package resultsdb

import (
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/judge/judge/internal/engine/result"
)

// Counterexample returns the outcome of an earlier search on the same basis, which may be that none was found.
func (s *DB) Counterexample(problemID, digest, basis string) (found *result.Counterexample, known bool, err error) {
	const query = "SELECT found FROM searches WHERE problem = ? AND digest = ? AND basis = ?"
	var data []byte
	err = s.db.QueryRow(query, problemID, digest, basis).Scan(&data)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, false, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &found)
	}
	return found, true, s.db.Named(err)
}

// PutCounterexample records the outcome of a search in place of any earlier one.
func (s *DB) PutCounterexample(problemID, digest, basis string, found *result.Counterexample) error {
	data, err := json.Marshal(found)
	if err != nil {
		return s.db.Named(err)
	}
	_, err = s.db.Exec("INSERT OR REPLACE INTO searches VALUES (?, ?, ?, ?)", problemID, digest, basis, string(data))
	return s.db.Named(err)
}
