package stress

import (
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
}

type search struct {
	*Oracle
	Options
	Outcome
	subject *engine.Session
	// passed has the keys of the inputs that need no second run.
	passed sync.Map
}

// trial is what came of one step.
type trial struct {
	key            string
	failure, doubt *Failure
	withheld       bool
	// secret says that the input must not be shown.
	secret bool
	err    error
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
	outcome, observed := s.subject.Judge(ctx, sample)
	t.err = judgeError(ctx, outcome)
	if outcome.Verdict != result.AC {
		t.failure = &Failure{sample, outcome, observed}
	}
	return t
}

func (s *search) try(ctx context.Context, next step) (t trial) {
	question, err := next(ctx)
	if question == nil || err != nil {
		return trial{err: err}
	}
	input, err := s.problem.InputKey(question)
	if err != nil {
		return trial{err: err}
	}
	t.key = input + argumentsKey(question.Call)
	if s.hasPassed(t.key) {
		return t
	}
	t.secret = s.hidden[input] && !s.Reveal
	a, err := s.answer(ctx, question, t.key)
	if err != nil || a.expects == nil {
		t.doubt = &Failure{Case: question, Result: a.failure}
		t.err = err
		return t
	}
	outcome, observed := s.subject.Judge(ctx, a.expects)
	t.err = judgeError(ctx, outcome)
	if t.err != nil {
		return t
	}
	if outcome.Verdict == result.AC {
		s.passed.Store(t.key, true)
		return t
	}
	var confirmed bool
	confirmed, t.err = s.confirms(ctx, a.expects)
	switch {
	case !confirmed:
		detail := result.Detail{Message: "Two accepted references differ on it."}
		t.doubt = &Failure{Case: a.expects, Result: result.Case{Detail: detail}}
	case t.secret:
		t.withheld = true
	default:
		t.failure = &Failure{a.expects, outcome, observed}
	}
	return t
}

func (s *search) hasPassed(key string) bool {
	_, passed := s.passed.Load(key)
	return passed
}

// argumentsKey stands for how a call passes its arguments, which its input key leaves out.
func argumentsKey(call *problem.Call) (key string) {
	if call == nil {
		return ""
	}
	for _, keyword := range call.Keywords {
		key += " " + keyword.Name
	}
	encoded := value.Tagged.Append(nil, value.List(call.Arguments()))
	return fmt.Sprintf("%s %d %x", key, len(call.Args), sha256.Sum224(encoded))
}
