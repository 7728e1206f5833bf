package problem

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

const maxFolderDepth = 8

// isNote reports whether a file is for people, or a program that makes cases.
func isNote(name string) bool {
	suffixes := []string{".md", ".desc", ".hint", ".png", ".py", ".sh", ".go"}
	return slices.Contains(suffixes, strings.ToLower(path.Ext(name))) || strings.EqualFold(stem(name), "readme")
}

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// checkStrayCases refuses cases that are meant for this problem and would not
// be read. Without them, the samples alone would earn all the points.
func (l *loader) checkStrayCases() error {
	entries, _ := fs.ReadDir(l.Course.FS, "cases") // readCaseFolder reports the error
	for _, e := range entries {
		id := e.Name()
		if IsYAML(id) {
			id = stem(id)
		}
		if e.Name() == l.ID || !strings.EqualFold(separators.Replace(id), separators.Replace(l.ID)) {
			continue
		}
		if ids, _ := l.Course.IDs(); id == l.ID || !slices.Contains(ids, id) {
			name := path.Join("cases", e.Name())
			return l.Course.errorf(name, "no spec would read this; the cases of %[1]s belong in cases/%[1]s/", l.ID)
		}
	}
	return nil
}

// readCaseFolder reads cases/<id>/, or a subfolder of it.
func (l *loader) readCaseFolder(folder string) error {
	dir := path.Join("cases", l.ID, folder)
	if strings.Count(folder, "/") >= maxFolderDepth {
		return l.Course.errorf(dir, "folders are nested deeper than the limit of %d", maxFolderDepth)
	}
	entries, err := l.Course.list(dir)
	if err != nil {
		return err
	}
	siblings := map[string]entry{}
	for _, e := range entries {
		key := stem(e.name) + strings.ToLower(path.Ext(e.name))
		if other, taken := siblings[key]; taken {
			return l.Course.errorf(path.Join(dir, e.name), "%s has the same name; remove one of them", other.name)
		}
		if !e.IsDir() {
			siblings[key] = e
		}
	}
	for _, e := range entries {
		name := path.Join(dir, e.name)
		switch suffix := strings.ToLower(path.Ext(e.name)); {
		case e.IsDir():
			err = l.readCaseFolder(path.Join(folder, e.name))
		case IsYAML(e.name):
			err = l.readCaseList(name, folder)
		case suffix == ".in":
			err = l.readCasePair(folder, e, siblings)
		case suffix == ".ans" || suffix == ".out":
			if _, paired := siblings[stem(e.name)+".in"]; !paired {
				err = l.Course.errorf(name, "this answer has no input: %s.in is missing", stem(e.name))
			}
		case !isNote(e.name):
			err = l.Course.errorf(name, "not a case file: those end in .yaml, .in, .ans or .out")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) readCaseList(name, folder string) error {
	list, err := l.draft.parse(l.Course, name)
	if err != nil {
		return err
	}
	if !list.IsList() {
		list.Expected(`a list of cases, each starting with "-"`)
	}
	l.readCases(list, origin{file: name, folder: folder, stem: stem(path.Base(name)), hidden: true})
	return list.Err()
}

func (l *loader) readCasePair(folder string, input entry, siblings map[string]entry) error {
	dir := path.Join("cases", l.ID, folder)
	name := path.Join(dir, input.name)
	caseName := stem(input.name)
	answer, hasAns := siblings[caseName+".ans"]
	out, hasOut := siblings[caseName+".out"]
	switch {
	case l.HasCalls():
		return l.Course.errorf(name, "this problem has functions, so its cases are YAML, not .in files")
	case hasAns && hasOut:
		return l.Course.errorf(name, "this input has two answers, %s and %s; remove one", answer.name, out.name)
	case hasOut:
		answer = out
	case !hasAns && l.Interactor == nil && l.draft == nil:
		return l.Course.errorf(name, "this input has no answer: add %[1]s.ans or %[1]s.out%[2]s",
			caseName, orRunAnswers)
	}
	c := &Case{
		Name:        caseName,
		Hidden:      true,
		Files:       l.Blank.Files,
		CheckerArgs: l.Blank.CheckerArgs,
		Position:    l.Course.Path(name),
		Input:       Data{course: l.Course, name: name, Size: input.Size()},
	}
	if hasAns || hasOut {
		c.Output = Data{course: l.Course, name: path.Join(dir, answer.name), Size: answer.Size()}
	} else if l.Interactor == nil {
		l.draft.Gaps = append(l.draft.Gaps, Gap{Case: c, File: path.Join(dir, caseName+".ans")})
	}
	if fault := l.add(c, folder); fault != "" {
		return l.Course.errorf(name, "%s", fault)
	}
	return nil
}
