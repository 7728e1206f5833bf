package grade

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"
)

// DatabaseFile is the store's name in the output folder.
const DatabaseFile = "results.db"

const missingCases = "missing-cases"

// outputs is everything that a grading may write, besides the database.
var outputs = []string{"feedback", missingCases, "feedback.zip", "gradebook.csv", "report.html", "results.json", "grades.csv"}

// Folder is an output folder, locked against other gradings. New files are
// staged, so a grading that fails or is killed leaves the earlier ones whole.
type Folder struct {
	dir, staging string
	lock         *os.File
}

// OpenFolder makes or opens an output folder.
func OpenFolder(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	lock, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{dir, filepath.Join(dir, ".staging"), lock}
	if errors.Is(unix.Flock(int(lock.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK) {
		err = fmt.Errorf("%s: another judge is grading into this folder", dir)
	} else if err = f.checkOwnership(); err == nil {
		err = errors.Join(os.RemoveAll(f.staging), os.MkdirAll(filepath.Join(f.staging, "feedback"), 0o755))
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return f, nil
}

// checkOwnership refuses to replace files that no grading wrote.
func (f *Folder) checkOwnership() error {
	exists := func(name string) bool {
		_, err := os.Lstat(f.Path(name))
		return !errors.Is(err, fs.ErrNotExist)
	}
	if i := slices.IndexFunc(outputs, exists); i >= 0 && !exists(DatabaseFile) {
		return fmt.Errorf("%s would be replaced, and no %s shows that judge wrote it; move it, or choose another folder", f.Path(outputs[i]), DatabaseFile)
	}
	return nil
}

// Path returns the path of a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.dir, name) }

// Staged returns the path of a file that is not yet published.
func (f *Folder) Staged(name string) string { return filepath.Join(f.staging, name) }

// Stage writes one of the outputs.
func (f *Folder) Stage(name string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(f.Staged(name)), 0o755); err != nil {
		return err
	}
	file, err := os.Create(f.Staged(name))
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	return errors.Join(write(buffered), buffered.Flush(), file.Close())
}

// Publish puts the staged outputs in place, and removes earlier ones that have no successor.
func (f *Folder) Publish() error {
	for _, folder := range []string{"feedback", missingCases} {
		if err := os.Rename(f.Path(folder), f.Staged("old-"+folder)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range outputs {
		err := os.Rename(f.Staged(name), f.Path(name))
		if errors.Is(err, fs.ErrNotExist) {
			err = os.RemoveAll(f.Path(name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Close unlocks the folder.
func (f *Folder) Close() error { return errors.Join(os.RemoveAll(f.staging), f.lock.Close()) }
