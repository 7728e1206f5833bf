// Package sqlite opens SQLite files, and brings their schemas up to date.
package sqlite

import (
	"database/sql"
	"fmt"
	"net/url"
	"path/filepath"
	"sync"

	_ "modernc.org/sqlite" // the driver
)

// Mode is how a file is used. In each, what was committed survives kill -9.
type Mode string

// The modes.
const (
	// Quick has one connection. A power cut may lose its last transactions.
	Quick Mode = "_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)"
	// Durable has one connection, and a commit returns only once it is on disk.
	Durable Mode = "_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)"
	// Reading has several connections, which never wait for a writer.
	Reading Mode = "_pragma=query_only(1)"
)

const readers = 8

// DB is an open file.
type DB struct {
	*sql.DB
	path string
	// statements has a *sql.Stmt for each query of All and First. They end with their connections.
	statements sync.Map
}

// Open opens a file, and makes it if need be.
func Open(path string, mode Mode) (*DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	const everyMode = "_pragma=busy_timeout(10000)&_pragma=foreign_keys(1)&"
	address := url.URL{Scheme: "file", Path: absolute, RawQuery: everyMode + string(mode)}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	if mode == Reading {
		db.SetMaxOpenConns(readers)
		db.SetMaxIdleConns(readers)
	}
	return &DB{DB: db, path: path}, nil
}

// Migrate runs those of the statements that lead from the file's schema version to the last.
func (db *DB) Migrate(migrations []string) error {
	return db.Transact(func(tx *sql.Tx) error {
		var version int
		if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
			return err
		}
		if version > len(migrations) || version < 0 {
			return fmt.Errorf("its schema is version %d, and this judge knows %d; use a newer judge",
				version, len(migrations))
		}
		for ; version < len(migrations); version++ {
			statements := fmt.Sprintf("%s; PRAGMA user_version = %d", migrations[version], version+1)
			if _, err := tx.Exec(statements); err != nil {
				return err
			}
		}
		return nil
	})
}

// Transact does some work whole, or not at all.
func (db *DB) Transact(work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return db.Named(err)
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // the first error is the cause
		return db.Named(err)
	}
	return db.Named(tx.Commit())
}

// Named puts the file's name before an error.
func (db *DB) Named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", db.path, err)
}
