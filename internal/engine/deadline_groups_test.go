package engine

import (
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

func TestAGroupScoredByItsLowestCaseWaitsOnlyOnceItIsLost(t *testing.T) {
	t.Parallel()
	p := &problem.Problem{
		Groups: []problem.Group{{Name: "lowest", Scoring: problem.Lowest}},
		Cases:  []*problem.Case{{Group: "lowest"}, {Group: "lowest"}, {Group: "other"}},
	}
	for _, test := range []struct {
		first result.Measure
		next  int
	}{
		{result.Measure{Verdict: result.TLE}, 2},
		{result.Measure{Verdict: result.WA, Score: new(5.0), OutOf: 10}, 1},
	} {
		s := newSchedule(p, time.Minute)
		first, _, _ := s.next(time.Minute)
		s.decided(first, result.Case{Measure: test.first}, time.Second)
		if second, _, _ := s.next(time.Minute); second.index != test.next {
			t.Errorf("after %s comes case %d, want %d", test.first.Verdict, second.index, test.next)
		}
	}
}
