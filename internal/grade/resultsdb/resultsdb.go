// Package resultsdb is the results.db of "judge grade": each submission's result, and the history of each mark.
package resultsdb

import (
	"errors"

	"github.com/judge/judge/internal/util/sqlite"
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
`, `
CREATE TABLE test_lists (
	problem TEXT NOT NULL PRIMARY KEY,
	whole   TEXT NOT NULL, -- the problem's fingerprint before its tests were listed
	names   TEXT NOT NULL  -- JSON: a list for each suite
);
`, `
ALTER TABLE marks ADD COLUMN manual TEXT NOT NULL DEFAULT '';
ALTER TABLE marks ADD COLUMN marker TEXT NOT NULL DEFAULT '';
CREATE TABLE last_grading (
	id        INTEGER PRIMARY KEY CHECK (id = 1),
	serial    INTEGER NOT NULL, -- grows with each grading
	record    TEXT NOT NULL,    -- JSON: what was graded, and with which files
	published TEXT NOT NULL     -- stands for the marks.yaml that the folder's files were written from
);
`}

// DB is an open database. It is safe for concurrent use.
type DB struct{ db *sqlite.DB }

// Open opens a database, making or upgrading it as needed.
func Open(path string) (*DB, error) {
	// A power cut may lose the last results, which are then judged again.
	db, err := sqlite.Open(path, sqlite.Quick)
	if err != nil {
		return nil, err
	}
	if err := db.Migrate(migrations); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &DB{db}, nil
}

// Close closes the database.
func (s *DB) Close() error { return s.db.Named(s.db.Close()) }
