// Package exportindex is the list that "judge export" leaves among its hand-ins, and that "judge grade" reads.
//
// In any other download, the grader has to guess who handed in what. The web judge knows, and has facts that names of
// files cannot hold: a student's exact name, a language that the files do not tell, and which files belong together.
package exportindex

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// FileName has a character that no student's folder has.
const FileName = "judge+export.json"

// Format is the version that this judge writes and reads.
const Format = 1

// Index lists an assignment's students, in the order of the web judge's grades.csv.
type Index struct {
	Format   int       `json:"format"`
	Problems []string  `json:"problems"`
	Students []Student `json:"students"`
}

// Student is one row of the class.
type Student struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	// Folder has a folder for each problem that was handed in. It is also the student's Key in the class.
	Folder string `json:"folder"`
	// Note is for the instructor, in grades.csv.
	Note string `json:"note,omitempty"`
	// Work is by the problem's id.
	Work map[string]Work `json:"work,omitempty"`
}

// Work is the attempt that counts for one problem, or else why none does.
type Work struct {
	Name     string `json:"name,omitempty"`
	Language string `json:"language,omitempty"`
	// Files has slash-separated paths within the problem's folder.
	Files   []string `json:"files,omitempty"`
	Missing string   `json:"missing,omitempty"`
}

// Path returns where one of the student's files lies, beside the index.
func (s Student) Path(problemID, file string) string { return path.Join(s.Folder, problemID, file) }

// Read reads and checks the index in a folder. It returns nil if the folder has none.
func Read(dir string) (*Index, error) {
	name := filepath.Join(dir, FileName)
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	index := &Index{}
	if err = json.Unmarshal(data, index); err == nil {
		err = index.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return index, nil
}

func (index *Index) check() error {
	if index.Format != Format {
		return fmt.Errorf("this judge reads format %d, not %d", Format, index.Format)
	}
	folders := map[string]bool{}
	for _, s := range index.Students {
		folded := strings.ToLower(s.Folder)
		if !isWithin(s.Folder) || strings.Contains(s.Folder, "/") || folders[folded] {
			return fmt.Errorf("%q needs a folder of their own, beside this file", s.ID)
		}
		folders[folded] = true
		for _, work := range s.Work {
			for _, file := range work.Files {
				if !isWithin(file) {
					return fmt.Errorf("the file %q of %q is not within their folder", file, s.ID)
				}
			}
		}
	}
	return nil
}

func isWithin(name string) bool { return fs.ValidPath(name) && name != "." }
