package contest

import (
	"cmp"
	"errors"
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
	// files has the file of each id in lower case, and owners that of each problem.
	files, owners map[string]string
}

// Load reads assignments/*.yaml and contests/*.yaml beneath each folder that is not "", ordered by start.
func Load(dirs []string, problems map[string]*problem.Problem) ([]*Event, error) {
	l := loader{problems, map[string]string{}, map[string]string{}}
	var events []*Event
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
				if !problem.IsYAML(name) || text.IsClutter(name) {
					continue
				}
				e, err := l.load(filepath.Join(dir, folder, name), folder == contestsFolder)
				if err != nil {
					return nil, err
				}
				events = append(events, e)
			}
		}
	}
	slices.SortFunc(events, func(a, b *Event) int {
		return cmp.Or(a.Start.Compare(b.Start), text.CompareNatural(a.ID, b.ID))
	})
	return events, nil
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

func (l loader) load(path string, isContest bool) (*Event, error) {
	id := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if cause := l.claim(id, path); cause != "" {
		return nil, &yamlnode.Error{File: path, Cause: cause}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	root, err := yamlnode.Parse(path, file)
	if err != nil {
		return nil, err
	}
	e := &Event{ID: id, IsContest: isContest}
	l.read(e, root, path)
	return e, root.Err()
}

// claim takes an id for a file, or says why it cannot have it.
func (l loader) claim(id, path string) (cause string) {
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	switch key := strings.ToLower(id); {
	case id == "" || strings.ContainsFunc(id, isOdd):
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

// UnknownStudents returns the logins with extra time that nobody has.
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
	slices.Sort(logins)
	return logins
}
