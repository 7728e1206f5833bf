package engine_test

import (
	"slices"
	"testing"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
)

const emptyShelfSpec = `
classes:
  - {name: Shelf, methods: [{name: take, returns: int, raises: true}]}
samples:
  - steps: [{new: Shelf}, {call: take, raises: {message: empty}}]
`

func TestOnlyThePrintsOfStepsCountAsOutput(t *testing.T) {
	t.Parallel()
	p := parseProblem(t, "limits: {output: 1KiB}"+emptyShelfSpec)
	steps := p.Cases[0].Steps
	p.Cases[0].Steps = append(steps[:1:1], slices.Repeat(steps[1:], 512)...)
	for prints, want := range map[string]result.Verdict{
		`print("x")`:                   result.AC,
		`print("xx")`:                  result.OLE,
		`print("xx", file=sys.stderr)`: result.OLE,
		`while True: print("x" * 999)`: result.OLE,
	} {
		source := "import sys\nclass Shelf:\n  def take(self):\n    " + prints + "\n    raise IndexError('empty')\n"
		wantVerdict(t, p, judge(t, engineAt(t, ""), p, submission.FromSource("shelf.py", source)), want)
	}
}

func TestABinaryCanPrintBetweenItsReplies(t *testing.T) {
	t.Parallel()
	e := shellEngine(t, engineAt(t, ""), ":")
	p := parseProblem(t, emptyShelfSpec)
	const made, refused = `echo '{"return":null}'; `, `echo '{"error":{"message":"empty"}}'; `
	for source, want := range map[string]result.Verdict{
		made + `echo '{1, 2}'; echo '{"made":true}'; ` + refused: result.AC,
		made + `printf '%2000000s\n' x; ` + refused:              result.AC,
		made + `printf '{"return":%2000000s}\n' 1; ` + refused:   result.WA,
		made + made + refused:                                    result.WA,
		made:                                                     result.RE,
	} {
		wantVerdict(t, p, judge(t, e, p, script(source)), want)
	}
}
