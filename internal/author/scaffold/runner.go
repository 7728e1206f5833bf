package scaffold

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
)

var (
	usesPytest = lazy.Regexp(`(?m)^\s*(import|from)\s+pytest\b|^(async\s+)?def\s+test|^class\s+Test\w*(\(\))?:`)
	// Importing unittest is not enough, since tests of any kind use unittest.mock.
	usesUnittest = lazy.Regexp(`(?m)^\s*class\s+\w+\([^)]*TestCase\b`)
	hasDoctest   = lazy.Regexp(`(?m)^[\sr"']*>>> `)
	usesJUnit    = lazy.Regexp(`\b(org\.junit|junit\.framework)\.`)
	usesNodeTest = lazy.Regexp(`["']node:test["']`)
	callsTest    = lazy.Regexp(`(?m)^\s*(describe|it|test)\(`)

	doctestSuffixes = []string{".py", ".txt", ".rst", ".md", ".doctest"}
	languages       = sync.OnceValue(builtin.Languages)
)

// languageOf returns the id of the language that a file is source in, if that language has a test runner.
func languageOf(file source) string {
	for _, runner := range problem.Runners() {
		for _, l := range languages() {
			if l.ID == problem.RunnerLanguage(runner) && l.Owns(file.name) {
				return l.ID
			}
		}
	}
	return ""
}

// runnerOf returns the runner that a file shows itself to be written for, or "".
func runnerOf(file source) string {
	switch languageOf(file) {
	case "go":
		if strings.HasSuffix(file.name, "_test.go") {
			return "go"
		}
	case "java":
		if usesJUnit().MatchString(file.code) {
			return "junit"
		}
	case "javascript":
		if usesNodeTest().MatchString(file.code) {
			return "node"
		}
	case "python":
		// A solution may well have a function such as test_prime.
		isPytest := usesPytest().MatchString(file.code) && strings.Contains(file.code, "assert")
		if isPytest || strings.Contains(file.code, "import pytest") || path.Base(file.name) == "conftest.py" {
			return "pytest"
		}
		if usesUnittest().MatchString(file.code) {
			return "unittest"
		}
	}
	if slices.Contains(doctestSuffixes, file.suffix()) && hasDoctest().MatchString(file.code) {
		return "doctest"
	}
	return ""
}

// findRunner tells the runner from a suite's files.
func findRunner(files []source) (string, error) {
	found := map[string]source{}
	for _, file := range slices.Backward(files) {
		found[runnerOf(file)] = file
	}
	// pytest runs unittest's tests too. Examples beside other tests are taken for documentation.
	chosen := ""
	for _, runner := range []string{"pytest", "unittest", "go", "junit", "node"} {
		file, isFound := found[runner]
		if isFound && chosen == "" {
			chosen = runner
		}
		if isFound && problem.RunnerLanguage(runner) != problem.RunnerLanguage(chosen) {
			return "", fmt.Errorf("%s is for %s and %s is for %s, but a problem's suites are in one language",
				found[chosen].name, chosen, file.name, runner)
		}
	}
	if chosen != "" {
		return chosen, nil
	}
	if _, isFound := found["doctest"]; isFound {
		return "doctest", nil
	}
	return "", explainNoRunner(files)
}

func explainNoRunner(files []source) error {
	for _, file := range files {
		switch language := languageOf(file); {
		case language == "javascript" && callsTest().MatchString(file.code):
			return fmt.Errorf("%s does not import node:test, which is the only runner for JavaScript; "+
				"tests for Jest or Mocha must be ported to it", file.name)
		case language == "go" && strings.Contains(file.code, `"testing"`):
			return fmt.Errorf("go test would not run %s; the name of a file of tests ends in _test.go", file.name)
		}
	}
	where := files[0].name
	if len(files) > 1 {
		where += " or the other files"
	}
	return errors.New("found no tests in " + where + "; if there are some, name their runner with --runner: " +
		strings.Join(problem.Runners(), ", "))
}
