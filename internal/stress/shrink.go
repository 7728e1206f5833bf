package stress

import (
	"context"
	"time"

	"github.com/judge/judge/internal/stress/generate"
	"github.com/judge/judge/internal/util/parallel"
)

const lookBackAfter, lookBack = 6, 16

// shrink takes steps that keep the input failing, until a whole round of the passes finds none.
// A step to a hidden case counts as one that passes, since any sign of it would say where the case is.
func (s *search) shrink(ctx context.Context, end time.Time) (err error) {
	for shrunk := true; shrunk && err == nil && !s.OutOfTime; {
		s.Minimal = s.source.isThorough()
		if shrunk, err = s.round(ctx, s.source.passes(s.Seed), end); !shrunk && err == nil && !s.OutOfTime {
			shrunk, err = s.round(ctx, s.source.latePasses(), end)
		}
	}
	s.Minimal = s.Minimal && err == nil && !s.OutOfTime
	return err
}

// round takes every step that it can in each pass.
func (s *search) round(ctx context.Context, passes []pass, end time.Time) (shrunk bool, err error) {
	for _, smaller := range passes {
		// After a success the pass goes on from the same place, as the steps before it were just refused.
		// Now and then it goes back a little, since a bolder one may work by now.
		for next, streak := 0, 0; ; shrunk = true {
			steps := smaller(s.Failure.Case)
			s.Minimal = s.Minimal && len(steps) < generate.MostSteps
			steps = steps[min(next, len(steps)):]
			taken, err := s.takeFirst(ctx, steps, end)
			if s.OutOfTime = time.Now().After(end); err != nil || s.OutOfTime {
				return shrunk, err
			} else if taken < 0 {
				break
			}
			if next, streak = next+taken, streak+1; streak%lookBackAfter == 0 {
				next = max(0, next-lookBack)
			}
		}
	}
	return shrunk, nil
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
	parallel.Each(ctx, len(steps), s.jobs(),
		func(ctx context.Context, i int) trial { return s.try(ctx, steps[i]) },
		func(i int, t trial) bool {
			if err = t.err; t.failure != nil && err == nil {
				s.Failure, taken = t.failure, i
			}
			return err == nil && taken < 0 && time.Now().Before(end)
		})
	return taken, err
}
