// Package export writes an assignment of the web judge as a download, from which "judge grade" gives the same
// grades.csv. It has no rule of a mark itself: it writes down the attempts that count, and the rules for them.
package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/exportindex"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/server/storage"
)

// The names of what is written.
const (
	HandInsFolder = "handins"
	RosterFile    = "roster.csv"
	MarksFile     = "marks.yaml"
	// partialFolder has the hand-ins until all are written, so that an export that is cut short cannot be graded.
	partialFolder = "handins.partial"
)

// Summary says what was exported.
type Summary struct {
	Students, HandIns int
	// Warnings say where "judge grade" will not give the web judge's marks.
	Warnings []string
}

// Refusal is an export that cannot be made as it was asked for.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func refusef(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// exporter is one export.
type exporter struct {
	Summary
	db    *storage.DB
	sheet *marks.Sheet
	out   *os.Root
}

// Write exports an event into a folder that is new or empty. If it fails, it removes what it wrote.
// A server may be using the database meanwhile.
func Write(db *storage.DB, course *catalog.Catalog, e *contest.Event, dir string) (Summary, error) {
	if e.Falls {
		return Summary{}, refusef("%s has falling scores, which judge grade cannot give; "+
			"download its grades.csv from the web judge", e.ID)
	}
	facts, err := marks.Gather(db, e, course.Problems)
	if err != nil {
		return Summary{}, err
	}
	x := &exporter{db: db}
	if x.sheet, err = marks.SheetWithFiles(db, e, facts); err != nil {
		return Summary{}, err
	}
	x.Students = len(x.sheet.Students)
	if x.Students == 0 {
		return Summary{}, refusef("the web judge has no students, so there is nothing to export")
	}
	if x.out, err = openEmpty(dir); err != nil {
		return Summary{}, err
	}
	defer x.out.Close()
	if err := x.write(); err != nil {
		for _, name := range []string{partialFolder, RosterFile, MarksFile} {
			_ = x.out.RemoveAll(name) // the first error is the one to report
		}
		return Summary{}, fmt.Errorf("%s: %w", dir, err)
	}
	x.warnOfOldVerdicts(course)
	return x.Summary, nil
}

// openEmpty makes a folder for its owner alone, since it will hold a class's work and marks.
func openEmpty(dir string) (*os.Root, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, refusef("%v", err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, refusef("%v", err)
	}
	if len(entries) > 0 {
		return nil, refusef("%s is not empty; name a new folder, so that nothing is overwritten", dir)
	}
	return os.OpenRoot(dir)
}

func (x *exporter) write() error {
	marksFile, err := x.encodeMarks()
	if err != nil {
		return fmt.Errorf("%s: %w", MarksFile, err)
	}
	if err := x.create(MarksFile, marksFile); err != nil {
		return err
	}
	roster, err := encodeRoster(x.sheet.Students)
	if err != nil {
		return err
	}
	if err := x.create(RosterFile, roster); err != nil {
		return err
	}
	if err := x.writeHandIns(x.findDifferences()); err != nil {
		return err
	}
	return x.out.Rename(partialFolder, HandInsFolder)
}

// writeHandIns writes the attempts that count, and their index. The notes are by the students' keys.
func (x *exporter) writeHandIns(notes map[string]string) error {
	index := exportindex.Index{Format: exportindex.Format, Problems: x.sheet.Event.Problems}
	for _, s := range x.sheet.Students {
		listed := exportindex.Student{
			ID: s.ID, Name: s.Name, Aliases: s.Aliases, Folder: s.Key, Note: notes[s.Key],
			Work: map[string]exportindex.Work{},
		}
		for i, p := range x.sheet.Problems {
			if err := x.writeWork(listed, p.ID, s.Marks[i]); err != nil {
				return err
			}
		}
		index.Students = append(index.Students, listed)
	}
	data, err := json.MarshalIndent(index, "", "  ")
	if err != nil {
		return err
	}
	return x.create(path.Join(partialFolder, exportindex.FileName), append(data, '\n'))
}

// writeWork writes the files behind one mark, and lists them under the student.
func (x *exporter) writeWork(listed exportindex.Student, problemID string, mark class.Mark) error {
	counted, found := x.sheet.Counted(mark)
	if !found {
		if mark.Missing != "" {
			listed.Work[problemID] = exportindex.Work{Missing: mark.Missing}
		}
		return nil
	}
	files, err := x.db.Files(counted.ID)
	if err != nil {
		return err
	}
	work := exportindex.Work{Name: counted.Name, Language: counted.Language}
	for _, file := range files {
		if err := x.create(path.Join(partialFolder, listed.Path(problemID, file.Name)), file.Data); err != nil {
			return err
		}
		work.Files = append(work.Files, file.Name)
	}
	listed.Work[problemID] = work
	x.HandIns++
	return nil
}

// create fails where a file system takes two names for the same, rather than lose one of the files.
func (x *exporter) create(name string, data []byte) error {
	if err := x.out.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	file, err := x.out.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
