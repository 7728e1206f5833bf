// Package referee runs the challenges of a match, and then runs the successful ones on every other solution.
// The rules of a match are in package contest.
package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/stress"
)

// Referee is safe for concurrent use.
type Referee struct {
	engine  *engine.Engine
	db      *storage.DB
	catalog *catalog.Current
	log     *slog.Logger
	// targets has a *sync.Mutex for each solution that has been challenged.
	targets sync.Map
	wake    chan struct{}
	// obstacle is why the last round of system tests was not finished, or nil.
	obstacle atomic.Pointer[string]
}

// New returns a referee that runs programs with an engine.
func New(e *engine.Engine, db *storage.DB, course *catalog.Current, log *slog.Logger) *Referee {
	return &Referee{engine: e, db: db, catalog: course, log: log, wake: make(chan struct{}, 1)}
}

// Challenge runs the Input of a challenge on its Submission, and records it with its Outcome. The same input from the
// same user gives the earlier challenge, and costs nothing more. After an error, nothing is recorded: that is a
// stress.Unfair, storage.ErrFallen, or the judge's own failure.
func (r *Referee) Challenge(ctx context.Context, e *contest.Event, p *problem.Problem, c *model.Challenge) error {
	// Challenges of one solution wait for each other, so that the first to arrive is the first to be judged.
	stored, _ := r.targets.LoadOrStore(c.Submission, &sync.Mutex{})
	turn := stored.(*sync.Mutex)
	turn.Lock()
	defer turn.Unlock()
	earlier, err := r.Earlier(*c)
	if err != nil {
		return err
	}
	if earlier != nil {
		*c = *earlier
		return nil
	}
	target, err := r.db.Submission(c.Submission)
	if err != nil {
		return err
	}
	if target.Fell == model.ToChallenge {
		return storage.ErrFallen
	}
	cases, err := r.Cases(ctx, p, []model.Challenge{*c})
	if err != nil {
		return err
	}
	if _, c.Result, err = r.firstFailure(ctx, p, target, cases); err != nil {
		return err
	}
	c.Outcome = model.Succeeded
	if c.Result.Verdict == result.AC {
		c.Outcome = model.Failed
	}
	if err := r.db.AddChallenge(c, e.Start, e.Closes()); err != nil {
		return err
	}
	r.Wake()
	return nil
}

// Earlier returns the challenge that its user has made already with the same input on the same solution, or nil.
func (r *Referee) Earlier(c model.Challenge) (*model.Challenge, error) {
	all, err := r.db.ChallengesOf(c.Submission)
	for _, earlier := range all {
		if earlier.User == c.User && earlier.Input == c.Input && earlier.Outcome != model.Withdrawn {
			return &earlier, nil
		}
	}
	return nil, err
}

// Cases returns a case for each challenge, which expects the reference's answer.
func (r *Referee) Cases(
	ctx context.Context, p *problem.Problem, challenges []model.Challenge,
) (cases []*problem.Case, err error) {
	if len(challenges) == 0 {
		return nil, nil
	}
	answers, err := stress.NewReferee(ctx, r.engine, p)
	if err != nil {
		return nil, err
	}
	defer answers.Close()
	for _, challenge := range challenges {
		c, err := p.ReadQuestion(challenge.Input)
		if err == nil {
			c, err = answers.Answer(ctx, c)
		}
		if err != nil && challenge.ID != 0 {
			err = fmt.Errorf("challenge %d: %w", challenge.ID, err)
		}
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// firstFailure runs a solution on some cases. It returns the place and the result of the first that fails, or else -1
// and the result of the last.
func (r *Referee) firstFailure(
	ctx context.Context, p *problem.Problem, s model.Submission, cases []*problem.Case,
) (failed int, outcome result.Case, err error) {
	if len(cases) == 0 {
		return -1, outcome, nil
	}
	files, err := r.db.Files(s.ID)
	if err != nil {
		return 0, outcome, err
	}
	// It was built once, so a failure to build it now is the judge's.
	session, err := r.engine.Open(ctx, p.WithoutTests(), submission.FromFiles(s.Name, files), s.Language)
	if err != nil {
		return 0, outcome, err
	}
	defer session.Close()
	for i, c := range cases {
		outcome, _ = session.Judge(ctx, c)
		if outcome.Verdict == result.JE || ctx.Err() != nil {
			return 0, outcome, cmp.Or(ctx.Err(), errors.New(outcome.Summary))
		}
		if outcome.Verdict != result.AC {
			return i, outcome, nil
		}
	}
	return -1, outcome, nil
}
