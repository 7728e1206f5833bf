package python

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

var (
	importsRunner  = lazy.Regexp(`(?m)^\s*(import|from)\s+(pytest|unittest|doctest)\b`)
	definesTest    = lazy.Regexp(`(?m)^\s*(async\s+)?def\s+test`)
	hasAssertion   = lazy.Regexp(`(?m)^\s*(self\.)?assert`)
	hasExample     = lazy.Regexp(`(?m)^[\sr"']*>>> `)
	pytestSettings = []string{
		"pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg",
	}
)

// suiteLayout is what judge_suite_layout.py reads. Its paths are within the work folder.
type suiteLayout struct {
	Runner string `json:"runner"`
	// Supplied has the instructor's files, and Submitted the student's.
	Supplied  []string `json:"supplied"`
	Submitted []string `json:"submitted"`
	// Tests has the files that the runner is given.
	Tests []string `json:"tests"`
	// Copies has those of Tests whose docstrings are run in the student's file of the same path.
	Copies      []string `json:"copies"`
	Solution    string   `json:"solution"`
	Packages    []string `json:"packages"`
	HasSettings bool     `json:"has_settings"`
}

// layOutSuite says what each file is for, and returns the files by their paths in a plan.
func layOutSuite(job language.SuiteJob) (suiteLayout, map[string][]byte) {
	layout := suiteLayout{
		Runner: job.Runner, Solution: job.Problem.Solution,
		Packages: append([]string{}, neededPackages(job.Problem)...),
		Supplied: []string{}, Submitted: []string{}, Tests: []string{}, Copies: []string{},
	}
	files := map[string][]byte{}
	for _, file := range job.SuiteFiles {
		isTest := isTestFile(job, file)
		isSettings := slices.Contains(pytestSettings, path.Base(file.Name))
		if !isPython(file) && (isTest || isSettings) {
			file.Data = text.Decode(file.Data)
		}
		if isTest {
			layout.Tests = append(layout.Tests, file.Name)
		}
		layout.HasSettings = layout.HasSettings || isSettings
		if isCopy(job, file) {
			layout.Copies = append(layout.Copies, file.Name)
			files[docstringsFolder+file.Name] = file.Data
			continue
		}
		layout.Supplied = append(layout.Supplied, file.Name)
		files[language.WorkFolder+file.Name] = file.Data
	}
	for _, module := range job.Modules {
		layout.Supplied = append(layout.Supplied, module.Name)
		files[language.WorkFolder+module.Name] = module.Data
	}
	for _, file := range job.Files {
		name := importableName(file.Name)
		if name == layout.Solution || !getsInTheWay(name, layout.Supplied) {
			layout.Submitted = append(layout.Submitted, name)
			files[language.WorkFolder+name] = file.Data
		}
	}
	return layout, files
}

func isPython(file language.File) bool { return path.Ext(file.Name) == ".py" }

func withoutSuffix(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// importableName mends a suffix such as .PY.
func importableName(name string) string { return withoutSuffix(name) + ".py" }

// isOwnTest does not go by a file's name alone, since primality_test.py may be part of the answer.
func isOwnTest(file language.File) bool {
	if path.Base(file.Name) == "conftest.py" {
		return true
	}
	hasTests := importsRunner().Match(file.Data) || definesTest().Match(file.Data) && hasAssertion().Match(file.Data)
	return language.IsTest(file) && hasTests
}

// getsInTheWay reports whether Python or pytest would take a student's file in place of one of the instructor's.
func getsInTheWay(name string, supplied []string) bool {
	// An __init__.py at the top would make pytest treat the work folder as a package.
	if name == "__init__.py" || path.Base(name) == "conftest.py" {
		return true
	}
	return slices.ContainsFunc(supplied, func(other string) bool {
		if path.Ext(other) != ".py" {
			return false
		}
		// A package hides a module of its name, and a module hides a folder that has no __init__.py.
		hidesModule := name == withoutSuffix(other)+"/__init__.py"
		hidesFolder := strings.HasPrefix(other, withoutSuffix(name)+"/")
		return name == other || hidesModule || hidesFolder
	})
}

// isCopy reports whether a file of a doctest suite is the instructor's copy of a student's. The answer must not depend
// on the submission, or else one that lacks the file would be judged on the instructor's code.
func isCopy(job language.SuiteJob, file language.File) bool {
	if job.Runner != "doctest" || !isPython(file) {
		return false
	}
	if job.Problem.Solution != "" {
		return file.Name == job.Problem.Solution
	}
	return hasExample().Match(file.Data) && !language.IsTest(file)
}

// isTestFile tells the suite's tests from what they need.
func isTestFile(job language.SuiteJob, file language.File) bool {
	if job.Runner == "doctest" {
		return isDoctestFile(job, file)
	}
	name := path.Base(file.Name)
	if !isPython(file) || name == "conftest.py" || name == "__init__.py" {
		return false
	}
	if language.IsTest(file) || strings.HasPrefix(name, "test") {
		return true
	}
	// A file of another name has tests of its own, unless it is there for other files to import.
	isImported := slices.ContainsFunc(job.SuiteFiles, func(other language.File) bool {
		return isPython(other) && other.Name != file.Name && mentionsModule(other, file.Name)
	})
	return !isImported && (definesTest().Match(file.Data) || len(job.SuiteFiles) == 1)
}

func isDoctestFile(job language.SuiteJob, file language.File) bool {
	if !isPython(file) {
		return hasExample().Match(text.Decode(file.Data))
	}
	// The examples of a helper that never uses the solution would be points for nothing.
	solution := job.Problem.Solution
	usesSolution := language.IsTest(file) || solution != "" && mentionsModule(file, solution)
	return hasExample().Match(file.Data) && (isCopy(job, file) || usesSolution)
}

// mentionsModule reports whether a file names another in an import, which may stand in a doctest example.
func mentionsModule(file language.File, other string) bool {
	name := regexp.QuoteMeta(strings.ToValidUTF8(withoutSuffix(path.Base(other)), "?"))
	return regexp.MustCompile(`(?m)^\s*(>>> )?(from|import)\s.*\b` + name + `\b`).Match(file.Data)
}
