package cache

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/judge/judge/internal/util/files"
)

// Sandboxes may run as another user, so modes here do not follow the umask.
// The folders above stay private.
const openMode = 0o755

// MakeDir makes a folder that sandboxes can read, and the parents that it lacks.
func MakeDir(dir string) error {
	err := os.Mkdir(dir, openMode)
	if errors.Is(err, fs.ErrNotExist) {
		if err = MakeDir(filepath.Dir(dir)); err == nil {
			err = os.Mkdir(dir, openMode)
		}
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return os.Chmod(dir, openMode)
}

// WriteFile writes a file that sandboxes can read and execute. Others see it whole or not at all.
func WriteFile(path string, contents io.Reader) error {
	if err := MakeDir(filepath.Dir(path)); err != nil {
		return err
	}
	// A process forked meanwhile would hold the file open for writing, and then it cannot be executed.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	draft, err := files.NewDraft(path, "new-")
	if err != nil {
		return err
	}
	defer draft.Cleanup()
	_, err = io.Copy(draft, contents)
	if err := errors.Join(err, draft.Chmod(openMode), draft.Close()); err != nil {
		return err
	}
	return draft.Replace()
}

// CopyFile copies a file as WriteFile writes one. In a folder from Toolchain it also records the file's checksum.
func CopyFile(path string, from fs.FS, name string) error {
	home := toolchainAbove(path)
	if home == "" {
		return copyFile(path, from, name)
	}
	sum, err := checksum(from, name)
	if err != nil {
		return err
	}
	return addToToolchain(home, path, sum, func() error { return copyFile(path, from, name) })
}

func copyFile(path string, from fs.FS, name string) error {
	file, err := from.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return WriteFile(path, file)
}

// CopyTree copies the regular files of a file system into a folder.
func CopyTree(dir string, from fs.FS) error {
	return fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		return copyFile(filepath.Join(dir, name), from, name)
	})
}
