package engine

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// The cases here only sleep, on a clock that is simulated.
func TestCasesShareTheTimeBeforeADeadline(t *testing.T) {
	t.Parallel()
	const (
		total = 570 * time.Second
		loop  = 22 * time.Second // a case that takes this long is a TLE
		quick = 100 * time.Millisecond
	)
	times := func(n int, d time.Duration) []time.Duration { return slices.Repeat([]time.Duration{d}, n) }
	then := slices.Concat[[]time.Duration]
	for _, test := range []struct {
		name  string
		cases []time.Duration
		// grouped is how many of the first cases are in one all-or-nothing group.
		grouped int
		// At least so many cases pass, and so many get a verdict.
		passed, decided int
	}{
		{"all endless", times(72, loop), 0, 0, 10},
		{"quick cases behind endless ones", then(times(60, loop), times(12, quick)), 0, 12, 20},
		{"quick cases among endless ones", slices.Repeat([]time.Duration{loop, quick}, 36), 0, 36, 40},
		{"slow cases behind endless ones", then(times(40, loop), times(32, 3*time.Second)), 0, 32, 36},
		{"slow, then endless", then(times(1, loop-time.Second), times(60, loop), times(9, quick)), 0, 10, 15},
		{"right, and only just fits", times(72, 7900*time.Millisecond), 0, 72, 72},
		{"slow at first, and fits", then(times(25, 21*time.Second), times(47, quick)), 0, 72, 72},
		{"many time-outs, and fits", then(times(24, loop), times(48, quick)), 0, 48, 72},
		{"one time-out among slow cases, and fits", then(times(1, loop), times(71, 7*time.Second)), 0, 71, 72},
		{"right, and too slow", then(times(40, 20*time.Second), times(32, quick)), 0, 58, 58},
		{"one case outlasts the deadline", then(times(1, time.Hour), times(9, time.Second)), 0, 9, 9},
		{"little is left for many", then(times(1, time.Hour), times(71, 800*time.Millisecond)), 0, 35, 35},
		{"a lost group waits", then(times(50, loop), times(22, 20*time.Second)), 50, 22, 23},
	} {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := &problem.Problem{Groups: []problem.Group{{Name: "first", Scoring: problem.AllOrNothing}}}
				for i := range test.cases {
					p.Cases = append(p.Cases, &problem.Case{})
					if i < test.grouped {
						p.Cases[i].Group = "first"
					}
				}
				judgeCase := func(ctx context.Context, i int) result.Case {
					select {
					case <-ctx.Done():
						return failure(result.JE, "stopped")
					case <-time.After(test.cases[i]):
					}
					if test.cases[i] == loop {
						return failure(result.TLE, "endless")
					}
					return accepted()
				}
				verdicts := map[result.Verdict]int{}
				deadline := time.Now().Add(total)
				judgeBefore(t.Context(), deadline, p, judgeCase, func(_ int, c result.Case) { verdicts[c.Verdict]++ })
				if time.Now().After(deadline) {
					t.Errorf("it ended %v late", time.Since(deadline))
				}
				passed := verdicts[result.AC]
				if passed < test.passed || passed+verdicts[result.TLE] < test.decided || verdicts[result.JE] > 0 {
					t.Errorf("got %v, want %d passed and %d decided", verdicts, test.passed, test.decided)
				}
			})
		})
	}
}
