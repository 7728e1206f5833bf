package catalog

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/util/files"
)

// The errors of writing an event's file.
var (
	ErrChanged  = errors.New("someone else has changed the file")
	ErrReadOnly = errors.New("the file is read-only")
)

// NewAssignment returns a file for the data folder, which is not written yet.
func (c *Current) NewAssignment(id string) (contest.File, error) {
	return contest.NewAssignment(c.dataDir, id)
}

// Check returns the events as they would be if a file were written, or the fault that they would have.
func (c *Current) Check(file contest.File) ([]*contest.Event, error) {
	return contest.LoadWith([]string{c.course.Dir, c.dataDir}, c.Get().Problems, &file)
}

// Write replaces the contents of an event's file, if it still has the old ones. Nil stands for no file, in both.
// It does not reload.
func (c *Current) Write(path string, old, data []byte) error {
	c.loading.Lock()
	defer c.loading.Unlock()
	current, err := os.ReadFile(path)
	exists := !errors.Is(err, fs.ErrNotExist)
	switch {
	case err != nil && exists:
	case exists != (old != nil) || !bytes.Equal(current, old):
		return ErrChanged
	case IsReadOnly(path):
		return ErrReadOnly
	case data == nil:
		err = os.Remove(path)
	default:
		err = replaceOrCreate(path, data)
	}
	if isRefusal(err) {
		return ErrReadOnly
	}
	return err
}

func replaceOrCreate(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return files.Replace(path, data)
}

// IsReadOnly reports whether a file cannot be replaced, or is marked so. One that is marked is left alone even by a
// server that has the right to replace it.
func IsReadOnly(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return false
	}
	info, err := os.Stat(target)
	if err != nil {
		return false
	}
	return info.Mode()&0o222 == 0 ||
		isRefusal(unix.Access(target, unix.W_OK)) || isRefusal(unix.Access(filepath.Dir(target), unix.W_OK))
}

func isRefusal(err error) bool { return errors.Is(err, fs.ErrPermission) || errors.Is(err, unix.EROFS) }
