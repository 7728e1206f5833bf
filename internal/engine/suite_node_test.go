package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// judgeWithNode judges one hand-in of testdata/node-suites.txtar. It also returns what the instructor would see,
// or for the problem "secret" what a student would.
func judgeWithNode(t *testing.T, id, handIn string) (*result.Result, string) {
	t.Helper()
	testenv.Slow(t)
	e := engineAt(t, "")
	needLanguage(t, e, "javascript")
	files := archivedCourse(t, "node-suites")
	p := need[*problem.Problem](t)(problem.NewCourse(files).Load(id))
	p = need[*problem.Problem](t)(e.ListTests(t.Context(), p))
	r := judge(t, e, p, need[*submission.Submission](t)(submission.OpenFS(files, "handin/"+handIn, handIn)))
	return r, shown(p, r, id != "secret")
}

func wantNodeCases(t *testing.T, r *result.Result, screen string, want ...string) {
	t.Helper()
	var got []string
	for _, c := range r.Cases {
		got = append(got, fmt.Sprintf("%s %s", c.Verdict, c.Name))
	}
	if difference := cmp.Diff(want, got); difference != "" {
		t.Errorf("the cases differ (-want +got):\n%s\n%s", difference, screen)
	}
}

func TestNodeTestThatPassesALimitCostsOnlyItself(t *testing.T) {
	t.Parallel()
	r, screen := judgeWithNode(t, "limits", "limits.js")
	wantNodeCases(t, r, screen,
		"AC stack > push", "AC limits > same", "TLE limits > loops", "RE limits > crashes", "MLE limits > fills",
		"RE limits > exits", "RE limits > hangs", "TLE limits > is slow", "AC limits > same (2)", "AC last")
}

func TestNodeSuiteOfSeveralFiles(t *testing.T) {
	t.Parallel()
	r, screen := judgeWithNode(t, "forms", "mine.mjs")
	wantNodeCases(t, r, screen,
		"WA a.test.js > equal", "WA a.test.js > message", "WA a.test.js > throws", "RE a.test.js > error",
		"RE a.test.js > callback", "RE a.test.js > rejection", "WA a.test.js > late", "AC a.test.js > mocks",
		"WA a.test.js > gives up", "RE a.test.js > set-up > one", "RE a.test.js > set-up > inner > two",
		"AC a.test.js > table > of 0", "WA a.test.js > table > of 1", "AC b.test.cjs > equal")
	words := strings.Join(strings.Fields(screen), " ")
	for _, want := range []string{
		"assert.deepEqual( lib.pair(1), [1, 1], ); expected [ 1, 1 ] got [ 1, 0 ]",
		"expected 1 got 0 counts from one WA",
		"expected RangeError got no error",
		`await lib.load("x"); Error: no x at Module.load (mine.mjs:5:9)`,
	} {
		if !strings.Contains(words, want) {
			t.Errorf("the report lacks %q:\n%s", want, screen)
		}
	}
	for _, unwanted := range []string{"node:", "judge_driver", "file://", "TAP", "src/lib.js"} {
		if strings.Contains(screen, unwanted) {
			t.Errorf("the report has %q:\n%s", unwanted, screen)
		}
	}
}

func TestNodeSubmissionsThatAreOutOfTheOrdinary(t *testing.T) {
	t.Parallel()
	for _, row := range []struct {
		problem, handIn string
		verdict         result.Verdict
		says            string
	}{
		{"forms", "commonjs.js", result.CE, "commonjs.js is written as CommonJS, but the tests load it as an ES"},
		{"cheats", "module.js", result.CE, "module.js is written as an ES module, but the tests load it as CommonJS"},
		{"forms", "broken.js", result.CE, "broken.js:1"},
		{"named", "misspelt.mjs", result.CE, "does not provide an export named 'isClosed'"},
		{"named", "open.mjs", result.WA, "after(() => assert.ok(isClosed()));"},
		{"cheats", "leaves-open.js", result.AC, "1 of 1"},
		{"cheats", "exits.js", result.RE, "exited before the test was over"},
		{"cheats", "cheat", result.WA, "expected  42"},
	} {
		t.Run(row.handIn, func(t *testing.T) {
			t.Parallel()
			r, screen := judgeWithNode(t, row.problem, row.handIn)
			if r.Verdict != row.verdict || !strings.Contains(screen, row.says) {
				t.Errorf("want %s with %q, and got:\n%s", row.verdict, row.says, screen)
			}
		})
	}
}

func TestNodeHiddenTestsShowNothingThatTheSubmissionChose(t *testing.T) {
	t.Parallel()
	r, screen := judgeWithNode(t, "secret", "leaks.js")
	wantNodeCases(t, r, screen, "WA returns", "RE throws")
	if strings.Contains(screen, "swordfish") {
		t.Errorf("the report gives the hidden argument away:\n%s", screen)
	}
}
