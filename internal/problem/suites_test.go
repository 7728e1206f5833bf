package problem_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/problem"
)

func loadSuites(spec, testFile string) (*problem.Problem, error) {
	return problem.NewCourse(fstest.MapFS{
		"problems/p.yaml":  {Data: []byte(spec)},
		"suites/test_a.py": {Data: []byte(testFile)},
		"suites/wallet.py": {},
	}).Load("p")
}

func TestFaultySuitesAreRefused(t *testing.T) {
	const files = "files: [suites/test_a.py]"
	for _, row := range [][2]string{
		{"suites: []", "the list of suites is empty"},
		{"suites: [{runner: pytst, " + files + "}]", "pytest"},
		{"suites: [{runner: pytest, files: []}]", "no files"},
		{"suites: [{runner: pytest, files: [suites/gone.py]}]", "suites/gone.py"},
		{"suites: [{runner: pytest, " + files + "}, {runner: go, " + files + "}]", "different languages"},
		{"solution: wallet.py\nsuites: [{runner: pytest, files: [suites]}]", "take the place of the submission"},
		{"solution: ../wallet.py\nsuites: [{runner: pytest, " + files + "}]", "a file name"},
		{"solution: wallet.py\nsamples: [{input: a, output: b}]", "is for problems with suites"},
		{"suites: [{runner: pytest, group: g, " + files + "}]", "needs scoring: groups"},
		{"scoring: groups\ngroups: [{name: g, points: 1}]\nsuites: [{runner: pytest, " + files + "}]", "needs a group"},
		{"suites: [{runner: pytest, tests: [a, a], " + files + "}]", "listed twice"},
		{"suites: [{runner: pytest, tests: [a], weights: {a: 0}, " + files + "}]", "every case has weight 0"},
		{"packages: [scikit-learn]\nsuites: [{runner: pytest, " + files + "}]", "sklearn"},
	} {
		_, err := loadSuites(row[0], "")
		if err == nil || !strings.Contains(err.Error(), row[1]) || !strings.Contains(err.Error(), "p.yaml:") {
			t.Errorf("%s\ngot %v, want %q", row[0], err, row[1])
		}
	}
}

func TestWeightsGoByPatternsOfNames(t *testing.T) {
	p, err := loadSuites(`
suites:
  - runner: pytest
    files: [suites/test_a.py]
    tests: ["a.py::test_add[1]", "a.py::test_add[2]", a.py::test_add_more, TestAdd/big/overdraft, other]
    weights: {"test_add[2]": 5, test_add: 2, "*overdraft*": 3}
`, "")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range p.Cases {
		got = append(got, fmt.Sprint(c.Weight))
	}
	if want := "2/1 5/1 <nil> 3/1 <nil>"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestASuitesFilesBearOnItsCasesAlone(t *testing.T) {
	const spec = "samples: [{input: a, output: b}]\nsuites: [{runner: pytest, files: [suites/test_a.py], tests: [t]}]"
	var prints []problem.Fingerprint
	for _, testFile := range []string{"old", "new"} {
		p, err := loadSuites(spec, testFile)
		if err != nil {
			t.Fatal(err)
		}
		fingerprint, err := p.Fingerprint()
		if err != nil {
			t.Fatal(err)
		}
		prints = append(prints, fingerprint)
	}
	before, after := prints[0], prints[1]
	if before.Setup != after.Setup || before.Cases[0] != after.Cases[0] || before.Cases[1] == after.Cases[1] {
		t.Errorf("before %v, after %v", before, after)
	}
}

func TestWhichTestsAreWithinAGroup(t *testing.T) {
	for _, row := range []struct {
		runner, test, group string
		want                bool
	}{
		{"node", "Stack > is empty", "Stack", true},
		{"node", "Stack.push > grows", "Stack", false},
		{"node", "slug() lowers", "slug", false},
		{"node", "slug", "", true},
		{"junit", "StackTest.grows[1]", "StackTest", true},
		{"junit", "StackTestTwo.grows", "StackTest", false},
	} {
		suite := problem.Suite{Runner: row.runner}
		if suite.IsWithinGroup(row.test, row.group) != row.want {
			t.Errorf("wrong for %+v", row)
		}
	}
}
