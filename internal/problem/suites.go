package problem

import (
	"math/big"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/yamlnode"
)

// runnerLanguages gives the language of each runner that a suite can name.
var runnerLanguages = map[string]string{
	"unittest": "python", "doctest": "python", "pytest": "python", "go": "go", "junit": "java", "node": "javascript",
}

// Runners lists the runners that a suite can name.
func Runners() []string { return []string{"unittest", "doctest", "pytest", "go", "junit", "node"} }

// RunnerLanguage returns the id of the language that a runner is for.
func RunnerLanguage(runner string) string { return runnerLanguages[runner] }

// Suite is tests that a course already has, with the runner that they were written for.
type Suite struct {
	Runner string
	// Files has the tests and what they need.
	Files    []File
	Sample   bool
	Weights  []TestWeight
	Group    string
	Position string
	// Tests names its tests. It is nil until they are known, from the spec or from a run with the accepted reference.
	Tests []string
}

// TestWeight is the weight of the tests whose names match a pattern.
type TestWeight struct {
	Pattern  string
	Weight   *big.Rat
	Position string
}

// Test is what a case runs if it comes from a suite.
type Test struct {
	Suite *Suite
	// Name is the runner's name for it.
	Name string
}

func (l *loader) readSuites() {
	if !l.spec.Has("suites") {
		l.spec.Forbid("is for problems with suites", "solution")
		return
	}
	l.readSolutionPath()
	nodes := l.spec.Get("suites").List()
	if len(nodes) == 0 {
		l.spec.Get("suites").Failf("the list of suites is empty")
	}
	for _, n := range nodes {
		suite := l.readSuite(n)
		if n.Err() != nil {
			return
		}
		l.Suites = append(l.Suites, suite)
		first := l.Suites[0].Runner
		if RunnerLanguage(suite.Runner) != RunnerLanguage(first) {
			n.Failf("%s and %s are for different languages, and a submission has only one", first, suite.Runner)
		}
	}
}

func (l *loader) readSolutionPath() {
	if !l.spec.Has("solution") {
		return
	}
	l.Solution = l.spec.Get("solution").String()
	if !isFilePath(l.Solution) {
		l.spec.Get("solution").Expected("a file name such as wallet.py or src/wallet.py")
	}
}

func (l *loader) readSuite(n yamlnode.Node) *Suite {
	fields := n.Fields("runner", "files", "sample", "weights", "group", "tests")
	suite := &Suite{
		Runner:   fields.Need("runner").Choice(Runners()...),
		Files:    l.readFileList(fields.Need("files"), "files of the suite"),
		Sample:   fields.Get("sample").Bool(),
		Group:    fields.Get("group").String(),
		Position: n.Position(),
	}
	if len(suite.Files) == 0 {
		fields.Get("files").Failf("the suite has no files")
	}
	// The docstrings of a doctest suite may well stand in the instructor's copy of the solution's file.
	isSolution := func(f File) bool { return strings.EqualFold(f.Name, l.Solution) }
	if suite.Runner != "doctest" && slices.ContainsFunc(suite.Files, isSolution) {
		fields.Get("files").Failf("the suite has a file %s, which would take the place of the submission; "+
			"move it to reference/%s/ if it is the solution, or list it under starters", l.Solution, l.ID)
	}
	for _, entry := range fields.Get("weights").Entries() {
		suite.Weights = append(suite.Weights,
			TestWeight{entry.Key.String(), entry.Value.Amount(), entry.Key.Position()})
	}
	l.checkSuiteScoring(suite, fields)
	if fields.Has("tests") {
		suite.Tests = readTestNames(fields.Get("tests"))
	}
	return suite
}

func (l *loader) checkSuiteScoring(suite *Suite, fields yamlnode.Fields) {
	if l.Scoring != PerCase {
		fields.Forbid("has no effect under scoring: "+string(l.Scoring), "weights")
	}
	if l.Scoring != ByGroups {
		fields.Forbid("needs scoring: groups", "group")
		return
	}
	if suite.Group == "" && !suite.Sample {
		fields.Failf("under scoring: groups, a hidden suite needs a group")
	}
	if fault := l.checkGroupName(suite.Group); fault != "" {
		fields.Get("group").Failf("%s", fault)
	}
}

func readTestNames(list yamlnode.Node) []string {
	var names []string
	seen := map[string]bool{}
	for _, n := range list.List() {
		name := n.String()
		if seen[name] {
			n.Failf("the test %q is listed twice", name)
		}
		seen[name] = true
		names = append(names, name)
	}
	if len(names) == 0 {
		list.Failf("the list of tests is empty; leave it out to take the tests that the accepted reference passes")
	}
	return names
}
