package engine_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// pythonCourse reads a course whose problem is p. The submissions are among its files.
func pythonCourse(t *testing.T, runner string) fstest.MapFS {
	t.Helper()
	archive := need[[]byte](t)(testdata.ReadFile("testdata/python-suites/" + runner + ".txtar"))
	course := fstest.MapFS{}
	for _, file := range txtar.Parse(archive).Files {
		course[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return course
}

// judgePython judges a file or folder of a course, and returns what judge run prints too.
func judgePython(t *testing.T, course fstest.MapFS, name string) (*result.Result, string) {
	t.Helper()
	p := need[*problem.Problem](t)(problem.NewCourse(course).Load("p"))
	s := need[*submission.Submission](t)(submission.OpenFS(course, name, name))
	r := judge(t, engineAt(t, ""), p, s)
	return r, shown(p, r, true)
}

// wantShown looks for each text on a screen, whatever the spaces and line breaks between its words.
func wantShown(t *testing.T, screen string, texts ...string) {
	t.Helper()
	words := strings.Join(strings.Fields(screen), " ")
	for _, want := range texts {
		if !strings.Contains(words, want) {
			t.Errorf("%q is not in:\n%s", want, screen)
		}
	}
	for _, unwanted := range []string{"judge_", "_pytest", "case.py", "doctest.py", "<doctest"} {
		if strings.Contains(screen, unwanted) {
			t.Errorf("the runner's %q is in:\n%s", unwanted, screen)
		}
	}
	t.Log(screen)
}

func TestPytestGivesEachTestItsOwnVerdict(t *testing.T) {
	testenv.Slow(t)
	r, screen := judgePython(t, pythonCourse(t, "pytest"), "mixed")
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
	wantShown(t, screen,
		"cannot import name 'extra'",
		"looping",
		`assert shop.do(how) == "done" Traceback (most recent call last): File "shop.py", line 8, in do`,
		"expected 30 got 20 scaling is off",
		`expected 'hello\n' got 'hullo\n'`,
		"with pytest.raises(ValueError): shop.scale(-1, 1) DID NOT RAISE",
		"9000, 9002",
		"self.assertEqual(shop.double(n), n + n) expected 4 got 5")
}

func TestPytestCannotImportTheSubmission(t *testing.T) {
	testenv.Slow(t)
	course := pythonCourse(t, "pytest")
	for _, row := range []struct{ name, conftest, want string }{
		{"broken.py", "", `File "broken.py", line 1`},
		{"quits.py", "", "SystemExit"},
		{"mixed", "\nfrom shop import extra\n", "cannot import name 'extra'"},
	} {
		conftest := course["suite/conftest.py"]
		conftest.Data = append(conftest.Data, row.conftest...)
		r, screen := judgePython(t, course, row.name)
		if r.Verdict != result.CE || r.Passed != 0 {
			t.Errorf("%s is not CE:\n%s", row.name, screen)
		}
		wantShown(t, screen, row.want)
	}
}

func TestUnittestGivesEachTestItsOwnVerdict(t *testing.T) {
	r, screen := judgePython(t, pythonCourse(t, "unittest"), "mixed.py")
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
	wantShown(t, screen,
		`File "mixed.py", line 5, in do`,
		"cls.year = calendar.year()",
		"self.assertEqual(TWELVE, calendar.months()) expected 12 got 11",
		"expected 28 got 31 In the subtest (month=2)",
		"replaced unittest.TestCase.assertEqual")
}

func TestDoctestRunsTheInstructorsDocstrings(t *testing.T) {
	course := pythonCourse(t, "doctest")
	course["suite/session.txt"] = &fstest.MapFile{Data: []byte("\ufeff>>> import hw\r\n>>> hw.Box(2).area()\r\n4\r\n")}
	r, screen := judgePython(t, course, "mixed.py")
	wantTests(t, r, `hw=AC hw.Box=WA hw.Box.area=AC hw.crash=RE hw.loop=TLE hw.memory=MLE hw.quits=RE
		more=CE session.txt=AC`)
	wantShown(t, screen, ">>> Box(-1)", "ValueError: too small", "ValueError: negative", `File "mixed.py", line 10`)
}

func TestDoctestNeverJudgesTheInstructorsCopy(t *testing.T) {
	const answer = "def one():\n    '''\n    >>> one()\n    1\n    '''\n    return 1\n"
	course := fstest.MapFS{
		"problems/p.yaml":   {Data: []byte("suites: [{runner: doctest, files: [reference/p/hw.py], sample: true}]")},
		"reference/p/hw.py": {Data: []byte(answer)},
		"other.py":          {Data: []byte("pass\n")},
	}
	r, screen := judgePython(t, course, "other.py")
	if r.Verdict != result.CE {
		t.Errorf("a submission without hw.py is not CE:\n%s", screen)
	}
	wantShown(t, screen, "the submission has no file hw.py")
}
