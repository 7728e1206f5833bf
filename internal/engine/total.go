package engine

import (
	"sync/atomic"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// totalTime holds a submission to the limit on the CPU time of all its cases together.
//
// The cases are charged in their order, and not as they end, so the verdicts do not depend on how many run at once.
type totalTime struct {
	limits problem.Limits
	// used is in nanoseconds.
	used atomic.Int64
}

func (t *totalTime) isSpent() bool {
	return t.limits.Total > 0 && time.Duration(t.used.Load()) > t.limits.Total
}

// charge counts a case's time, and returns its outcome under the limit.
func (t *totalTime) charge(outcome result.Case) result.Case {
	if outcome.Verdict == result.Skip {
		return outcome
	}
	if t.isSpent() {
		return outOfTotalTime(t.limits)
	}
	t.used.Add(int64(outcome.CPUMs * float64(time.Millisecond)))
	if !t.isSpent() || outcome.Verdict != result.AC {
		return outcome
	}
	late := outOfTotalTime(t.limits)
	late.CPUMs = outcome.CPUMs
	late.WallMs = outcome.WallMs
	late.MemoryKB = outcome.MemoryKB
	return late
}

func outOfTotalTime(limits problem.Limits) result.Case {
	return failure(result.TLE, "The limit of %v of CPU time for all the cases together left no time for this one. "+
		"Look at the slowest of the cases before it.", limits.Total)
}

func isOutOfTotalTime(outcome result.Case, limits problem.Limits) bool {
	return limits.Total > 0 && outcome.Summary == outOfTotalTime(limits).Summary
}
