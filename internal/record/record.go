// Package record is the web judge's one record, in SQLite: its users, and their
// submissions with the results. Several processes may have it open at once.
package record

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/judge/judge/internal/database"
)

// File is the database's name in the data folder.
const File = "judge.db"

// ErrNotFound says that there is no such user or submission.
var ErrNotFound = errors.New("not found")

// Refusal is a request that the record does not allow, in words for whoever made it.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func refusef(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// Record is an open record. It is safe for concurrent use.
type Record struct {
	// What a person was told goes through durable. What judging again would bring back goes through quick.
	durable, quick, reading *database.DB
	// writing spares the two writers from polling for each other's lock.
	writing  sync.Mutex
	watchers watchers
}

// Open opens the record in a folder. It makes both if need be, for their owner alone.
func Open(dir string) (r *Record, err error) {
	path := filepath.Join(dir, File)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	// Closing a file drops this process's locks on it, so one that is there is not touched.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	}
	r = &Record{}
	var errs [3]error
	r.durable, errs[0] = database.Open(path, database.Durable)
	r.quick, errs[1] = database.Open(path, database.Quick)
	r.reading, errs[2] = database.Open(path, database.Reading)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	if err := r.durable.Migrate(migrations); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Close closes the record.
func (r *Record) Close() error {
	return r.durable.Named(errors.Join(r.reading.Close(), r.quick.Close(), r.durable.Close()))
}

// Check reports whether the record can be read.
func (r *Record) Check() error {
	return r.reading.Named(r.reading.QueryRow("SELECT count(*) FROM (SELECT 1 FROM users LIMIT 1)").Scan(new(int)))
}

// write does some work in a transaction. A Refusal comes back as it is.
func (r *Record) write(db *database.DB, work func(*sql.Tx) error) error {
	r.writing.Lock()
	defer r.writing.Unlock()
	err := db.Transact(work)
	if refusal, ok := errors.AsType[Refusal](err); ok {
		return refusal
	}
	return err
}

// first returns the first row of a query, or ErrNotFound.
func first[T any](r *Record, scan func(database.Row) (T, error), query string, args ...any) (T, error) {
	item, err := scan(r.reading.QueryRow(query, args...))
	if errors.Is(err, sql.ErrNoRows) {
		return item, ErrNotFound
	}
	return item, r.reading.Named(err)
}

func column[T any](row database.Row) (v T, err error) {
	err = row.Scan(&v)
	return v, err
}
