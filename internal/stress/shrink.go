package stress

import (
	"context"
	"time"

	"github.com/judge/judge/internal/stress/generate"
	"github.com/judge/judge/internal/util/parallel"
)

// After every lookBackAfter successes, a pass tries the last lookBack refused steps again.
const lookBackAfter, lookBack = 6, 16

// shrink takes steps that keep the input failing, until a whole round of the passes finds none.
// A step to a hidden case counts as one that passes, since any sign of it would say where the case is.
func (s *search) shrink(ctx context.Context, end time.Time) (err error) {
	for shrunk := true; shrunk && err == nil && !s.OutOfTime; {
		s.Minimal = s.source.isThorough()
		shrunk = false
		if s.canBatch() {
			err = s.shrinkInBatches(ctx, end)
		}
		if !s.canBatch() && err == nil && !s.OutOfTime {
			shrunk, err = s.round(ctx, s.source.passes(s.Seed, s.Failure.Case), end)
		}
		if !shrunk && err == nil && !s.OutOfTime {
			shrunk, err = s.round(ctx, s.source.latePasses(s.Failure.Case), end)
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
		next, streak := 0, 0
		for {
			steps := smaller(s.Failure.Case)
			s.Minimal = s.Minimal && len(steps) < generate.MostSteps
			steps = steps[min(next, len(steps)):]
			taken, err := s.takeFirst(ctx, steps, end)
			s.OutOfTime = time.Now().After(end)
			if err != nil || s.OutOfTime {
				return shrunk, err
			}
			if taken < 0 {
				break
			}
			shrunk = true
			next += taken
			streak++
			if streak%lookBackAfter == 0 {
				next = max(0, next-lookBack)
			}
		}
	}
	return shrunk, nil
}

// excludeCurrent keeps a step that changes nothing from counting as progress.
func (s *search) excludeCurrent() error {
	key, err := s.key(s.Failure.Case)
	s.passed.Store(key, true)
	return err
}

// takeFirst moves to the first step that still fails, and returns its index, or -1.
func (s *search) takeFirst(ctx context.Context, steps []step, end time.Time) (taken int, err error) {
	taken = -1
	err = s.excludeCurrent()
	if err != nil {
		return taken, err
	}
	parallel.Each(ctx, len(steps), s.jobs(),
		func(ctx context.Context, i int) trial { return s.try(ctx, steps[i]) },
		func(i int, t trial) bool {
			err = t.err
			if err == nil && t.failure != nil {
				s.Failure = t.failure
				taken = i
			}
			return err == nil && taken < 0 && time.Now().Before(end)
		})
	return taken, err
}
