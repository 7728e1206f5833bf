package answers

import (
	"context"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// stepFill is the answer of one step, and the step's number from 1.
type stepFill struct {
	*fill
	number int
}

// keepWrittenSteps takes the reference's answers for the steps that lack theirs. The others stay as they are written.
func (f *fill) keepWrittenSteps() {
	found := f.answered.Steps
	f.answered.Steps = slices.Clone(f.Case.Steps)
	gaps := f.Steps
	for i, question := range f.Case.Steps {
		if len(gaps) == 0 || gaps[0].Case != question {
			continue
		}
		step := &fill{Gap: gaps[0]}
		gaps = gaps[1:]
		step.keepWritten(found[i])
		if step.cause != "" {
			f.refuse("in step %d, %s", i+1, step.cause)
			return
		}
		if step.Optional && !expectsEffect(step.answered) {
			continue
		}
		f.answered.Steps[i] = step.answered
		f.steps = append(f.steps, stepFill{step, i + 1})
	}
}

// expectsEffect reports whether a call is judged on anything besides its result.
func expectsEffect(c *problem.Case) bool {
	return c.Raises != nil || c.Prints || len(c.Changes)+len(c.Writes) > 0
}

// parts returns a fill for each mapping that may get some text: the case itself, and then its steps.
func (f *fill) parts() []*fill {
	parts := []*fill{f}
	for _, step := range f.steps {
		parts = append(parts, step.fill)
	}
	return parts
}

// addsNothing reports whether the case has turned out to lack nothing.
func (f *fill) addsNothing() bool { return f.Optional && f.cause == "" && len(f.steps) == 0 }

// isWrittenAt reports whether the author has said all that a step must give. Steps are numbered from 1.
func (f *fill) isWrittenAt(number int) bool {
	if number == 0 {
		return false
	}
	step := f.Case.Steps[number-1]
	return !slices.ContainsFunc(f.Steps, func(gap problem.Gap) bool { return gap.Case == step })
}

// failedCall returns the step at which a case failed, or else the case itself.
func failedCall(c *problem.Case, outcome result.Case) *problem.Case {
	if outcome.Step > 0 {
		return c.Steps[outcome.Step-1]
	}
	return c
}

// unmadeObject explains a step that could not run since the reference refused to make its object, or returns "".
func unmadeObject(ctx context.Context, reference builtReference, c *problem.Case, outcome result.Case) string {
	if outcome.Step == 0 {
		return ""
	}
	needed := failedCall(c, outcome).Call.Uses()
	_, observed := reference.Judge(ctx, c)
	for i, step := range observed.Steps {
		if step.Thrown != nil && slices.Contains(needed, c.Steps[i].Call.Makes) {
			return fmt.Sprintf("%s ends step %d in the error %q, so step %d lacks its object",
				reference.name, i+1, step.Thrown.Message, outcome.Step)
		}
	}
	return ""
}
