package engine_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// judgeWithGoTest judges one hand-in of testdata/go-suites.txtar.
func judgeWithGoTest(t *testing.T, id, handIn string) (*problem.Problem, *result.Result) {
	t.Helper()
	testenv.Slow(t)
	e := engineAt(t, "")
	needLanguage(t, e, "go")
	archive := txtar.Parse(need[[]byte](t)(fs.ReadFile(testdata, "testdata/go-suites.txtar")))
	files := fstest.MapFS{}
	for _, file := range archive.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	p := need[*problem.Problem](t)(problem.NewCourse(files).Load(id))
	p = need[*problem.Problem](t)(e.ListTests(t.Context(), p))
	r := judge(t, e, p, need[*submission.Submission](t)(submission.OpenFS(files, "handin/"+handIn, handIn)))
	t.Logf("toolchain: %s", r.Toolchain)
	return p, r
}

// goTests has the cases of each problem.
var goTests = map[string]string{
	"calc": "TestPlain TestTable/2 TestTable/3 TestTable/4 TestLong TestParallel/5 TestParallel/6 TestParallel/7 " +
		"FuzzDouble/seed#0 ExampleDouble",
	"store":    "TestFiles TestSettings TestTotal/none TestTotal/two_apples",
	"vendored": "TestOne TestTwo",
	"folders":  "high.TestValue low.TestValue",
}

func TestGoSuites(t *testing.T) {
	t.Parallel()
	for _, row := range []struct {
		problem, handIn string
		// verdicts is empty for a submission that does not compile.
		verdicts string
		// says has parts of the report, with single spaces.
		says []string
	}{
		{"calc", "right.go", "AC AC AC AC AC AC AC AC AC AC", []string{"score 100/100"}},
		{"calc", "wrong.go", "WA AC RE AC AC AC RE AC WA WA", []string{
			"expect(t, 1) expected 2 got 31337 prints CHOSEN output calc_test.go:17: Double(1) = 31337, want 2",
			"index out of range [3] with length 0 at wrong.go:20, in pick at wrong.go:11, in Double",
			"expected 20 got -10 The example printed something else.",
		}},
		{"calc", "limits.go", "AC TLE RE MLE TLE AC TLE AC AC AC", []string{
			"panic: in a goroutine at limits.go:18", "at limits.go:21, in Double", "score 50/100",
		}},
		{"calc", "exits-at-once.go", "RE RE RE RE RE RE RE RE RE RE", []string{"Remove the call to exit."}},
		{"calc", "leaves.go", "RE RE RE AC AC RE AC AC RE RE", []string{"os.Exit(0)", "runtime.Goexit"}},
		{"calc", "imitates.go", "WA AC AC AC AC AC AC AC AC AC", []string{"Double(1) = 0, want 2"}},
		{"calc", "own-tests", "WA WA WA WA WA WA WA WA WA WA", []string{"Double(1) = 0, want 2"}},
		{"calc", "linkname.go", "", []string{"linkname.go:5:1: //go:linkname cannot be used"}},
		{"calc", "driver.go", "", []string{`driver.go:3:8: cannot import "judge_suite"`}},
		{"calc", "misnamed.go", "", []string{"calc_test.go:11:12: undefined: Double"}},
		{"hidden", "broken.go", "", []string{"broken.go:3:33: undefined: m"}},
		{"store", "too-cheap.go", "AC AC AC WA", []string{"expected 6 got 2"}},
		{"store", "never-opens.go", "AC AC WA WA", []string{"store_test.go:53: the store is closed"}},
		{"store", "stays-open.go", "WA WA WA WA", []string{"a check after them failed", "the store is still open"}},
		{"vendored", "divides.go", "WA WA", []string{
			"expected 2 got 7 calc_test.go:10: Not equal:", "integer divide by zero at divides.go:3 WA",
		}},
		{"folders", "lab", "WA AC", []string{"if high.Value != 2 {"}},
	} {
		t.Run(row.handIn, func(t *testing.T) {
			t.Parallel()
			p, r := judgeWithGoTest(t, row.problem, row.handIn)
			screen := shown(p, r, false)
			t.Log(screen)
			if row.verdicts == "" {
				wantVerdict(t, p, r, result.CE)
			} else {
				var want []string
				for i, name := range strings.Fields(goTests[row.problem]) {
					want = append(want, name+"="+strings.Fields(row.verdicts)[i])
				}
				wantTests(t, r, strings.Join(want, " "))
			}
			words := strings.Join(strings.Fields(screen), " ")
			for _, want := range row.says {
				if !strings.Contains(words, want) {
					t.Errorf("the report lacks %q", want)
				}
			}
			for _, unwanted := range []string{"testing.go", "suitedriver", "source/file", "tests/", "--- FAIL"} {
				if strings.Contains(screen, unwanted) {
					t.Errorf("the report has %q", unwanted)
				}
			}
		})
	}
}

func TestGoSuitesStayHidden(t *testing.T) {
	t.Parallel()
	for handIn, secrets := range map[string][]string{
		"wrong.go":    {"CHOSEN output", "CHOSEN panic", "31337", "expect(t, 1)"},
		"misnamed.go": {"calc_test.go"},
	} {
		_, r := judgeWithGoTest(t, "hidden", handIn)
		for _, secret := range secrets {
			if all := fmt.Sprint(r.View(true)); !strings.Contains(all, secret) {
				t.Errorf("the instructor does not see %q in %s", secret, all)
			}
			if all := fmt.Sprint(r.View(false)); strings.Contains(all, secret) {
				t.Errorf("the student sees %q in %s", secret, all)
			}
		}
	}
}
