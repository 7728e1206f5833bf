package grade

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// lockMarks waits until no other judge is changing the marks, the history or the files of an output folder.
func lockMarks(out string) (unlock func(), err error) {
	return lockFile(filepath.Join(out, ".marks.lock"))
}

// lockFile waits for the lock on a file, which is there only while someone holds it.
func lockFile(path string) (unlock func(), err error) {
	for {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			return nil, err
		}
		// A file system that has no locks is no reason to refuse the work.
		err = unix.Flock(int(file.Fd()), unix.LOCK_EX)
		if !errors.Is(err, unix.EINTR) && isStillAt(file, path) {
			return func() {
				_ = os.Remove(path) // one that stays does no harm
				_ = unix.Flock(int(file.Fd()), unix.LOCK_UN)
				_ = file.Close()
			}, nil
		}
		// The last holder has removed this file, so the lock on it keeps nobody out.
		if err := file.Close(); err != nil {
			return nil, err
		}
	}
}

func isStillAt(file *os.File, path string) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	present, err := os.Stat(path)
	return err == nil && os.SameFile(opened, present)
}
