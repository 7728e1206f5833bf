// Package storage is the web judge's SQLite database: its users, and their
// submissions with the results. Several processes may have it open at once.
package storage

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/judge/judge/internal/util/sqlite"
)

// File is the database's name in the data folder.
const File = "judge.db"

// ErrNotFound says that there is no such user or submission.
var ErrNotFound = errors.New("not found")

// Refusal is a request that the database does not allow, in words for whoever made it.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func refusef(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// DB is an open database. It is safe for concurrent use.
type DB struct {
	// A write that a user is told has succeeded goes through durable, which waits for the disk.
	// A write that judging again would repeat goes through quick.
	durable, quick, reading *sqlite.DB
	// writing spares the two writers from polling for each other's lock.
	writing  sync.Mutex
	watchers watchers
	// scorings has a Scoring for each problem that Rescore was called for.
	scorings  sync.Map
	summaries summaries
}

// Open opens the database in a folder. It makes both if need be, for their owner alone.
func Open(dir string) (r *DB, err error) {
	path := filepath.Join(dir, File)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	// Closing a file drops this process's locks on it, so one that is there is not touched.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	}
	r = &DB{}
	var errs [3]error
	r.durable, errs[0] = sqlite.Open(path, sqlite.Durable)
	r.quick, errs[1] = sqlite.Open(path, sqlite.Quick)
	r.reading, errs[2] = sqlite.Open(path, sqlite.Reading)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	if err := r.durable.Migrate(migrations); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Close closes the database.
func (r *DB) Close() error {
	return r.durable.Named(errors.Join(r.reading.Close(), r.quick.Close(), r.durable.Close()))
}

// Check reports whether the database can be read.
func (r *DB) Check() error {
	return r.reading.Named(r.reading.QueryRow("SELECT count(*) FROM (SELECT 1 FROM users LIMIT 1)").Scan(new(int)))
}

// write does some work in a transaction. A Refusal comes back as it is.
func (r *DB) write(db *sqlite.DB, work func(*sql.Tx) error) error {
	r.writing.Lock()
	defer r.writing.Unlock()
	err := db.Transact(work)
	if refusal, ok := errors.AsType[Refusal](err); ok {
		return refusal
	}
	return err
}

// first returns the first row of a query, or ErrNotFound.
func first[T any](r *DB, scan func(sqlite.Row) (T, error), query string, args ...any) (T, error) {
	item, err := sqlite.First(r.reading, scan, query, args...)
	if errors.Is(err, sql.ErrNoRows) {
		return item, ErrNotFound
	}
	return item, err
}

func column[T any](row sqlite.Row) (v T, err error) {
	err = row.Scan(&v)
	return v, err
}
