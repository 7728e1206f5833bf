package engine_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/testenv"
)

func TestARunThatIsHarmedIsNotTheStudentsFailure(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{
		"problems/ok.yaml": {Data: []byte("samples: [{input: '', output: ok}]")},
		"languages.yaml":   {Data: []byte(testenv.ShellLanguage)},
	}
	p := need[*problem.Problem](t)(problem.NewCourse(files).Load("ok"))
	// Without isolation, a script can count its runs in a folder, and reach its own build.
	e := engineAt(t, sandbox.LimitsOnly)
	killedTwice := fmt.Sprintf("cd '%s'; if mkdir one || mkdir two; then kill -KILL $$; fi; echo ok", t.TempDir())
	wantVerdict(t, p, judge(t, e, p, submission.FromSource("a.sh", killedTwice)), result.AC)

	damaged := judge(t, e, p, submission.FromSource("a.sh", `echo wrong; rm "$0"`))
	wantVerdict(t, p, damaged, result.JE)
	if damaged.Cases[0].Verdict != result.Skip {
		t.Errorf("the case keeps the verdict %s", damaged.Cases[0].Verdict)
	}
}
