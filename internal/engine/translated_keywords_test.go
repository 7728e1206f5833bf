package engine_test

import (
	"testing"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
)

func TestATranslationMayRenameOnlyTheParameters(t *testing.T) {
	t.Parallel()
	p := parseProblem(t, `
functions: [{name: f, params: [{name: size, type: int}], returns: int}]
translations: {nl: {names: {size: grootte}}}
samples: [{kwargs: {size: 1}, returns: 1}]`)
	for parameter, want := range map[string]result.Verdict{"size": result.AC, "grootte": result.AC, "n": result.CE} {
		source := submission.FromSource("mine.py", "def f("+parameter+"): return 1")
		wantVerdict(t, p, judge(t, engineAt(t, ""), p, source), want)
	}
}
