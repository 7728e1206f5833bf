package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/util/files"
	"github.com/judge/judge/internal/util/sqlite"
)

// existing opens a database without creating it or changing its journal mode.
const existing sqlite.Mode = "mode=rw"

// Present refuses a folder that has no database.
func Present(dir string) error {
	_, err := os.Stat(filepath.Join(dir, File))
	if errors.Is(err, fs.ErrNotExist) {
		return refusef("%s has no %s, so it is not a data folder", dir, File)
	}
	return err
}

// Backup copies the database in a folder, as it is at one moment, to a new file. A server may be writing to it.
// The file appears whole and checked, or not at all.
func Backup(dir, target string) error {
	if err := Present(dir); err != nil {
		return err
	}
	taken := refusef("%s is there already, and a backup never overwrites", target)
	if _, err := os.Lstat(target); err == nil {
		return taken
	}
	if slices.Contains([]string{File + "-wal", File + "-shm", File + "-journal"}, filepath.Base(target)) {
		return refusef("%s: SQLite keeps that name for itself", target)
	}
	folder, err := filepath.Abs(filepath.Dir(target))
	if err != nil {
		return err
	}
	draft, err := files.NewDraft(target, "judge-backup-")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return refusef("%s: %v", target, cause.Err)
	}
	if err != nil {
		return err
	}
	defer draft.Cleanup()
	// SQLite would take a relative name that starts with "file:" for a URI.
	draftPath := filepath.Join(folder, filepath.Base(draft.Name()))
	if err := copyDatabase(filepath.Join(dir, File), draftPath); err != nil {
		return err
	}
	if err := checkIntegrity(draftPath); err != nil {
		return err
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return err
	}
	err = draft.Create()
	if errors.Is(err, fs.ErrExist) {
		return taken
	}
	if err != nil {
		return err
	}
	if parent, err := os.Open(folder); err == nil {
		_ = parent.Sync() // not every file system can
		parent.Close()
	}
	return nil
}

func copyDatabase(source, target string) error {
	db, err := sqlite.Open(source, existing)
	if err != nil {
		return err
	}
	_, err = db.Exec("VACUUM INTO ?", target)
	return db.Named(errors.Join(err, db.Close()))
}

func checkIntegrity(path string) error {
	db, err := sqlite.Open(path, sqlite.Reading)
	if err != nil {
		return err
	}
	var finding string
	if err = db.QueryRow("PRAGMA integrity_check(1)").Scan(&finding); err == nil && finding != "ok" {
		err = fmt.Errorf("the copy is damaged: %s", finding)
	}
	return db.Named(errors.Join(err, db.Close()))
}
