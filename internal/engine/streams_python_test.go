package engine_test

import (
	"testing"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
)

// Python's streams are made before the fork, and each case must find them as new.
func TestPythonsStreamsSuitEachCase(t *testing.T) {
	t.Parallel()
	program := parseProblem(t, `samples: [{input: "é", output: "éé"}, {input: "b", output: "bb"}]`)
	readsTwice := submission.FromSource("a.py", `import sys
first = sys.stdin.read()
sys.stdin.seek(0)
assert sys.stdout is sys.__stdout__ and not sys.stdout.seekable()
print(first.strip() + sys.stdin.read().strip())
sys.stdout.reconfigure(encoding="ascii")
sys.stdout.close()`)
	function := parseProblem(t, javaScriptDoubleSpec)
	replaces := submission.FromSource("a.py", `import io, sys
def double(n):
    assert sys.stdout is sys.__stdout__ and sys.stdout.encoding == "utf-8" and not sys.stdin.seekable()
    print("é")
    sys.stdout = io.StringIO()
    return 2 * n`)
	eachLevel(t, func(t *testing.T, e *engine.Engine) {
		wantVerdict(t, program, judge(t, e, program, readsTwice), result.AC)
		wantVerdict(t, function, judge(t, e, function, replaces), result.AC)
	})
}
