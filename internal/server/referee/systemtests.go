package referee

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// lookEvery is how often the referee looks for solutions that have just been accepted, as after a rejudge.
// After a failure it waits for retryAfter.
const lookEvery, retryAfter = time.Second, 20 * time.Second

// Wake says that there may be system tests to run.
func (r *Referee) Wake() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// Obstacle says why the system tests are held up, or returns "".
func (r *Referee) Obstacle() string {
	if obstacle := r.obstacle.Load(); obstacle != nil {
		return *obstacle
	}
	return ""
}

// Run runs the successful challenges on the accepted solutions, until the context ends. All that it has to do is in
// the database, so it goes on after a restart. It starts during the phase, so that little is left at the end.
func (r *Referee) Run(ctx context.Context) {
	for {
		pause := lookEvery
		err := r.TestAll(ctx)
		r.obstacle.Store(nil)
		if err != nil && ctx.Err() == nil {
			r.log.Error("the system tests are held up", "error", err)
			r.obstacle.Store(new(err.Error()))
			pause = retryAfter
		}
		select {
		case <-r.wake:
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// addedTests is the successful challenges on one problem, with their cases.
type addedTests struct {
	problem    *problem.Problem
	challenges []model.Challenge
	cases      []*problem.Case
	err        error
}

// TestAll is one round of Run. It goes on after a failure, since one problem's must not hold up the others.
func (r *Referee) TestAll(ctx context.Context) (firstErr error) {
	if err := r.addMissingTests(); err != nil {
		return err
	}
	untested, err := r.db.Untested()
	if err != nil {
		return err
	}
	// The key is the latest of the challenges, which tells the event and the problem.
	known := map[int64]*addedTests{}
	for _, progress := range untested {
		if known[progress.MustPass] == nil {
			known[progress.MustPass] = r.readTests(ctx, progress.MustPass)
		}
		tests := known[progress.MustPass]
		err := tests.err
		if err == nil && tests.problem != nil {
			err = r.test(ctx, progress, tests)
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return firstErr
}

func (r *Referee) addMissingTests() error {
	for _, e := range r.catalog.Get().Events {
		if !e.IsMatch() {
			continue
		}
		for _, id := range e.Problems {
			if err := r.db.AddMissingTests(e.ID, id, e.Start, e.Closes()); err != nil {
				return err
			}
		}
	}
	return nil
}

// readTests gives no problem if that has left the course.
func (r *Referee) readTests(ctx context.Context, latestID int64) *addedTests {
	latest, err := r.db.Challenge(latestID)
	course := r.catalog.Get()
	tests := &addedTests{problem: course.Problems[latest.Problem], err: err}
	if tests.problem == nil {
		return tests
	}
	var start time.Time
	if e := course.Event(latest.Event); e != nil {
		start = e.Start
	}
	tests.challenges, tests.err = r.db.Successes(latest.Event, latest.Problem, start)
	if tests.err == nil {
		tests.cases, tests.err = r.Cases(ctx, tests.problem, tests.challenges)
	}
	return tests
}

func (r *Referee) test(ctx context.Context, progress storage.AddedTests, tests *addedTests) error {
	s, err := r.db.Submission(progress.Submission)
	if err != nil {
		return err
	}
	passed := 0
	for passed < len(tests.challenges) && tests.challenges[passed].ID <= progress.Passed {
		passed++
	}
	failed, outcome, err := r.firstFailure(ctx, tests.problem, s, tests.cases[passed:])
	switch {
	case err != nil:
		return fmt.Errorf("submission %d: %w", s.ID, err)
	case failed < 0:
		return r.db.PassAddedTests(progress)
	}
	return r.db.FailAddedTest(progress, tests.challenges[passed+failed].ID, outcome.Verdict)
}
