package engine

import (
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// Why a case has no verdict.
const (
	ranOutOfTime = "The time for judging the whole submission ran out"
	judgeStopped = "The judge was stopped from outside, perhaps because the machine ran out of memory or time,"
)

// explainUnfinished says why cases have no verdict, if any have none. It comes before Conclude.
func explainUnfinished(r *result.Result, cause string) {
	unfinished := 0
	var firstFailure result.Verdict
	for i := range r.Cases {
		c := &r.Cases[i]
		if c.Verdict == result.Skip {
			unfinished++
			c.Summary = cause + " before this case could finish."
			c.Message = c.Summary
		} else if c.Verdict != result.AC && firstFailure == "" {
			firstFailure = c.Verdict
		}
	}
	if unfinished == 0 {
		return
	}
	r.Verdict = firstFailure
	if firstFailure == "" && cause == ranOutOfTime {
		r.Verdict = result.TLE
	}
	r.Message = fmt.Sprintf("%s before %d of the %d cases could finish. The score counts only the cases that passed.",
		cause, unfinished, len(r.Cases))
}

// progress gives Options.OnProgress the result that would stand if the judge were stopped now.
type progress struct {
	report  func(*result.Result)
	problem *problem.Problem
	// due is the earliest time for the next report.
	due time.Time
}

func (p *progress) update(r *result.Result) {
	start := time.Now()
	if p.report == nil || start.Before(p.due) {
		return
	}
	soFar := *r
	soFar.Cases = slices.Clone(r.Cases)
	explainUnfinished(&soFar, judgeStopped)
	soFar.Conclude(p.problem)
	p.report(&soFar)
	// With thousands of cases, a report after each would take longer than the cases do.
	const manyCases = 500
	if len(r.Cases) > manyCases {
		p.due = time.Now().Add(10 * time.Since(start))
	}
}
