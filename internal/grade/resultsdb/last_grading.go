package resultsdb

import (
	"database/sql"
	"encoding/json"
	"errors"
)

// Status tells which grading the folder has, and whether its files are up to date.
type Status struct {
	// Serial grows with each grading. It is 0 if none has been recorded.
	Serial int
	// Published stands for the marks that the folder's files were written from.
	Published string
}

// Status returns the zero Status if no grading has been recorded.
func (s *DB) Status() (status Status, err error) {
	err = s.db.QueryRow("SELECT serial, published FROM last_grading").Scan(&status.Serial, &status.Published)
	if errors.Is(err, sql.ErrNoRows) {
		return status, nil
	}
	return status, s.db.Named(err)
}

// LastGrading decodes what PutGrading was last given into record.
func (s *DB) LastGrading(record any) error {
	var data []byte
	err := s.db.QueryRow("SELECT record FROM last_grading").Scan(&data)
	if err == nil {
		err = json.Unmarshal(data, record)
	}
	return s.db.Named(err)
}

// PutGrading keeps the record of a grading as JSON, in place of the one before.
func (s *DB) PutGrading(record any, published string) error {
	data, err := json.Marshal(record)
	if err != nil {
		return s.db.Named(err)
	}
	const statement = `INSERT INTO last_grading VALUES (1, 1, ?1, ?2)
		ON CONFLICT (id) DO UPDATE SET serial = serial + 1, record = ?1, published = ?2`
	_, err = s.db.Exec(statement, string(data), published)
	return s.db.Named(err)
}

// SetPublished records which marks the folder's files have now.
func (s *DB) SetPublished(published string) error {
	_, err := s.db.Exec("UPDATE last_grading SET published = ?", published)
	return s.db.Named(err)
}
