package answers

import (
	"cmp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/problem"
)

const classSpec = `
classes:
  - name: Box
    methods:
      - {name: put, params: [{name: n, type: int}], raises: true}
      - {name: get, returns: int}
      - {name: show}
`

// filledSteps edits cases as if get returned what was last put, put refused 0, and show printed a line.
func filledSteps(t *testing.T, cases string) (edited, causes string) {
	t.Helper()
	files := fstest.MapFS{"problems/p.yaml": {Data: []byte(classSpec)}, caseFile: {Data: []byte(cases)}}
	draft, err := problem.NewCourse(files).LoadDraft("p")
	if err != nil {
		t.Fatal(err)
	}
	var fills []*fill
	for _, gap := range draft.Gaps {
		answered := *gap.Case
		answered.Steps = nil
		var held any = int64(0)
		for _, question := range gap.Case.Steps {
			step := &problem.Case{Name: question.Name, Call: question.Call}
			switch f := step.Call.Function; {
			case f.Name == "put" && step.Call.Args[0] == int64(0):
				step.Raises = &problem.Raises{Message: new("zero")}
			case f.Name == "put":
				held = step.Call.Args[0]
			case f.Name == "get":
				step.Returns = held
			case f.Prints:
				step.Prints = true
				step.Output = problem.Literal("box\n")
			}
			answered.Steps = append(answered.Steps, step)
		}
		f := &fill{Gap: gap}
		f.keepWritten(&answered)
		fills = append(fills, f)
	}
	c, err := plan(t.Context(), draft, fills)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range fills {
		causes += f.cause
	}
	return cmp.Or(string(c.edited[caseFile]), cases), causes
}

func TestEachStepGetsItsAnswerInPlace(t *testing.T) {
	for name, marked := range map[string]string{
		"flow": "- steps:\n    - {new: Box}\n    - {call: put, args: [4]} # why\n    - {call: get«, returns: 4»}\n" +
			"    - {call: put, args: [0]«, raises: {message: zero}»}\n    - {call: show}\n",
		"block": "- steps:\n  - new: Box\n  - call: get\n«    returns: 0\n»\n  # last\n  - call: get\n" +
			"«    returns: 0\n»  name: late\n- steps:\n  - new: Box\n  - call: get«\n    returns: 0»",
		"one line": "- {steps: [{new: Box}, {call: get«, returns: 0»}, {call: get, returns: «0»}]}\n",
		"written":  "- steps: [{new: Box}, {call: get, returns: 0x0}, {call: put, args: [0], raises: {}}]\n",
		"prints, shown by a later case": "- steps: [{new: Box}, {call: show«, prints: \"box\\n\"»}]\n" +
			"- steps: [{new: Box}, {call: show, prints: «\"box\\n\"»}]\n",
		"aliases": "- steps: &all [{new: Box}, &get {call: get«, returns: 0»}, *get]\n- steps: *all\n" +
			"- steps: [{new: Box}, *get]\n",
	} {
		before, after := beforeAndAfter(marked)
		for _, newline := range []string{"\n", "\r\n"} {
			got, causes := filledSteps(t, strings.ReplaceAll(before, "\n", newline))
			if want := strings.ReplaceAll(after, "\n", newline); got != want || causes != "" {
				t.Errorf("%s:\n got %q\nwant %q\n%s", name, got, want, causes)
			}
		}
	}
}

func TestAStepWithTwoAnswersThroughAnAliasIsLeft(t *testing.T) {
	const shared = "- steps: [{new: Box}, &get {call: get}, {call: put, args: [5]}, *get]\n"
	got, causes := filledSteps(t, shared+"- steps: [{new: Box}, {call: get}]\n")
	if want := shared + "- steps: [{new: Box}, {call: get, returns: 0}]\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if !strings.Contains(causes, "by hand: step 2 returns: 0; step 4 returns: 5") {
		t.Errorf("the cause is %s", causes)
	}
}
