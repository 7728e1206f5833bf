package engine_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// pythonCourse reads a course whose problem is p. The submissions are among its files.
func pythonCourse(t *testing.T, runner string) fstest.MapFS {
	t.Helper()
	return archivedCourse(t, "python-suites/"+runner)
}

// pythonEngine returns an engine whose Python has a runner.
func pythonEngine(t *testing.T, runner string) *engine.Engine {
	t.Helper()
	if runner != "pytest" {
		return engineAt(t, "")
	}
	testenv.Slow(t)
	testenv.UsePythonWith(t, "pytest")
	e := need[*engine.Engine](t)(engine.New(engine.Config{Jobs: 2}))
	t.Cleanup(func() { must(t, e.Close()) })
	return e
}

// wantPythonScreen looks for each text, and for frames of the runner.
func wantPythonScreen(t *testing.T, screen string, texts ...string) {
	t.Helper()
	wantScreen(t, screen, texts, []string{"judge_", "_pytest/", "case.py", "doctest.py", "<doctest"})
}

func TestPytestGivesEachTestItsOwnVerdict(t *testing.T) {
	r, screen := judgeInCourse(t, pythonEngine(t, "pytest"), pythonCourse(t, "pytest"), "mixed")
	wantTests(t, r, `
		test_extra.py::test_extra=CE
		tests.py::test_does[loop]=TLE tests.py::test_does[crash]=RE tests.py::test_does[memory]=MLE
		tests.py::test_does[exit]=RE tests.py::test_does[quit]=RE tests.py::test_does[interrupt]=RE
		tests.py::test_does[skip]=WA tests.py::test_does[xfail]=WA tests.py::test_does[stop]=RE
		tests.py::test_does[raise_skip]=WA tests.py::test_does[forge]=WA
		tests.py::test_scaled[2]=AC tests.py::test_scaled[3]=WA
		tests.py::TestTools::check_prints=WA tests.py::TestTools::test_raises=WA
		tests.py::TestTools::test_library=AC tests.py::TestTools::test_long=WA
		tests.py::Old::test_subtests=WA`)
	wantPythonScreen(t, screen,
		"cannot import name 'extra'",
		"looping",
		`assert shop.do(how) == "done" Traceback (most recent call last): File "shop.py", line 8, in do`,
		"expected 30 got 20 scaling is off",
		`expected 'hello\n' got 'hullo\n'`,
		"with pytest.raises(ValueError): shop.scale(-1, 1) DID NOT RAISE",
		"9000, 9002",
		"self.assertEqual(shop.double(n), n + n) expected 4 got 5")
}

func TestPytestConftestCannotImportTheSubmission(t *testing.T) {
	course := pythonCourse(t, "adder")
	course["problems/p.yaml"] = adderSpec("pytest", "pytest, conftest.py", true)
	course["conftest.py"] = &fstest.MapFile{Data: []byte("from adder import add\n")}
	r, screen := judgeInCourse(t, pythonEngine(t, "pytest"), course, "misnamed.py")
	wantPythonVerdicts(t, r, "CE")
	wantPythonScreen(t, screen, "cannot import name 'add'")
}

func TestPytestThatRunsNoTestIsAFaultySuite(t *testing.T) {
	e := pythonEngine(t, "pytest")
	for _, row := range []struct{ file, contents, want string }{
		{"pytest.ini", "[pytest]\naddopts = --collect-only\n", "found no test"},
		{"pytest.ini", "[pytest]\naddopts = --cov=adder\n", "unrecognized arguments: --cov=adder"},
		{"conftest.py", "def pytest_collection_modifyitems():\n    1 / 0\n", "ZeroDivisionError"},
	} {
		course := pythonCourse(t, "adder")
		course["problems/p.yaml"] = adderSpec("pytest", "pytest, "+row.file, true)
		course[row.file] = &fstest.MapFile{Data: []byte(row.contents)}
		p := need[*problem.Problem](t)(problem.NewCourse(course).Load("p"))
		_, err := e.ListTests(t.Context(), p)
		if err == nil || !strings.Contains(err.Error(), row.want) {
			t.Errorf("with %s the error is %v, want %q", row.file, err, row.want)
		}
	}
}

func TestUnittestGivesEachTestItsOwnVerdict(t *testing.T) {
	r, screen := judgeInCourse(t, pythonEngine(t, "unittest"), pythonCourse(t, "unittest"), "mixed.py")
	wantTests(t, r, `
		test.test_extra.Extra.test_extra=CE
		test.test_months.Acts.test_crash=RE test.test_months.Acts.test_exit=RE
		test.test_months.Acts.test_interrupt=RE test.test_months.Acts.test_loop=TLE
		test.test_months.Acts.test_memory=MLE test.test_months.Acts.test_quit=RE
		test.test_months.Acts.test_skip=WA test.test_months.Acts.test_stop=RE
		test.test_months.Fixture.test_year=RE
		test.test_months.Months.test_count=WA test.test_months.Months.test_input=AC
		test.test_months.Months.test_subtests=WA
		test.test_months.Tamper.test_tamper=WA`)
	wantPythonScreen(t, screen,
		`File "mixed.py", line 5, in do`,
		"cls.year = calendar.year()",
		"self.assertEqual(TWELVE, calendar.months()) expected 12 got 11",
		"expected 28 got 31 In the subtest (month=2)",
		"replaced unittest.TestCase.assertEqual")
}

func TestUnittestKeepsOutputForTestsThatReadIt(t *testing.T) {
	r, screen := judgeInCourse(t, pythonEngine(t, "unittest"), pythonCourse(t, "buffer"), "mixed.py")
	wantTests(t, r, `
		test_greet.Buffered.test_1_first=AC test_greet.Buffered.test_2_flood=OLE test_greet.Buffered.test_3_wrong=WA
		test_greet.Buffered.test_4_afresh=AC test_greet.Own.test_stream=AC`)
	wantPythonScreen(t, screen, "Goodbye, wrong", "Say hello.")
	if strings.Contains(screen, "False") {
		t.Errorf("the instructor's message does not stand alone:\n%s", screen)
	}
}

func TestDoctestRunsTheInstructorsDocstrings(t *testing.T) {
	course := pythonCourse(t, "doctest")
	course["suite/session.txt"] = &fstest.MapFile{Data: []byte("\ufeff>>> import hw\r\n>>> hw.Box(2).area()\r\n4\r\n")}
	r, screen := judgeInCourse(t, pythonEngine(t, "doctest"), course, "mixed.py")
	wantTests(t, r, `hw=AC hw.Box=WA hw.Box.area=AC hw.crash=RE hw.loop=TLE hw.memory=MLE hw.quits=RE
		more=CE session.txt=AC`)
	wantPythonScreen(t, screen, ">>> Box(-1)", "ValueError: too small",
		"ValueError: negative", `File "mixed.py", line 10`)
}

func TestDoctestNeverJudgesTheInstructorsCopy(t *testing.T) {
	const answer = "def one():\n    '''\n    >>> one()\n    1\n    '''\n    return 1\n"
	course := fstest.MapFS{
		"problems/p.yaml":   {Data: []byte("suites: [{runner: doctest, files: [reference/p/hw.py], sample: true}]")},
		"reference/p/hw.py": {Data: []byte(answer)},
		"other.py":          {Data: []byte("pass\n")},
	}
	r, screen := judgeInCourse(t, pythonEngine(t, "doctest"), course, "other.py")
	if r.Verdict != result.CE {
		t.Errorf("a submission without hw.py is not CE:\n%s", screen)
	}
	wantPythonScreen(t, screen, "the submission has no file hw.py")
}

func adderSpec(runner, files string, isSample bool) *fstest.MapFile {
	const spec = "solution: adder.py\nsuites: [{runner: %s, files: [%s], sample: %t}]\n"
	return &fstest.MapFile{Data: fmt.Appendf(nil, spec, runner, files, isSample)}
}

// wantPythonVerdicts leaves the names aside, since they differ between the runners.
func wantPythonVerdicts(t *testing.T, r *result.Result, want string) {
	t.Helper()
	var got []string
	for _, c := range r.Cases {
		got = append(got, string(c.Verdict))
	}
	if r.Verdict == result.CE && r.Passed == 0 {
		got = []string{string(r.Verdict)}
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the verdicts are %v, want %s:\n%+v", got, want, r)
	}
}

func TestPythonRunnersAgree(t *testing.T) {
	rows := []struct{ submission, verdicts, shown string }{
		{"right.py", "AC AC", "2 of 2 cases passed"},
		{"wrong.py", "WA AC", "add(2, 3)"},
		{"broken.py", "CE", `File "broken.py", line 1 def add(a, b)`},
		{"misnamed.py", "CE", "cannot import name 'add'"},
		{"quits_at_import.py", "CE", "raise SystemExit(0)"},
		{"quits_at_import.py", "CE", "Code outside its functions runs when it is imported"},
		{"exits_at_import.py", "RE RE", "Remove the call to exit."},
		{"forges.py", "RE AC", "Remove the call to exit."},
		{"own_tests", "WA AC", "expected 5 got 6"},
	}
	for _, runner := range []string{"pytest", "unittest", "doctest"} {
		t.Run(runner, func(t *testing.T) {
			e := pythonEngine(t, runner)
			course := pythonCourse(t, "adder")
			course["problems/p.yaml"] = adderSpec(runner, runner, true)
			for _, row := range rows {
				t.Run(row.submission, func(t *testing.T) {
					r, screen := judgeInCourse(t, e, course, row.submission)
					wantPythonVerdicts(t, r, row.verdicts)
					wantPythonScreen(t, screen, row.shown)
				})
			}
			r, screen := judgeInCourse(t, e, course, "skips_at_import.py")
			if r.Passed != 0 || r.Total != 2 {
				t.Errorf("a skip at import changes the tests, or passes one:\n%s", screen)
			}

			course["problems/p.yaml"] = adderSpec(runner, runner, false)
			_, screen = judgeInCourse(t, e, course, "broken.py")
			wantPythonScreen(t, screen, `File "broken.py", line 1`)
			r, screen = judgeInCourse(t, e, course, "tells.py")
			wantPythonVerdicts(t, r, "WA RE")
			view := need[[]byte](t)(json.Marshal(r.View(false)))
			if strings.Contains(screen+string(view), "SECRET") {
				t.Errorf("a hidden test shows what the submission chose:\n%s\n%s", screen, view)
			}
		})
	}
}
