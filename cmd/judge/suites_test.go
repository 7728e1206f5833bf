package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/util/testenv"
)

const suiteSpec = `title: Double
solution: double.py
suites:
  - {runner: unittest, files: [test_open.py], sample: true}
  - {runner: unittest, files: [test_secret.py]%s}
`

// chosenText is what talkative says in each hidden test. Its source does not have it, since students see their source.
const chosenText = "CHOSEN"

// talkative passes the sample and one hidden test, and tries each way of getting text out of the others.
const talkative = `import sys, unittest
def double(n):
    if n < 3:
        return 2 * n
    said = "chosen".upper()
    print(said)
    print(said, file=sys.stderr)
    if n == 3:
        raise type(said, (Exception,), {})(said)
    if n == 4:
        raise unittest.SkipTest(said)
    if n == 5:
        sys.exit(said)
    return said
`

// unimportable passes the sample, and says something while the hidden suite imports it.
const unimportable = `import os
if os.path.exists("test_secret.py"):
    raise ImportError("chosen".upper())
def double(n):
    return 2 * n
`

// doublingTests is a unittest suite with a test for each number.
func doublingTests(numbers ...int) string {
	source := "import unittest\nfrom double import double\nclass T(unittest.TestCase):\n"
	for _, n := range numbers {
		source += fmt.Sprintf("    def test_%d(self): self.assertEqual(double(%d), %d)\n", n, n, 2*n)
	}
	return source
}

func suiteCourse(t *testing.T) (dir string) {
	t.Helper()
	testenv.NeedTool(t, "python3")
	dir = t.TempDir()
	testenv.WriteTree(t, dir, map[string]string{
		"problems/double.yaml":       fmt.Sprintf(suiteSpec, ""),
		"reference/double/double.py": "def double(n):\n    return 2 * n\n",
		"test_open.py":               doublingTests(1),
		"test_secret.py":             doublingTests(2, 3, 4, 5, 6),
	})
	return dir
}

func gradeSuites(t *testing.T, dir string) {
	t.Helper()
	command := exec.Command("judge", "grade", "double", "class", "--out", "out", "--trust-submissions")
	command.Dir = dir
	if said, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
}

func readText(t *testing.T, parts ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestGradeRunsOnlyTheSuiteThatChanged(t *testing.T) {
	t.Parallel()
	dir := suiteCourse(t)
	// Each run of a test that fails gives another answer, and so another diff.
	const random = "import os\ndef double(n):\n    return 4 if n == 2 else os.urandom(8).hex()\n"
	gradeAfter := func(edits map[string]string) (score float64, sample, hidden string) {
		t.Helper()
		testenv.WriteTree(t, dir, edits)
		gradeSuites(t, dir)
		var graded struct {
			Students []struct {
				Marks []struct{ Result result.View }
			}
		}
		if err := json.Unmarshal([]byte(readText(t, dir, "out", "results.json")), &graded); err != nil {
			t.Fatal(err)
		}
		r := graded.Students[0].Marks[0].Result
		return *r.Score, r.Cases[0].Diff, r.Cases[2].Diff
	}
	score, sample, hidden := gradeAfter(map[string]string{"class/ab12/a.py": random})
	if score != 20 || sample == "" || hidden == "" {
		t.Fatalf("at first: score %v, diffs %q and %q", score, sample, hidden)
	}
	weighted := fmt.Sprintf(suiteSpec, ", weights: {test_2: 4}")
	for _, step := range []struct {
		file, contents         string
		score                  float64
		runsSample, runsHidden bool
	}{
		{"problems/double.yaml", weighted, 50, false, false},
		{"reference/double/double.py", "def double(n):\n    return n + n\n", 50, false, false},
		{"test_secret.py", doublingTests(2, 3), 80, false, true},
		{"test_open.py", doublingTests(7), 80, true, false},
	} {
		score, newSample, newHidden := gradeAfter(map[string]string{step.file: step.contents})
		ranSample := newSample != sample
		ranHidden := newHidden != hidden
		if score != step.score || ranSample != step.runsSample || ranHidden != step.runsHidden {
			t.Errorf("after an edit of %s: score %v, ran the sample %v, ran the hidden suite %v",
				step.file, score, ranSample, ranHidden)
		}
		sample, hidden = newSample, newHidden
	}
}

func TestOnlyTheReportShowsWhatHiddenTestsSaid(t *testing.T) {
	t.Parallel()
	dir := suiteCourse(t)
	testenv.WriteTree(t, dir, map[string]string{
		"class/ab12/a.py": talkative, "class/cd34/a.py": talkative + "# another hand-in",
		"class/ef56/a.py": unimportable,
	})
	gradeSuites(t, dir)
	report := readText(t, dir, "out", "report.html")
	for _, want := range []string{chosenText, "2 students", "The first failing test"} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	for _, student := range []string{"ab12", "ef56"} {
		page := readText(t, dir, "out", "feedback", student+".html")
		if strings.Contains(page, chosenText) || !strings.Contains(page, "test_secret.T.test_3") {
			t.Errorf("the feedback of %s is:\n%s", student, page)
		}
	}
}

func TestAutograderOfSuites(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	root := unpackAutograderOf(t, suiteCourse(t), "10m")
	// The zip's spec names the tests, so no container runs the reference to find them.
	if err := os.RemoveAll(filepath.Join(root, "source", "course", "reference", "double")); err != nil {
		t.Fatal(err)
	}
	for source, score := range map[string]string{talkative: "20", unimportable: "0"} {
		testenv.WriteTree(t, root, map[string]string{"submission/a.py": source})
		output, failure := runAutograder(t, root, "auto")
		got, text := readGradescopeResults(t, root)
		if failure != nil || string(got.Score) != score || len(got.Tests) != 6 || strings.Contains(text, chosenText) {
			t.Errorf("%v\n%s\n%s", failure, output, text)
		}
	}
}

// suiteServer is a server that leaves the judging to a worker, with one student.
type suiteServer struct {
	t                    *testing.T
	address, queue, data string
	token                string
	// browser is signed in as the student.
	browser *http.Client
}

func startSuiteServer(t *testing.T, course string) *suiteServer {
	s := &suiteServer{t: t, address: freeAddress(t), queue: freeAddress(t), data: t.TempDir()}
	_, tokens := addStudents(t, s.data, 1)
	s.token = tokens[0]
	startDaemon(t, "serve", "--course", course, "--data", s.data, "--addr", s.address,
		"--workers-addr", s.queue, "--no-local-worker")
	awaitHealth(t, s.address)
	jar, _ := cookiejar.New(nil) // it never fails
	s.browser = &http.Client{Jar: jar}
	form := url.Values{"login": {"student-1"}, "password": {"a password"}}
	s.read(s.browser.PostForm("http://"+s.address+"/sign-in", form))
	return s
}

func (s *suiteServer) startWorker() *daemon {
	return startDaemon(s.t, "worker", "--nats", "nats://"+s.queue, "--data", s.data)
}

func (s *suiteServer) read(response *http.Response, err error) string {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		s.t.Fatal(response.Status, err)
	}
	return string(body)
}

func (s *suiteServer) page(path string) string {
	return s.read(s.browser.Get("http://" + s.address + path))
}

func (s *suiteServer) submissionJSON(id int64) string {
	request, _ := http.NewRequest(http.MethodGet, fmt.Sprintf("http://%s/api/v1/submissions/%d", s.address, id), nil)
	request.Header.Set("Authorization", "Bearer "+s.token)
	return s.read(http.DefaultClient.Do(request))
}

func TestAWorkerJudgesSuites(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	s := startSuiteServer(t, suiteCourse(t))
	s.startWorker()
	// The source of a test is coloured, so it has tags in it.
	statement := regexp.MustCompile(`<[^>]*>`).ReplaceAllString(s.page("/problems/double"), "")
	hasSample := strings.Contains(statement, "test_open.T.test_1") && strings.Contains(statement, "double(1), 2")
	if !hasSample || strings.Contains(statement, "test_secret") {
		t.Errorf("the problem's page is:\n%s", statement)
	}
	for source, score := range map[string]string{talkative: `"score":20,`, unimportable: `"score":0,`} {
		id := post(s.address, s.token, "a.py", source)
		eventually(t, "the verdict", func() bool { return strings.Contains(s.submissionJSON(id), `"done"`) })
		answer := s.submissionJSON(id)
		if !strings.Contains(answer, score) {
			t.Errorf("want %s in %s", score, answer)
		}
		for _, shown := range []string{answer, s.page(fmt.Sprint("/submissions/", id))} {
			if strings.Contains(shown, chosenText) || !strings.Contains(shown, "test_secret.T.test_3") {
				t.Errorf("the student is shown:\n%s", shown)
			}
		}
	}
}

// The server has no Python here, so only the worker can find that the suite has no test with the name in the spec.
func TestAWorkerOnWhichTheReferenceFailsGivesNoScore(t *testing.T) {
	testenv.Slow(t)
	course := suiteCourse(t)
	const spec = "solution: double.py\nsuites: [{runner: unittest, files: [test_secret.py], tests: [renamed]}]\n"
	testenv.WriteTree(t, course, map[string]string{"problems/double.yaml": spec})
	wholePath := os.Getenv("PATH")
	t.Setenv("PATH", filepath.Dir(testenv.NeedTool(t, "judge")))
	s := startSuiteServer(t, course)
	t.Setenv("PATH", wholePath)
	worker := s.startWorker()
	id := post(s.address, s.token, "a.py", "def double(n):\n    return n + n\n")
	eventually(t, "the worker's answer", func() bool { return strings.Contains(worker.said(), "submission=") })
	if !strings.Contains(worker.said(), "does not work with the accepted reference") {
		t.Error("the worker did not name the cause")
	}
	if answer := s.submissionJSON(id); strings.Contains(answer, `"score":0`) {
		t.Errorf("the student got a zero: %s", answer)
	}
}

func TestRulesPassOverAStudentsCopyOfASuitesFile(t *testing.T) {
	t.Parallel()
	dir := suiteCourse(t)
	const helper = "NUMBERS = sorted([2, 1])\n"
	const right = "def double(n):\n    return 2 * n\n"
	testenv.WriteTree(t, dir, map[string]string{
		"problems/double.yaml": "solution: double.py\nforbid: {names: [sorted]}\n" +
			"suites: [{runner: unittest, files: [test_open.py, helper.py]}]",
		"helper.py":      helper,
		"copy/double.py": right, "copy/helper.py": helper,
		"own/double.py": right, "own/mine.py": helper,
	})
	for folder, want := range map[string]string{"copy": "accepted", "own": "mine.py:1: this problem forbids"} {
		if said := allSaidIn(dir, "run", "double", folder); !strings.Contains(said, want) {
			t.Errorf("%s: got %s, want %q", folder, said, want)
		}
	}
}

func TestRunRefusesNamedTestsThatTheReferenceFails(t *testing.T) {
	t.Parallel()
	dir := suiteCourse(t)
	testenv.WriteTree(t, dir, map[string]string{"problems/double.yaml": fmt.Sprintf(suiteSpec, ", tests: [misspelt]")})
	said := allSaidIn(dir, "run", "double", "reference/double/double.py")
	if !strings.Contains(said, "does not work with the accepted reference") || strings.Contains(said, "score") {
		t.Error(said)
	}
}

// allSaidIn returns all that a command says, whatever its exit status.
func allSaidIn(dir string, args ...string) string {
	command := exec.Command("judge", args...)
	command.Dir = dir
	said, _ := command.CombinedOutput()
	return string(said)
}

func TestGradingWithoutTheRunnerLosesNothing(t *testing.T) {
	t.Parallel()
	dir := suiteCourse(t)
	testenv.WriteTree(t, dir, map[string]string{"class/ab12/a.py": "def double(n):\n    return 4\n"})
	wantGrading := func(path, wantRow, wantSaid string) {
		t.Helper()
		command := exec.Command("judge", "grade", "double", "class", "--out", "out", "--trust-submissions")
		command.Dir = dir
		command.Env = append(os.Environ(), "PATH="+path)
		said, _ := command.CombinedOutput() // the row tells of a failure
		grades := readText(t, dir, "out", "grades.csv")
		if !strings.Contains(grades, wantRow) || !strings.Contains(string(said), wantSaid) {
			t.Fatalf("got %s and %s, want %q and %q", grades, said, wantRow, wantSaid)
		}
	}
	withPython, withoutPython := os.Getenv("PATH"), t.TempDir()
	wantGrading(withPython, "ab12,,20,20,", "1 submission judged now.")
	wantGrading(withoutPython, "ab12,,20,20,", "0 submissions judged now.")
	weighted := fmt.Sprintf(suiteSpec, ", weights: {test_2: 4}")
	testenv.WriteTree(t, dir, map[string]string{"problems/double.yaml": weighted})
	wantGrading(withoutPython, "judge error", "python3")
	wantGrading(withPython, "ab12,,50,50,", "0 submissions judged now, 1 scored again")
}

func TestOneCauseOutsideTheTestsIsSaidOnce(t *testing.T) {
	t.Parallel()
	dir := suiteCourse(t)
	testenv.WriteTree(t, dir, map[string]string{"exits.py": "import os\nos._exit(3)\n"})
	said := allSaidIn(dir, "run", "double", "exits.py", "--reveal")
	if strings.Count(said, "exit status 3") != 2 || !strings.Contains(said, "and 4 more cases, for the same reason") {
		t.Errorf("each of the two suites should say it once: %s", said)
	}
}

func TestShowHasOnlyTheSampleTests(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.WriteTree(t, dir, map[string]string{
		"problems/double.yaml": `solution: double.py
suites:
  - {runner: unittest, files: [test_open.py, oracle.py], sample: true}
  - {runner: doctest, files: [double.py, examples.txt], sample: true}
  - {runner: unittest, files: [test_secret.py]}
`,
		"test_open.py":   doublingTests(1),
		"oracle.py":      "SECRET = 1",
		"double.py":      "def double(n):\n    '''\n    >>> double(5)\n    10\n    '''\n    return SECRET\n",
		"examples.txt":   ">>> double(7)\n14\n",
		"test_secret.py": doublingTests(2) + "# SECRET",
	})
	said := allSaidIn(dir, "show", "double")
	hasSamples := strings.Contains(said, "double(1), 2") && strings.Contains(said, "double(7)")
	if !hasSamples || strings.Contains(said, "SECRET") {
		t.Error(said)
	}
}
