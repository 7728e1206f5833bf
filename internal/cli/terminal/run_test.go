package terminal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

func TestEachCauseIsExplainedOnce(t *testing.T) {
	// With reveal, every input is still shown.
	for reveal, calls := range map[bool]int{false: 2, true: 20} {
		var said strings.Builder
		run := New(&said, false).NewRun(&problem.Problem{}, false, reveal)
		for i := range 20 {
			c := result.CaseView{Measure: result.Measure{Name: fmt.Sprint("case-", i), Verdict: result.RE}}
			c.Call = fmt.Sprintf("look(%d)", i)
			c.Trace = fmt.Sprintf("File \"a.py\", line %d\nKeyError: %d", 3+i%2, i)
			run.Case(c)
		}
		for part, want := range map[string]int{"KeyError": 2, "as case-0\n": 9, "as case-1\n": 9, "look(": calls} {
			if got := strings.Count(said.String(), part); got != want {
				t.Errorf("%q occurs %d times, want %d:\n%s", part, got, want, &said)
			}
		}
	}
}
