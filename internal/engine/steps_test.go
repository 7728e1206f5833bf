package engine_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
)

const emptyShelfSpec = `
classes:
  - {name: Shelf, methods: [{name: take, returns: int, raises: true}]}
samples:
  - steps: [{new: Shelf}, {call: take, raises: {message: empty}}]
`

func TestOnlyThePrintsOfStepsCountAsOutput(t *testing.T) {
	t.Parallel()
	p := parseProblem(t, "limits: {output: 1KiB}"+emptyShelfSpec)
	steps := p.Cases[0].Steps
	p.Cases[0].Steps = append(steps[:1:1], slices.Repeat(steps[1:], 512)...)
	for prints, want := range map[string]result.Verdict{
		`print("x")`:                   result.AC,
		`print("xx")`:                  result.OLE,
		`print("xx", file=sys.stderr)`: result.OLE,
		`while True: print("x" * 999)`: result.OLE,
	} {
		source := "import sys\nclass Shelf:\n  def take(self):\n    " + prints + "\n    raise IndexError('empty')\n"
		wantVerdict(t, p, judge(t, engineAt(t, ""), p, submission.FromSource("shelf.py", source)), want)
	}
}

func TestABinaryCanPrintBetweenItsReplies(t *testing.T) {
	t.Parallel()
	e := shellEngine(t, engineAt(t, ""), ":")
	p := parseProblem(t, emptyShelfSpec)
	const made, refused = `echo '{"return":null}'; `, `echo '{"error":{"message":"empty"}}'; `
	for source, want := range map[string]result.Verdict{
		made + `echo '{1, 2}'; echo '{"made":true}'; ` + refused: result.AC,
		made + `printf '%2000000s\n' x; ` + refused:              result.AC,
		made + `printf '{"return":%2000000s}\n' 1; ` + refused:   result.WA,
		made + made + refused:                                    result.WA,
		made:                                                     result.RE,
	} {
		wantVerdict(t, p, judge(t, e, p, script(source)), want)
	}
}

func TestNodesBesideSuitesGetAWarning(t *testing.T) {
	t.Parallel()
	const spec = `
functions: [{name: same, params: [{name: head, type: linked<int>}], returns: linked<int>}]
samples: [{args: [[1]], returns: [1]}]
suites: [{runner: unittest, files: [test_same.py], tests: [test_same.py::Same::test_one]}]
`
	for more, want := range map[string]int{"": 1, "modules: [nodes.py]": 0} {
		files := fstest.MapFS{
			"problems/test.yaml": {Data: []byte(spec + more)},
			"test_same.py":       {Data: []byte("import unittest")},
			"nodes.py":           {Data: []byte("class ListNode: pass")},
		}
		p := need[*problem.Problem](t)(problem.NewCourse(files).Load("test"))
		findings := need[engine.Findings](t)(engineAt(t, "").Inspect(t.Context(), p))
		if len(findings.Warnings) != want {
			t.Errorf("with %q, got the warnings %q", more, findings.Warnings)
		}
	}
}

func TestAdviceOnWhatIsMissing(t *testing.T) {
	t.Parallel()
	p := parseProblem(t, `
functions: [{name: weigh, returns: int}]
classes: [{name: Shelf, methods: [{name: put}, {name: pull}]}]
samples: [{steps: [{new: Shelf}, {call: pull}]}, {args: [], returns: 0}]`)
	const source = "class Shelf:\n  def put(self): pass\nclass Solution:\n  def weigh(self): return 0\n"
	r := judge(t, engineAt(t, ""), p, submission.FromSource("shelf.py", source))
	if r.Cases[0].Verdict != result.CE || strings.Contains(r.Cases[0].Message, "nearest") {
		t.Errorf("for a missing method, got %s: %s", r.Cases[0].Verdict, r.Cases[0].Message)
	}
	if !strings.HasSuffix(r.Cases[1].Message, "Solution.weigh. It must be a function of its own, and not a method.") {
		t.Errorf("for a function in a class, got: %s", r.Cases[1].Message)
	}
}
