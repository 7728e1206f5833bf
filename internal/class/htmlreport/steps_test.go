package htmlreport

import (
	"fmt"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine/result"
)

// failAtStep makes a case crash in a step, after some others.
func failAtStep(c *result.Case, step int) {
	c.Detail = result.Detail{
		Step:    step,
		Call:    strings.Repeat("shelf.put(123456789)\n", step-1) + "shelf.SECRET_take()",
		Message: fmt.Sprintf("In step %d, the last one shown: SECRET", step),
		Trace:   "shelf.py:9: SECRET",
	}
}

func TestOneMistakeInDifferentStepsIsShownOnce(t *testing.T) {
	c, results := newClass("RE RE AC", "RE RE AC")
	failAtStep(&results["s0"].Cases[0], 200)
	failAtStep(&results["s0"].Cases[1], 300)
	failAtStep(&results["s1"].Cases[0], 400)
	failAtStep(&results["s1"].Cases[1], 500)
	if mistakes := analyse(t, c).Mistakes; len(mistakes) != 1 || len(mistakes[0].Cells) != 2 {
		t.Errorf("the groups are %v", mistakes)
	}
	// The group's example, and one failure for each student, all reach the step that failed.
	wantCounts(t, reportOf(t, c), map[string]int{"<dt>steps": 3, "shelf.SECRET_take()": 3, "The same for case-1": 2})
	wantCounts(t, feedbackOf(t, c, false), map[string]int{"<dt>steps": 0, "shelf.": 0, "In step": 0})
}
