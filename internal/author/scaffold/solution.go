package scaffold

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
)

var (
	testAffix = lazy.Regexp(`^[Tt]ests?[_-]?|[._-]?([Tt]ests?|spec)$`)
	goPackage = lazy.Regexp(`(?m)^package\s+(\w+)`)
	javaType  = lazy.Regexp(`(?m)^(?:(?:public|final|abstract)\s+)*(?:class|interface|enum|record)\s+(\w+)`)
)

// findSolution returns the path at which the tests look for the submission.
// It is empty where a submission is several files, which keep their own names.
func (s *suite) findSolution() (string, error) {
	if s.runner == "go" {
		return s.findGoSolution(), nil
	}
	copies := s.docstringFiles()
	if len(copies) == 1 {
		return copies[0], nil
	}
	if len(copies) > 1 {
		return "", nil
	}
	certain, possible := s.usedFiles()
	all := slices.Concat(certain, possible)
	for _, folder := range []given{s.reference, s.starter} {
		// The tests may use the folder's own name, as in src.wallet. The files beside that one move along with it.
		for _, name := range all {
			within, startsWithFolder := strings.CutPrefix(name, filepath.Base(folder.origin)+"/")
			isAtTop := startsWithFolder && path.Dir(within) == "." && hasName(folder.files, within)
			if folder.isFolder && isAtTop && !s.supplies(name) {
				return name, nil
			}
		}
		inFolder := filter(all, func(name string) bool { return holds(folder.files, name) && !s.supplies(name) })
		if folder.isFolder && len(inFolder) == 1 {
			return inFolder[0], nil
		}
		if folder.isFolder && len(inFolder) > 1 {
			return "", nil
		}
	}
	// A file of the suite can be the answer here. WriteFromTests then refuses, since every student would pass.
	for _, likely := range s.likelyNames() {
		matches := filter(all, func(name string) bool { return plainName(stem(name)) == plainName(likely) })
		if len(matches) > 0 {
			return matches[0], nil
		}
	}
	missing := filter(certain, func(name string) bool { return !s.supplies(name) })
	if len(missing) == 1 {
		return missing[0], nil
	}
	cause := "they import no file other than their own"
	if len(missing) > 1 {
		cause = "they import " + strings.Join(missing, " and ")
	} else if s.runner == "junit" {
		cause = "they use no class with the name of a test, or of the reference"
	}
	return "", fmt.Errorf("cannot tell where the tests look for the solution, since %s; "+
		"give its path with --solution", cause)
}

// filter returns the names that pass a test, each one once.
func filter(names []string, keep func(string) bool) (kept []string) {
	for _, name := range names {
		if keep(name) && !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}

func plainName(name string) string {
	return strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name))
}

// holds reports whether some files have one for an import, in whatever folder. A package counts as a module.
func holds(files []source, imported string) bool {
	bare := "/" + strings.TrimSuffix(imported, path.Ext(imported))
	return slices.ContainsFunc(files, func(f source) bool {
		name := "/" + f.name
		isPackage := strings.Contains(name, bare+"/") && path.Ext(imported) != ".java"
		return isPackage || strings.HasSuffix(name, "/"+imported) || strings.HasSuffix(name, bare+".json")
	})
}

func (s *suite) supplies(imported string) bool { return holds(s.files, imported) }

// likelyNames lists what the solution may be called, without a suffix, from the most likely.
func (s *suite) likelyNames() (names []string) {
	for _, g := range []given{s.starter, s.reference} {
		for _, file := range g.files {
			if !g.isFolder || s.runner == "junit" {
				names = append(names, stem(file.name))
			}
			if m := javaType().FindStringSubmatch(file.code); m != nil && s.runner == "junit" {
				names = append(names, m[1])
			}
		}
	}
	for _, file := range s.tests() {
		names = append(names, testAffix().ReplaceAllString(stem(file.name), ""))
	}
	if s.runner == "junit" {
		return names // an id in lower case is more likely that of a variable
	}
	return append(names, s.id)
}

// usedFiles returns the paths of the source files that the suite uses, as pythonImports does.
func (s *suite) usedFiles() (certain, possible []string) {
	for _, file := range s.filesInUse() {
		if languageOf(file) != problem.RunnerLanguage(s.runner) && runnerOf(file) != s.runner {
			continue
		}
		switch s.runner {
		case "node":
			certain = append(certain, scriptImports(file)...)
		case "junit":
			// A class in the tests' own package needs no import.
			for _, class := range s.likelyNames() {
				if usesClass(file, class) && class != stem(file.name) {
					possible = append(possible, class+".java")
				}
			}
		default:
			modules, names := pythonImports(file)
			certain = append(certain, modules...)
			possible = append(possible, names...)
		}
	}
	canBeSolution := func(name string) bool {
		return path.Ext(name) != ".json" && !slices.Contains(commonPackages, topModule(name))
	}
	return filter(certain, canBeSolution), filter(possible, canBeSolution)
}

// docstringFiles returns the files of a doctest suite that are the instructor's copies of the student's.
func (s *suite) docstringFiles() (names []string) {
	for _, file := range s.tests() {
		if s.runner == "doctest" && file.suffix() == ".py" && !testAffix().MatchString(stem(file.name)) {
			names = append(names, file.name)
		}
	}
	return names
}

// findGoSolution goes by folders, since Go imports packages and not files.
func (s *suite) findGoSolution() string {
	tests := s.tests()
	isElsewhere := func(f source) bool { return path.Dir(f.name) != path.Dir(tests[0].name) }
	if len(tests) == 0 || slices.ContainsFunc(tests, isElsewhere) || s.reference.isFolder || s.starter.isFolder {
		return ""
	}
	folder := path.Dir(tests[0].name)
	if s.starter.origin != "" {
		return path.Join(folder, s.starter.files[0].name)
	}
	// The file is usually named after its package or its tests, with underscores that the package's name lacks.
	name := s.id
	if m := goPackage().FindStringSubmatch(tests[0].code); m != nil {
		name = strings.TrimSuffix(m[1], "_test")
	}
	for _, file := range slices.Concat(s.reference.files, tests) {
		tested := strings.TrimSuffix(stem(file.name), "_test")
		if plainName(tested) == plainName(name) {
			return path.Join(folder, tested+".go")
		}
	}
	if len(tests) == 1 {
		name = strings.TrimSuffix(stem(tests[0].name), "_test")
	}
	return path.Join(folder, name+".go")
}
