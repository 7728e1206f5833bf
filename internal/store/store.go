// Package store keeps results and the history of marks in SQLite.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"

	_ "modernc.org/sqlite" // the driver
)

// migrations has the statements that lead from each schema version to the next.
// A released one is never changed.
var migrations = []string{`
CREATE TABLE results (
	problem     TEXT NOT NULL,
	digest      TEXT NOT NULL, -- of the submission
	setup       TEXT NOT NULL, -- the problem's fingerprints when it was judged
	whole       TEXT NOT NULL,
	verdict     TEXT NOT NULL,
	score       REAL,
	toolchain   TEXT NOT NULL,
	cases       TEXT NOT NULL, -- JSON: each case's fingerprint
	result      TEXT NOT NULL, -- JSON
	PRIMARY KEY (problem, digest)
);
CREATE TABLE searches (
	problem TEXT NOT NULL,
	digest  TEXT NOT NULL,
	basis   TEXT NOT NULL, -- the problem with its bounds and references, and the toolchain
	found   TEXT NOT NULL, -- JSON: the counterexample, or null
	PRIMARY KEY (problem, digest)
);
CREATE TABLE marks (
	id        INTEGER PRIMARY KEY,
	student   TEXT NOT NULL,
	problem   TEXT NOT NULL,
	time      TEXT NOT NULL,
	digest    TEXT NOT NULL,
	whole     TEXT NOT NULL,
	verdict   TEXT NOT NULL,
	judged    REAL,
	score     REAL,
	reasons   TEXT NOT NULL,
	toolchain TEXT NOT NULL,
	judge     TEXT NOT NULL,
	why       TEXT NOT NULL
);
CREATE INDEX marks_by_student ON marks (student, problem, id);
`}

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db   *sql.DB
	path string
}

// Open opens a database, making or upgrading it as needed.
func Open(path string) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// The log survives kill -9 whole. A power cut may lose its last results, which are then judged again.
	address := url.URL{Scheme: "file", Path: absolute, RawQuery: "_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)"}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	s := &Store{db, path}
	if err := s.inTransaction(migrate); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

func migrate(tx *sql.Tx) error {
	var version int
	if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	} else if version > len(migrations) || version < 0 {
		return fmt.Errorf("its schema is version %d, and this judge knows %d; use a newer judge", version, len(migrations))
	}
	for ; version < len(migrations); version++ {
		if _, err := tx.Exec(fmt.Sprintf("%s; PRAGMA user_version = %d", migrations[version], version+1)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) inTransaction(work func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return s.named(err)
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // the first error is the cause
		return s.named(err)
	}
	return s.named(tx.Commit())
}

func (s *Store) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.path, err)
}

// Close closes the database.
func (s *Store) Close() error { return s.named(s.db.Close()) }
