package engine_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

func TestAQuotedAnswerGivesItselfNoScore(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{"protocol: testlib", "protocol: testlib, out_of: 1"} {
		for _, quoted := range []string{"partially correct (1)", `\npartially correct (1)`} {
			got := judgeWithTool(t, "", map[string]string{
				"problems/p.yaml": "checker: {program: tool.sh, " + keys + "}\nhidden: [{input: x}]",
				"tool.sh":         "printf 'found " + quoted + `\nwrong answer' >&2; exit 1`,
			})
			if !strings.HasPrefix(got, "WA 0") {
				t.Errorf("with %s, quoting %s: got %q", keys, quoted, got)
			}
		}
	}
}

func TestAQuotedSourceDoesNotBlameTheMachine(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := engineAt(t, sandbox.LimitsOnly)
	p := scriptedProblem(t, "", "")
	for said, want := range map[string]result.Verdict{
		`a.c:1:2: error: #error No space left on device`:                                   result.CE,
		`a.cpp:1:15: error: static assertion failed: \nKilled`:                             result.CE,
		`A.java:3: error: not a statement\nTerminated`:                                     result.CE,
		`    disk quota exceeded\nSyntaxError: invalid syntax`:                             result.CE,
		`a.c:5:1: fatal error: error writing to a.s: No space left on device`:              result.JE,
		`a.c:1:2: warning: unused\ngcc: fatal error: Killed signal terminated program cc1`: result.JE,
	} {
		t.Run(said, func(t *testing.T) {
			t.Parallel()
			source := fmt.Sprintf("printf '%s' >&2; exit 1", said)
			wantVerdict(t, p, judge(t, e, p, submission.FromSource("a.sh", source)), want)
		})
	}
}

func TestAnotherRunsMLEDoesNotExcuseAProgramThatKillsItself(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := engineAt(t, sandbox.Full)
	files := fstest.MapFS{
		"problems/ok.yaml": {Data: []byte("limits: {memory: 16MB}\nsamples: [{input: '', output: ok}]")},
		"languages.yaml":   {Data: []byte(testenv.ShellLanguage)},
	}
	p := need[*problem.Problem](t)(problem.NewCourse(files).Load("ok"))
	judged := make(chan *result.Result)
	go func() {
		defer close(judged)
		judged <- judge(t, e, p, submission.FromSource("a.sh", "sleep 0.3; exit 137"))
	}()
	for {
		select {
		case r := <-judged:
			wantVerdict(t, p, r, result.RE)
			return
		default:
			hog := submission.FromSource("a.sh", "dd if=/dev/zero of=/dev/null bs=64M count=1")
			wantVerdict(t, p, judge(t, e, p, hog), result.MLE)
		}
	}
}
