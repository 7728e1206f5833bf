package stress

import (
	"context"
	"time"

	"github.com/judge/judge/internal/generate"
	"github.com/judge/judge/internal/ordered"
)

const lookBackAfter, lookBack = 6, 16

// shrink takes steps that keep the input failing, until a whole round of the passes finds none.
func (s *search) shrink(ctx context.Context, end time.Time) error {
	for shrunk := true; shrunk; {
		shrunk, s.Minimal = false, s.source.isThorough()
		for _, smaller := range s.source.passes(s.Seed) {
			// After a success the pass goes on from the same place, as the steps before it were just refused.
			// Now and then it goes back a little, since a bolder one may work by now.
			for next, streak := 0, 0; ; shrunk = true {
				steps := smaller(s.Failure.Case)
				s.Minimal = s.Minimal && len(steps) < generate.MostSteps
				steps = steps[min(next, len(steps)):]
				taken, err := s.takeFirst(ctx, steps, end)
				if err != nil || time.Now().After(end) {
					s.Minimal = false
					return err
				} else if taken < 0 {
					break
				}
				if next, streak = next+taken, streak+1; streak%lookBackAfter == 0 {
					next = max(0, next-lookBack)
				}
			}
		}
	}
	return nil
}

// takeFirst moves to the first step that still fails, and returns its index, or -1.
func (s *search) takeFirst(ctx context.Context, steps []step, end time.Time) (taken int, err error) {
	taken = -1
	current, err := s.problem.InputKey(s.Failure.Case)
	if err != nil {
		return taken, err
	}
	// A step that changes nothing must not count as progress.
	s.passed.Store(current+manner(s.Failure.Case.Call), true)
	ordered.Each(ctx, len(steps), s.jobs(),
		func(ctx context.Context, i int) trial { return s.try(ctx, steps[i]) },
		func(i int, t trial) bool {
			if err = t.err; t.failure != nil && err == nil {
				s.Failure, taken = t.failure, i
			}
			s.Minimal = s.Minimal && !t.withheld
			return err == nil && taken < 0 && time.Now().Before(end)
		})
	return taken, err
}
