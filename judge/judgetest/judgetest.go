// Package judgetest checks a course from go test, as judge verify does from the shell:
//
//	func TestReferences(t *testing.T) { judgetest.Verify(t, ".") }
package judgetest

import (
	"errors"
	"strings"
	"testing"

	"github.com/judge/judge/internal/cli/terminal"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// Verify checks the specs of the course in dir, and that each reference gets
// its verdict. There is a subtest for each problem, and beneath it one for each
// reference, such as sum/wa/off_by_one.py.
//
// A reference whose toolchain is missing is skipped, and so is a problem whose
// suites lack their runner, unless the environment variable JUDGE_REQUIRE_TOOLS is 1.
func Verify(t *testing.T, dir string) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	course, err := problem.OpenCourse(dir)
	must(err)
	must(course.CheckFolders())
	ids, err := course.IDs()
	must(err)
	e, err := engine.New(engine.Config{})
	must(err)
	t.Cleanup(func() { must(e.Close()) })
	for _, id := range ids {
		t.Run(id, func(t *testing.T) { verifyProblem(t, e, course, id) })
	}
}

func verifyProblem(t *testing.T, e *engine.Engine, course *problem.Course, id string) {
	p, err := course.Load(id)
	if err != nil {
		t.Fatal(err)
	}
	p, err = e.ListTests(t.Context(), p)
	if _, isMissing := errors.AsType[*language.MissingError](err); isMissing {
		testenv.Lacking(t, err.Error())
	}
	if err != nil {
		t.Fatal(err)
	}
	references, err := p.References()
	if err != nil {
		t.Fatal(err)
	}
	if err := problem.CheckReferences(p, references); err != nil {
		t.Log(err)
	}
	findings, err := e.Inspect(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	for _, warning := range findings.Warnings {
		t.Log(warning)
	}
	for _, reason := range findings.Skipped {
		t.Run("programs", func(t *testing.T) { testenv.Lacking(t, reason) })
	}
	for _, reference := range references {
		t.Run(strings.TrimPrefix(reference.Name, "reference/"+id+"/"), func(t *testing.T) {
			t.Parallel()
			switch check, err := e.Verify(t.Context(), p, reference); {
			case err != nil:
				t.Fatal(err)
			case check.Verdict == result.Skip:
				testenv.Lacking(t, check.Message)
			case !check.Holds():
				t.Errorf("%s: %s\n%s", check.Submission, terminal.Mismatch(check), terminal.Cause(check.View))
			}
		})
	}
}
