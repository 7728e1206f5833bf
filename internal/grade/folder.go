package grade

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/class"
)

// ReportFile is the class report's name in the output folder.
const ReportFile = "report.html"

// The other names in the output folder.
const (
	databaseFile       = "results.db"
	resultsFile        = "results.json"
	gradesFile         = "grades.csv"
	gradebookFile      = "gradebook.csv"
	feedbackZip        = "feedback.zip"
	feedbackFolder     = "feedback"
	missingCasesFolder = "missing-cases"
)

// outputNames is everything that a grading may write, besides the database.
var outputNames = []string{
	feedbackFolder, missingCasesFolder, feedbackZip, gradebookFile, ReportFile, resultsFile, gradesFile,
}

// MissingCasesFile returns where a problem's missing cases are, within the output folder.
func MissingCasesFile(problemID string) string { return missingCasesFolder + "/" + problemID + ".yaml" }

func feedbackFile(s *class.Student) string { return feedbackFolder + "/" + s.Key + ".html" }

// folder is an output folder, locked against other gradings. New files are first written to a staging folder, so a
// grading that fails or is killed leaves the earlier ones whole.
type folder struct {
	dir     string
	staging string
	// lock is nil in the folder of a Book, which holds lockMarks instead.
	lock *os.File
}

// openFolder makes or opens an output folder.
func openFolder(dir string) (*folder, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	lock, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	f := &folder{dir: dir, staging: ".staging", lock: lock}
	if err := f.claim(); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return f, nil
}

// claim locks the folder, and clears what a killed grading left in the staging folder.
func (f *folder) claim() error {
	err := unix.Flock(int(f.lock.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		return fmt.Errorf("%s: another judge is grading into this folder", f.dir)
	}
	if err := f.checkOwnership(); err != nil {
		return err
	}
	return f.clearStaging()
}

func (f *folder) clearStaging() error {
	if err := os.RemoveAll(f.staged("")); err != nil {
		return err
	}
	return os.MkdirAll(f.staged(feedbackFolder), 0o755)
}

// checkOwnership refuses to replace files that no grading wrote.
func (f *folder) checkOwnership() error {
	if f.has(databaseFile) {
		return nil
	}
	for _, name := range outputNames {
		if f.has(name) {
			return fmt.Errorf("%s would be replaced, and no %s shows that judge wrote it; "+
				"move it, or choose another folder", f.path(name), databaseFile)
		}
	}
	return nil
}

func (f *folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return !errors.Is(err, fs.ErrNotExist)
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// staged returns the path of a file that is not yet published.
func (f *folder) staged(name string) string { return filepath.Join(f.dir, f.staging, name) }

// stage writes one of the outputs.
func (f *folder) stage(name string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(f.staged(name)), 0o755); err != nil {
		return err
	}
	file, err := os.Create(f.staged(name))
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	err = write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	return errors.Join(err, file.Close())
}

// publish puts the staged outputs in place, and removes earlier ones that have no successor.
func (f *folder) publish() error {
	// A rename cannot replace a folder that has files in it.
	for _, name := range []string{feedbackFolder, missingCasesFolder} {
		err := os.Rename(f.path(name), f.staged("old-"+name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range outputNames {
		err := os.Rename(f.staged(name), f.path(name))
		if errors.Is(err, fs.ErrNotExist) {
			err = os.RemoveAll(f.path(name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// close unlocks the folder.
func (f *folder) close() error {
	err := os.RemoveAll(f.staged(""))
	// Closing alone would leave the lock with any child process that is just being started.
	_ = unix.Flock(int(f.lock.Fd()), unix.LOCK_UN)
	return errors.Join(err, f.lock.Close())
}
