package resultsdb

import (
	"database/sql"
	"encoding/json"
	"errors"
)

// TestNames returns the names of the tests that a problem last had under a fingerprint, or nil.
func (s *DB) TestNames(problemID, whole string) (names [][]string, err error) {
	var data []byte
	err = s.db.QueryRow("SELECT names FROM test_lists WHERE problem = ? AND whole = ?", problemID, whole).Scan(&data)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &names)
	}
	return names, s.db.Named(err)
}

// PutTestNames records the names of a problem's tests in place of any earlier ones.
func (s *DB) PutTestNames(problemID, whole string, names [][]string) error {
	data, err := json.Marshal(names)
	if err != nil {
		return s.db.Named(err)
	}
	_, err = s.db.Exec("INSERT OR REPLACE INTO test_lists VALUES (?, ?, ?)", problemID, whole, string(data))
	return s.db.Named(err)
}
