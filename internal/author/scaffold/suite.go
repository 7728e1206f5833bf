package scaffold

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// companions has what each runner reads from beside the tests, without being told to.
var companions = map[string][]string{
	"pytest": {"conftest.py", "pytest.ini"},
	"go":     {"go.mod", "testdata"},
	"node":   {"package.json"},
}

// suite is the instructor's files, with what has been told from them.
type suite struct {
	id, runner, solution string
	// top is the folder that the names of the files start from.
	top                string
	files              []source
	reference, starter given
}

func readSuite(id string, tests Tests) (s *suite, err error) {
	s = &suite{id: id, runner: tests.Runner}
	var r reader
	if s.reference, err = r.read(tests.Reference); err != nil {
		return nil, err
	}
	if s.starter, err = r.read(tests.Starter); err != nil {
		return nil, err
	}
	var named []given
	for _, label := range tests.Paths {
		g, err := r.read(label)
		if err != nil {
			return nil, err
		}
		named = append(named, g)
	}
	s.top = topFolder(named)
	for _, g := range named {
		s.add(g)
	}
	if s.runner == "" {
		s.runner, err = findRunner(s.files)
	}
	if err != nil {
		return nil, err
	}
	if s.runner == "junit" {
		s.takeJars()
	}
	s.separateSolutions(named)
	if s.runner == "node" {
		s.makeRoomForImports()
	}
	return s, s.addCompanions(&r)
}

func (s *suite) add(g given) {
	for _, file := range g.files {
		file.name = nameWithin(s.top, file.origin)
		if !filepath.IsLocal(file.name) {
			file.name = "lib/" + path.Base(file.name) // only a jar can lie elsewhere
		}
		if !hasOrigin(s.files, file.origin) {
			s.files = append(s.files, file)
		}
	}
}

// tests returns the files that have tests for the runner.
func (s *suite) tests() []source {
	return slices.DeleteFunc(slices.Clone(s.files), func(f source) bool { return !s.isTest(f) })
}

func (s *suite) isTest(file source) bool {
	runner := runnerOf(file)
	if runner == "doctest" || s.runner == "doctest" {
		return runner == s.runner
	}
	return problem.RunnerLanguage(runner) == problem.RunnerLanguage(s.runner)
}

// separateSolutions deals with files that are named twice, as when *.py takes the reference in with the tests.
func (s *suite) separateSolutions(named []given) {
	for _, g := range []given{s.reference, s.starter} {
		s.files = slices.DeleteFunc(s.files, func(f source) bool {
			// Of a solution's folder, the tests keep their data, and the helpers that were named one by one.
			isNamed := slices.ContainsFunc(named, func(n given) bool { return n.origin == f.origin })
			isKept := g.isFolder && (s.isTest(f) || isNamed || languageOf(f) == "")
			hasDocstrings := s.runner == "doctest" && s.isTest(f)
			return hasOrigin(g.files, f.origin) && !isKept && !hasDocstrings
		})
	}
	// The docstrings of a doctest suite are needed once. The starter's are those that students have seen.
	isStarter := func(f source) bool { return hasOrigin(s.starter.files, f.origin) }
	if s.runner == "doctest" && slices.ContainsFunc(s.files, isStarter) {
		s.files = slices.DeleteFunc(s.files, func(f source) bool {
			return hasOrigin(s.reference.files, f.origin) && !isStarter(f)
		})
	}
	for _, g := range []*given{&s.reference, &s.starter} {
		if g.isFolder && s.runner != "doctest" {
			g.files = slices.DeleteFunc(g.files, func(f source) bool { return hasOrigin(s.files, f.origin) })
		}
	}
}

// makeRoomForImports moves the top up until a path such as ../src/slug.js lies beneath it.
func (s *suite) makeRoomForImports() {
	top := s.top
	for _, file := range s.files {
		for _, imported := range scriptImports(file) {
			top = widen(top, filepath.Join(s.top, filepath.FromSlash(imported)))
		}
	}
	s.top = top
	for i, file := range s.files {
		s.files[i].name = nameWithin(top, file.origin)
	}
}

func (s *suite) addCompanions(r *reader) error {
	folders := []string{s.top}
	for _, file := range s.tests() {
		folders = append(folders, filepath.Dir(file.origin))
	}
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		for _, name := range companions[s.runner] {
			origin := filepath.Join(folder, name)
			if !isThere(origin) {
				continue
			}
			g, err := r.read(origin)
			if err != nil {
				return err
			}
			s.add(g)
		}
	}
	return nil
}

// isThere reports whether a path is that of a file, or of a folder with something in it.
func isThere(origin string) bool {
	info, err := os.Stat(origin)
	if err != nil || !info.IsDir() {
		return err == nil
	}
	entries, _ := os.ReadDir(origin)
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !text.IsClutter(e.Name()) })
}
