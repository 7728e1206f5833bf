package engine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

// scriptedCompiler is a language whose compiler runs the source, so that a test's source says how the build ends.
const scriptedCompiler = `scripted:
  suffixes: [.sh]
  build: [sh, "{main}"]
  run: [echo, ok]
  canary: "true"
`

func scriptedProblem(t *testing.T, spec, checker string) *problem.Problem {
	files := fstest.MapFS{
		"problems/ok.yaml": {Data: []byte("samples: [{input: '', output: ok}]\n" + spec)},
		"languages.yaml":   {Data: []byte(scriptedCompiler)},
		"checker.sh":       {Data: []byte(checker)},
	}
	return need[*problem.Problem](t)(problem.NewCourse(files).Load("ok"))
}

func TestAKilledCompilerIsNoCompileError(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	// Without isolation, the source can count its builds in a file.
	e := engineAt(t, sandbox.LimitsOnly)
	p := scriptedProblem(t, "", "")
	says := func(message string) string { return fmt.Sprintf("echo '%s' >&2; exit 1", message) }
	for name, test := range map[string]struct {
		ending string
		always result.Verdict
	}{
		"killed":       {"kill -KILL $$", result.JE},
		"terminated":   {"kill -TERM $$", result.JE},
		"child":        {"sh -c 'kill -KILL $$'; exit $?", result.JE},
		"cc1plus":      {says("g++: fatal error: Killed signal terminated program cc1plus"), result.JE},
		"ld":           {says("collect2: fatal error: ld terminated with signal 9 [Killed]"), result.JE},
		"clang":        {says("clang++: error: unable to execute command: Killed"), result.JE},
		"rustc":        {says("error: linking with `cc` failed: signal: 9 (SIGKILL)"), result.JE},
		"full disk":    {says("ld: final link failed: No space left on device"), result.JE},
		"unknown form": {"exit 1", result.CE},
		"own crash":    {says("g++: internal compiler error: Segmentation fault signal terminated program"), result.CE},
		"quoted":       {says("a.c:1:2: error: #error g++: fatal error: Killed signal terminated program"), result.CE},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantVerdict(t, p, judge(t, e, p, submission.FromSource("a.sh", test.ending)), test.always)
			tried := filepath.Join(t.TempDir(), "tried")
			once := fmt.Sprintf("mkdir '%s' 2>/dev/null || exit 0\n%s", tried, test.ending)
			wantVerdict(t, p, judge(t, e, p, submission.FromSource("a.sh", once)), result.AC)
		})
	}
}

func TestABuildThatPassesALimitIsACompileError(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	p := scriptedProblem(t, "", "")
	flood := submission.FromSource("a.sh", "echo Killed; yes | head -c 20000000; kill -KILL $$")
	wantVerdict(t, p, judge(t, engineAt(t, ""), p, flood), result.CE)
}

func TestACheckersKilledBuildIsTriedAgain(t *testing.T) {
	t.Parallel()
	tries := filepath.Join(t.TempDir(), "tries")
	p := scriptedProblem(t, "checker: checker.sh", fmt.Sprintf("echo try >>'%s'; kill -KILL $$", tries))
	judged := judge(t, engineAt(t, sandbox.LimitsOnly), p, submission.FromSource("a.sh", "true"))
	wantVerdict(t, p, judged, result.JE)
	count := strings.Count(string(need[[]byte](t)(os.ReadFile(tries))), "try")
	if count != 3 || !strings.Contains(judged.Message, "killed from outside") {
		t.Errorf("after %d tries: %s", count, judged.Message)
	}
}
