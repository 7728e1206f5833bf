package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/util/sqlite"
)

// existing neither makes a file nor changes how it is kept.
const existing sqlite.Mode = "mode=rw"

// Present refuses a folder that has no record.
func Present(dir string) error {
	_, err := os.Stat(filepath.Join(dir, File))
	if errors.Is(err, fs.ErrNotExist) {
		return refusef("%s has no %s, so it is not a data folder", dir, File)
	}
	return err
}

// Backup copies the record in a folder, as it is at one moment, to a new file. A server may be writing to it.
// The file appears whole and checked, or not at all.
func Backup(dir, target string) error {
	if err := Present(dir); err != nil {
		return err
	}
	taken := refusef("%s is there already, and a backup never overwrites", target)
	if _, err := os.Lstat(target); err == nil {
		return taken
	} else if slices.Contains([]string{File + "-wal", File + "-shm", File + "-journal"}, filepath.Base(target)) {
		return refusef("%s: SQLite keeps that name for itself", target)
	}
	folder, err := filepath.Abs(filepath.Dir(target))
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(folder, ".judge-backup-*")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return refusef("%s: %v", target, cause.Err)
	} else if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if err := snapshot(filepath.Join(dir, File), draft.Name()); err != nil {
		return err
	}
	if err := errors.Join(checkIntegrity(draft.Name()), draft.Sync()); err != nil {
		return err
	}
	if err := publish(draft.Name(), target); errors.Is(err, fs.ErrExist) {
		return taken
	} else if err != nil {
		return err
	}
	if parent, err := os.Open(folder); err == nil {
		_ = parent.Sync() // not every file system can
		parent.Close()
	}
	return nil
}

func snapshot(source, target string) error {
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

// publish gives a file a name that nothing has. Where there are no links, as on a USB stick, it claims the name first.
func publish(draft, target string) error {
	if err := os.Link(draft, target); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	claim, err := os.OpenFile(target, os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	claim.Close()
	if err := os.Rename(draft, target); err != nil {
		return errors.Join(err, os.Remove(target))
	}
	return nil
}
