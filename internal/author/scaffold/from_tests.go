package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/notebook"
	"github.com/judge/judge/internal/util/text"
)

// Tests names the files of a problem that a course already has. Each path is that of a file or a folder.
type Tests struct {
	Paths              []string
	Reference, Starter string
	// Runner and Solution are told from the files, if they are empty.
	Runner, Solution string
}

// Written is what WriteFromTests made.
type Written struct {
	Files            []File
	Runner, Solution string
	// Warnings name what the tests import, and the problem lacks.
	Warnings []string
}

// WriteFromTests copies tests into a course and writes a spec for them, whole or not at all. It replaces no file.
func WriteFromTests(o Options, tests Tests) (*Written, error) {
	if err := o.checkID(); err != nil {
		return nil, err
	}
	if err := tests.check(); err != nil {
		return nil, err
	}
	if err := o.checkFree("suites", "starters"); err != nil {
		return nil, err
	}
	s, err := readSuite(o.ID, tests)
	if err != nil {
		return nil, err
	}
	s.solution = tests.Solution
	if s.solution == "" {
		s.solution, err = s.findSolution()
	}
	if err != nil {
		return nil, err
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	packages, warnings := s.otherImports()
	if s.runner == "junit" {
		warnings = append(warnings, s.missingJars()...)
	}
	warnings = append(warnings, s.unsharedData()...)
	files, err := s.courseFiles(o, packages)
	if err != nil {
		return nil, err
	}
	return &Written{Files: files, Runner: s.runner, Solution: s.solution, Warnings: warnings}, create(files)
}

func (t Tests) check() error {
	switch {
	case len(t.Paths) == 0 || slices.Contains(t.Paths, ""):
		return errors.New("--from-tests needs the path of a file or a folder")
	case t.Runner != "" && !slices.Contains(problem.Runners(), t.Runner):
		return fmt.Errorf("unknown runner %q%s", t.Runner, text.Suggest(t.Runner, problem.Runners()))
	case t.Solution != "" && (!fs.ValidPath(t.Solution) || t.Solution == "."):
		return fmt.Errorf("--solution must be a path such as wallet.py or src/wallet.py, not %q", t.Solution)
	}
	return nil
}

// check refuses files that could not make a working problem.
func (s *suite) check() error {
	language := problem.RunnerLanguage(s.runner)
	isSource := func(f source) bool {
		return languageOf(f) == language || language == "python" && f.suffix() == ".ipynb"
	}
	if !slices.ContainsFunc(s.files, func(f source) bool { return isSource(f) || s.isTest(f) }) {
		return fmt.Errorf("none of the files has tests that the runner %s could run", s.runner)
	}
	for _, g := range []given{s.reference, s.starter} {
		if g.origin != "" && !slices.ContainsFunc(g.files, isSource) {
			return fmt.Errorf("%s has no source in %s, which is the language of the tests", g.label, language)
		}
	}
	if s.solution == "" {
		return nil
	}
	if languageOf(source{name: s.solution}) != language {
		return fmt.Errorf("the solution %s is not the name of a file in %s, which is the language of the tests",
			s.solution, language)
	}
	// With the solution among the tests, no student's code would ever run.
	for _, file := range s.files {
		isSolution := strings.EqualFold(file.name, s.solution) || strings.HasSuffix(file.name, "/"+s.solution)
		if isSolution && s.runner != "doctest" {
			return fmt.Errorf("%s is among the tests, but it is the file that students are to write; "+
				"name it with --reference or --starter, or name another with --solution", file.name)
		}
	}
	return nil
}

// unsharedData warns of data in the reference's folder, since only the source of a submission reaches the tests.
// It is not moved to the suite unasked: it may be what the reference wrote, and so an answer.
func (s *suite) unsharedData() (warnings []string) {
	for _, data := range s.reference.files {
		name := path.Base(data.name)
		isNamed := slices.ContainsFunc(s.reference.files, func(f source) bool {
			return f.origin != data.origin && strings.Contains(f.code, name)
		})
		isData := languageOf(data) == "" && !notebook.HasSuffix(name) && name != "go.mod" && name != "package.json"
		if isData && isNamed && !s.supplies(name) {
			place := path.Join("suites", s.id, path.Dir(s.solution), data.name)
			warnings = append(warnings, fmt.Sprintf("The reference names %s, but a solution's own data files are "+
				"left out. If solutions are to read it, move it to %s.", data.name, place))
		}
	}
	return warnings
}

// courseFiles returns all that is to be written.
func (s *suite) courseFiles(o Options, packages []string) ([]File, error) {
	spec, err := s.spec(o, packages)
	if err != nil {
		return nil, err
	}
	files := []File{{o.path("problems/" + o.ID + ".yaml"), "the spec", spec}}
	for _, file := range s.files {
		purpose := "for the tests to use"
		if s.isTest(file) && path.Base(file.name) != "conftest.py" {
			purpose = "tests"
		}
		files = append(files, File{o.path(path.Join("suites", o.ID, file.name)), purpose, file.data})
	}
	for _, file := range s.reference.files {
		name := file.name
		if s.reference.isFolder {
			name = "solution/" + name // the files of one reference
		}
		files = append(files, File{o.path(path.Join("reference", o.ID, name)), "must be accepted", file.data})
	}
	for _, file := range s.starter.files {
		name := file.name
		if !s.starter.isFolder && file.suffix() == path.Ext(s.solution) {
			name = path.Base(s.solution)
		}
		files = append(files, File{o.path(path.Join("starters", o.ID, name)), "for students to begin from", file.data})
	}
	schemas, err := o.missingSchemas()
	return append(files, schemas...), err
}

func (s *suite) spec(o Options, packages []string) ([]byte, error) {
	// YAML reads Go's quoted strings.
	functions := template.FuncMap{"quote": strconv.Quote, "join": strings.Join}
	spec, err := template.New("suite.yaml.txt").Funcs(functions).ParseFS(templates, "templates/suite.yaml.txt")
	if err != nil {
		return nil, err
	}
	var buffer bytes.Buffer
	err = spec.Execute(&buffer, map[string]any{
		"ID": o.ID, "Title": o.title(), "Runner": s.runner, "Solution": s.solution, "Packages": packages,
		"HasStarter": s.starter.origin != "",
	})
	return buffer.Bytes(), err
}
