package contest

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

const assignmentsFolder, contestsFolder = "assignments", "contests"

// PracticeID names the problems that are in no event.
const PracticeID = "practice"

// loader has what must be unique across the files.
type loader struct {
	problems map[string]*problem.Problem
	// files has the file of each id in lower case, and uses the events of each problem.
	files map[string]string
	uses  map[string][]*Event
}

// File is an event's file with its contents, which need not be on the disk yet.
type File struct {
	Path string
	Data []byte
}

// Load reads assignments/*.yaml and contests/*.yaml beneath each folder that is not "", ordered by start.
func Load(dirs []string, problems map[string]*problem.Problem) ([]*Event, error) {
	return LoadWith(dirs, problems, nil)
}

// LoadWith is Load as it would be if a file were written. That file is read last, so that a clash is its fault.
func LoadWith(dirs []string, problems map[string]*problem.Problem, draft *File) ([]*Event, error) {
	paths, err := findFiles(dirs)
	if err != nil {
		return nil, err
	}
	l := loader{problems, map[string]string{}, map[string][]*Event{}}
	var events []*Event
	for _, path := range paths {
		if draft != nil && path == draft.Path {
			continue
		}
		e, err := l.loadFile(path)
		if err != nil {
			return nil, err
		}
		events = append(events, e)
	}
	if draft != nil {
		e, err := l.load(draft.Path, bytes.NewReader(draft.Data))
		if err != nil {
			return nil, err
		}
		events = append(events, e)
	}
	slices.SortFunc(events, func(a, b *Event) int {
		return cmp.Or(a.Start.Compare(b.Start), text.CompareNatural(a.ID, b.ID))
	})
	return events, nil
}

func findFiles(dirs []string) (paths []string, err error) {
	for _, dir := range distinct(dirs) {
		if err := checkStrays(dir); err != nil {
			return nil, err
		}
		for _, folder := range []string{assignmentsFolder, contestsFolder} {
			entries, err := os.ReadDir(filepath.Join(dir, folder))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			for _, entry := range entries {
				name := entry.Name()
				if problem.IsYAML(name) && !text.IsClutter(name) {
					paths = append(paths, filepath.Join(dir, folder, name))
				}
			}
		}
	}
	return paths, nil
}

// distinct names each folder once, since a course may be its own data folder.
func distinct(dirs []string) (kept []string) {
	var seen []fs.FileInfo
	for _, dir := range dirs {
		if dir == "" {
			continue
		}
		info, err := os.Stat(dir)
		isSame := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
		if err != nil || !slices.ContainsFunc(seen, isSame) {
			kept = append(kept, dir)
			seen = append(seen, info)
		}
	}
	return kept
}

func (l loader) loadFile(path string) (*Event, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return l.load(path, file)
}

func (l loader) load(path string, contents io.Reader) (*Event, error) {
	id := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if cause := l.claim(id, path); cause != "" {
		return nil, &yamlnode.Error{File: path, Cause: cause}
	}
	root, err := yamlnode.Parse(path, contents)
	if err != nil {
		return nil, err
	}
	e := &Event{ID: id, File: path, IsContest: filepath.Base(filepath.Dir(path)) == contestsFolder}
	l.read(e, root)
	return e, root.Err()
}

func isWellFormed(id string) bool {
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	return id != "" && !strings.ContainsFunc(id, isOdd)
}

// claim takes an id for a file, or says why it cannot have it.
func (l loader) claim(id, path string) (cause string) {
	switch key := strings.ToLower(id); {
	case !isWellFormed(id):
		return "the file's name is part of an address, so it may have only letters, digits and - _ ."
	case key == PracticeID:
		return "the name " + PracticeID + " is kept for the problems that are in no assignment or contest; " +
			"rename the file"
	case l.files[key] != "":
		return l.files[key] + " has the same name; rename one of them"
	default:
		l.files[key] = path
		return ""
	}
}

// UnknownStudents returns the logins that its file names and nobody has.
func (e *Event) UnknownStudents(users []model.User) (logins []string) {
	known := map[string]bool{}
	for _, u := range users {
		known[model.Fold(u.Login)] = true
	}
	for _, exception := range e.Exceptions {
		if !known[exception.ID] {
			logins = append(logins, exception.ID)
		}
	}
	for login := range e.Only {
		if !known[login] {
			logins = append(logins, login)
		}
	}
	slices.Sort(logins)
	return slices.Compact(logins)
}
