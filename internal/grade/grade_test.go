package grade

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/sqlite"
	"github.com/judge/judge/internal/util/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Run(m, func() {})) }

const (
	spec = `samples: [{input: 1, output: 2}]
hidden: [{input: 2, output: 4}, {input: 3, output: 6}]
`
	right = "read n; echo $((2 * n))"
	// halfRight passes one of the two hidden cases.
	halfRight = "read n; echo $((n * n))"
)

// course is a folder with the problem "double", a download in class/ and results in out/.
type course struct {
	t      *testing.T
	dir    string
	engine *engine.Engine
}

func newCourse(t *testing.T, files map[string]string) course {
	t.Parallel()
	testenv.NeedTool(t, "sh")
	e, err := engine.New(engine.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	c := course{t: t, dir: t.TempDir(), engine: e}
	c.write(map[string]string{"languages.yaml": testenv.ShellLanguage, "problems/double.yaml": spec})
	c.write(files)
	return c
}

func (c course) write(files map[string]string) { testenv.WriteTree(c.t, c.dir, files) }

func (c course) read(name string) string {
	c.t.Helper()
	data, err := os.ReadFile(filepath.Join(c.dir, name))
	if err != nil {
		c.t.Fatal(err)
	}
	return string(data)
}

func (c course) try(request Request) (Summary, error) {
	p, err := problem.LoadFile(filepath.Join(c.dir, "problems/double.yaml"))
	if err != nil {
		return Summary{}, err
	}
	request.Problems = []*problem.Problem{p}
	request.Download = filepath.Join(c.dir, "class")
	request.Out = filepath.Join(c.dir, "out")
	if request.Warn == nil {
		request.Warn = func(message string) { c.t.Errorf("unexpected warning: %s", message) }
	}
	grading, err := Prepare(c.engine, request)
	if err != nil {
		return Summary{}, err
	}
	return grading.Run(c.t.Context())
}

// grade checks how many submissions are judged, and the rows of grades.csv.
func (c course) grade(request Request, judged int, rows ...string) Summary {
	c.t.Helper()
	summary, err := c.try(request)
	if err != nil {
		c.t.Fatal(err)
	}
	if summary.Judged != judged {
		c.t.Errorf("judged %d submissions, want %d", summary.Judged, judged)
	}
	got := strings.Split(strings.TrimSpace(c.read("out/grades.csv")), "\r\n")
	if diff := cmp.Diff(rows, got[1:]); diff != "" {
		c.t.Error(diff)
	}
	return summary
}

func (c course) wantMoves(summary Summary, want ...string) {
	c.t.Helper()
	var got []string
	for _, move := range summary.Moves {
		got = append(got, fmt.Sprintf("%s: %v to %v, %s", move.Student, *move.From, *move.To, move.Why))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		c.t.Error(diff)
	}
}

func TestIdenticalWorkIsJudgedOnceUnderEachStudentsOwnName(t *testing.T) {
	const broken = "this is not Go"
	c := newCourse(t, map[string]string{"class/a/by-a.go": broken, "class/b/by-b.go": broken, "class/c/x.sh": right})
	c.grade(Request{}, 2, "a,,0,0,", "b,,0,0,", "c,,100,100,")
	if page := c.read("out/feedback/b.html"); !strings.Contains(page, "by-b.go:1") || strings.Contains(page, "by-a") {
		t.Error("the page should name the student's own file, and no other")
	}
}

func TestGradingAgainJudgesOnlyWhatChanged(t *testing.T) {
	c := newCourse(t, map[string]string{"class/a/x.sh": right, "class/b/x.sh": halfRight})
	c.wantMoves(c.grade(Request{}, 2, "a,,100,100,", "b,,50,50,"))
	c.wantMoves(c.grade(Request{}, 0, "a,,100,100,", "b,,50,50,"))
	c.wantMoves(c.grade(Request{Afresh: "B"}, 1, "a,,100,100,", "b,,50,50,"))

	c.write(map[string]string{"class/b/x.sh": right + " # mended"})
	summary := c.grade(Request{}, 1, "a,,100,100,", "b,,100,100,")
	c.wantMoves(summary, "b: 50 to 100, the hand-in changed; WA became AC")

	c.write(map[string]string{"problems/double.yaml": spec + "points: 10"})
	summary = c.grade(Request{}, 2, "a,,10,10,", "b,,10,10,")
	c.wantMoves(summary, "a: 100 to 10, the problem changed", "b: 100 to 10, the problem changed")
}

func TestAManualMarkMovesAMarkWithoutJudging(t *testing.T) {
	c := newCourse(t, map[string]string{"class/a/x.sh": halfRight, "class/b/x.sh": right})
	c.grade(Request{}, 2, "a,,50,50,", "b,,100,100,")
	c.write(map[string]string{"out/marks.yaml": "students: {a: {marks: {double: {add: 5, reason: neat}}}}"})
	summary := c.grade(Request{}, 0, "a,,55,55,'+5 by hand: neat", "b,,100,100,")
	c.wantMoves(summary, "a: 50 to 55, +5 by hand: neat")
}

func TestAJudgeErrorLeavesTheMarkEmptyAndIsTriedAgain(t *testing.T) {
	missingTool := strings.ReplaceAll(testenv.ShellLanguage, "[sh,", "[no-such-shell,")
	c := newCourse(t, map[string]string{"languages.yaml": missingTool, "class/a/x.sh": right, "class/b/x.sh": right})
	const empty = `,,,"double: judge error, so it has no score"`
	for range 2 {
		summary := c.grade(Request{}, 1, "a,"+empty, "b,"+empty)
		if len(summary.JudgeErrors) != 1 || !strings.Contains(summary.JudgeErrors[0], "no-such-shell") {
			t.Errorf("got the causes %q", summary.JudgeErrors)
		}
	}
}

func TestFilesThatNoGradingWroteAreKept(t *testing.T) {
	c := newCourse(t, map[string]string{"class/a/x.sh": right, "class/b/x.sh": right, "out/grades.csv": "mine"})
	_, err := c.try(Request{})
	if err == nil || !strings.Contains(err.Error(), "grades.csv would be replaced") {
		t.Errorf("got %v", err)
	}
	if _, isFailure := errors.AsType[*Failure](err); isFailure || c.read("out/grades.csv") != "mine" {
		t.Error("the fault is the request's, and the file must stay")
	}
}

func TestTwoGradingsCannotShareAFolder(t *testing.T) {
	c := newCourse(t, map[string]string{"class/a/x.sh": right, "class/b/x.sh": right})
	first, err := openFolder(filepath.Join(c.dir, "out"))
	if err != nil {
		t.Fatal(err)
	}
	defer first.close()
	if _, err := c.try(Request{}); err == nil || !strings.Contains(err.Error(), "another judge is grading") {
		t.Errorf("got %v", err)
	}
}

func TestAFileThatCanSeeItsNameIsJudgedUnderIt(t *testing.T) {
	const rightAsJar = `case $0 in */jar.sh) read n; echo $((2 * n));; esac`
	c := newCourse(t, map[string]string{
		"class/a/jar.sh": rightAsJar, "class/b/other.sh": rightAsJar, "class/c/jar.sh": rightAsJar,
	})
	c.grade(Request{}, 2, "a,,100,100,", "b,,0,0,", "c,,100,100,")
	c.grade(Request{}, 0, "a,,100,100,", "b,,0,0,", "c,,100,100,")
}

// rewriteResults changes the stored rows into what the first release would have stored.
func (c course) rewriteResults(statement string) {
	db, err := sqlite.Open(filepath.Join(c.dir, "out", databaseFile), sqlite.Quick)
	if err == nil {
		defer db.Close()
		_, err = db.Exec(statement)
	}
	if err != nil {
		c.t.Fatal(err)
	}
}

func TestAResultStoredWithoutItsNameStands(t *testing.T) {
	c := newCourse(t, map[string]string{"class/a/x.sh": right, "class/b/y.sh": halfRight})
	c.grade(Request{}, 2, "a,,100,100,", "b,,50,50,")
	c.rewriteResults("UPDATE results SET digest = substr(digest, 1, instr(digest, '/') - 1)")
	c.wantMoves(c.grade(Request{}, 0, "a,,100,100,", "b,,50,50,"))
}

func TestAStoredScoreThatWasRoundedUpIsCorrected(t *testing.T) {
	c := newCourse(t, map[string]string{"class/a/x.sh": right, "class/b/y.sh": halfRight})
	c.grade(Request{}, 2, "a,,100,100,", "b,,50,50,")
	c.rewriteResults("UPDATE results SET score = 100, result = json_set(result, '$.score', 100)")
	c.grade(Request{}, 0, "a,,100,100,", "b,,50,50,")
}

func TestAFailedSampleWithTheFullScoreIsNoted(t *testing.T) {
	const wrongOnTheSample = "read n; echo $((n == 1 ? 0 : 2 * n))"
	c := newCourse(t, map[string]string{"class/a/x.sh": right, "class/b/x.sh": wrongOnTheSample})
	const note = "WA with the full score, since only cases that carry no points failed, such as samples"
	c.grade(Request{}, 2, "a,,100,100,", `b,,100,100,"double: `+note+`"`)
	if !strings.Contains(c.read("out/feedback/b.html"), note) {
		t.Error("the student's page lacks the note")
	}
}

func TestAFaultyCheckerIsNoStudentsZero(t *testing.T) {
	c := newCourse(t, map[string]string{
		"problems/double.yaml": spec + "checker: check.unknown", "check.unknown": "text",
		"class/a/x.sh": right, "class/b/x.sh": right,
	})
	const empty = `,,,,"double: judge error, so it has no score"`
	c.grade(Request{}, 1, "a"+empty, "b"+empty)
}

func TestAMarksFileMayStillNameAStudentByARowNumber(t *testing.T) {
	c := newCourse(t, map[string]string{
		"class/ab12/x.sh": right, "class/cd34/x.sh": right,
		"roster.csv":     "Number,Name,Username\n1,Student A,ab12\n2,Student B,cd34\n",
		"out/marks.yaml": "students: {2: {marks: {double: {score: 70, reason: copied}}}}",
	})
	request := Request{Roster: filepath.Join(c.dir, "roster.csv")}
	c.grade(request, 1, "Student A,ab12,100,100,", "Student B,cd34,70,70,set by hand: copied")
}
