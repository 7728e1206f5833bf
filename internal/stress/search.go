package stress

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/parallel"
)

const (
	// maxWasted is how many inputs in a row may be repeats, or not be made at all, before the search gives up.
	maxWasted = 1000
	// maxWastedLate takes its place once the time is up.
	maxWastedLate = 20
)

// Options bounds a search.
type Options struct {
	Seed uint64
	// Time is allowed for finding a failure, and again for shrinking it. Inputs, if not 0, also ends the finding.
	Time   time.Duration
	Inputs int
	// Reveal lets the outcome be an input that a hidden case has too.
	Reveal bool
	// Serial runs one input at a time, for when other searches fill the jobs.
	Serial bool
}

// Failure is an input with its answer, and what a program made of it.
type Failure struct {
	Case     *problem.Case
	Result   result.Case
	Observed engine.Observed
}

// Outcome is the end of a search.
type Outcome struct {
	// Failure is nil if none was found, or none that may be shown.
	Failure *Failure
	// Minimal says that no single removal or decrease leaves it failing, other than to a hidden case.
	Minimal bool
	// OutOfTime says that the time ended the shrinking.
	OutOfTime bool
	// Withheld says that the submission failed on an input that a hidden case has.
	Withheld bool
	// Tried counts the inputs that were compared before the failure.
	Tried int
	// Doubts counts those left out because the reference failed on them, or another differed.
	// Doubt is the first that may be shown.
	Doubts int
	Doubt  *Failure
	// Dropped counts the steps that were left out of sequences because the reference failed on them.
	Dropped int
}

type search struct {
	*Oracle
	Options
	Outcome
	subject *engine.Session
	// passed has the keys of the inputs that need no second run.
	passed sync.Map
	// batches is for shrinking a sequence.
	batches batches
}

// trial is what came of one step.
type trial struct {
	key            string
	failure, doubt *Failure
	withheld       bool
	// secret says that the input must not be shown.
	secret bool
	// dropped counts the steps of a sequence that the reference could not do.
	dropped int
	err     error
}

// Search looks for an input that a submission gets wrong.
// With the same seed, it tries the same inputs in the same order.
func (o *Oracle) Search(ctx context.Context, subject *engine.Session, options Options) (Outcome, error) {
	s := &search{Oracle: o, Options: options, subject: subject}
	err := s.find(ctx, time.Now().Add(s.Time))
	if err == nil && s.Failure != nil && s.source.canShrink(s.Failure.Case) {
		err = s.shrink(ctx, time.Now().Add(s.Time))
	}
	if ctx.Err() != nil {
		return s.Outcome, ctx.Err()
	}
	if err == nil && s.Failure == nil && s.Tried == 0 && !s.Withheld {
		err = s.explainNothing()
	}
	return s.Outcome, err
}

func (s *search) explainNothing() error {
	if s.Doubts > 0 {
		return usageError("the references of %s fail or differ on every input that was made; "+
			"state its bounds, or see judge verify", s.problem.ID)
	}
	return usageError("no input that was made for %s meets its bounds; check that they can be met", s.problem.ID)
}

func (s *search) jobs() int {
	if s.Serial {
		return 1
	}
	return s.engine.Jobs()
}

// find tries the samples, and then the seed's inputs. A run that has begun is
// never cut short, so that an endless loop is found even if it outlasts the time.
func (s *search) find(ctx context.Context, end time.Time) (err error) {
	samples := s.problem.Samples().Cases
	seen := map[string]bool{}
	wasted := 0
	parallel.Each(ctx, math.MaxInt, s.jobs(),
		func(ctx context.Context, i int) trial {
			if i < len(samples) {
				return s.trySample(ctx, samples[i])
			}
			return s.try(ctx, s.source.input(s.Seed, i-len(samples)))
		},
		func(i int, t trial) bool {
			err = t.err
			if t.key == "" || seen[t.key] {
				wasted++
			} else {
				wasted = 0
				seen[t.key] = true
				// A sample that passes does not count as an input that was tried.
				if i >= len(samples) || t.failure != nil {
					s.record(t)
				}
			}
			triedEnough := s.Inputs != 0 && s.Tried >= s.Inputs
			if err != nil || s.Failure != nil || wasted >= maxWasted || triedEnough {
				return false
			}
			// After the time is up, go on only in the hope of comparing a first input.
			return time.Now().Before(end) || s.Tried+s.Doubts == 0 && wasted < maxWastedLate
		})
	return err
}

func (s *search) record(t trial) {
	s.Failure = t.failure
	s.Withheld = s.Withheld || t.withheld
	if t.doubt == nil {
		s.Dropped += t.dropped
		s.Tried++
		return
	}
	s.Doubts++
	if s.Doubt == nil && !t.secret {
		s.Doubt = t.doubt
	}
}

func (s *search) trySample(ctx context.Context, sample *problem.Case) trial {
	t := trial{key: sample.Name}
	t.failure, t.err = s.judge(ctx, sample)
	return t
}

// judge runs the submission, and returns nil if it passes. A failing sequence is cut after the step that failed.
func (s *search) judge(ctx context.Context, c *problem.Case) (*Failure, error) {
	outcome, observed := s.subject.Judge(ctx, c)
	err := judgeError(ctx, outcome)
	if err != nil || outcome.Verdict == result.AC {
		return nil, err
	}
	whole := &Failure{c, outcome, observed}
	if outcome.Step == 0 || outcome.Step == len(c.Steps) {
		return whole, nil
	}
	cut := withSteps(c, c.Steps[:outcome.Step])
	// A second run would take a whole limit. It is needed only for a built binary, which may hold back its replies.
	if outcome.Verdict == result.TLE && !s.subject.Language().IsBuilt() {
		return &Failure{cut, outcome, observed}, nil
	}
	shorter, err := s.judge(ctx, cut)
	return cmp.Or(shorter, whole), err
}

func (s *search) try(ctx context.Context, next step) (t trial) {
	question, err := next(ctx)
	if question == nil || err != nil {
		return trial{err: err}
	}
	t.key, t.err = s.key(question)
	if t.err != nil || s.hasPassed(t.key) {
		return t
	}
	a, err := s.answer(ctx, question, t.key)
	if err != nil {
		return trial{err: err}
	}
	if a.expects == nil {
		t.doubt = &Failure{Case: question, Result: a.failure}
		t.secret, t.err = s.isSecret(question)
		return t
	}
	t.dropped = a.dropped
	failure, err := s.judge(ctx, a.expects)
	if err != nil {
		return trial{err: err}
	}
	if failure == nil {
		s.passed.Store(t.key, true)
		return t
	}
	t.secret, t.err = s.isSecret(failure.Case)
	if t.err != nil {
		return t
	}
	var confirmed bool
	confirmed, t.err = s.confirms(ctx, failure.Case)
	switch {
	case !confirmed:
		detail := result.Detail{Message: "Two accepted references differ on it."}
		t.doubt = &Failure{Case: failure.Case, Result: result.Case{Detail: detail}}
	case t.secret:
		t.withheld = true
	default:
		t.failure = failure
	}
	return t
}

func (s *search) hasPassed(key string) bool {
	_, passed := s.passed.Load(key)
	return passed
}

func (s *search) isSecret(c *problem.Case) (bool, error) {
	if s.Reveal {
		return false, nil
	}
	return s.hidden.isShownBy(c)
}

// key stands for an input, and for how its calls pass their arguments, which the input key leaves out.
func (s *search) key(c *problem.Case) (string, error) {
	input, err := s.problem.InputKey(c)
	manner := sha256.New224()
	for _, call := range callsOf(c) {
		for _, keyword := range call.Keywords {
			fmt.Fprint(manner, keyword.Name, " ")
		}
		fmt.Fprintln(manner, len(call.Args))
		manner.Write(value.Tagged.Append(nil, value.List(call.Arguments())))
	}
	return fmt.Sprintf("%s %x", input, manner.Sum(nil)), err
}
