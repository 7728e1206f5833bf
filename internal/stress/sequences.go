package stress

import (
	"context"
	"slices"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/stress/generate"
)

// mostMendings is how often a sequence loses steps that the reference cannot do, before it is cut short instead.
const mostMendings = 8

func callsOf(c *problem.Case) (calls generate.Sequence) {
	for _, step := range c.Calls() {
		calls = append(calls, step.Call)
	}
	return calls
}

func withSteps(c *problem.Case, steps []*problem.Case) *problem.Case {
	changed := *c
	changed.Steps = steps
	return &changed
}

func (s callSource) sequenceStep(next func() generate.Sequence) step {
	return func(context.Context) (*problem.Case, error) {
		c := blank(s.problem)
		for _, call := range s.calls.Tidy(next()) {
			c.Steps = append(c.Steps, &problem.Case{Name: c.Name, Position: c.Position, Call: call})
		}
		if len(c.Steps) == 0 {
			return nil, nil
		}
		return c, nil
	}
}

func (s callSource) adaptedToSequences(kinds ...generate.SequencePass) (passes []pass) {
	for _, smaller := range kinds {
		passes = append(passes, func(c *problem.Case) (steps []step) {
			for _, next := range smaller(callsOf(c)) {
				steps = append(steps, s.sequenceStep(next))
			}
			return steps
		})
	}
	return passes
}

// answerSteps answers the steps of a sequence that the reference can do. A spec cannot state what must hold of an
// object, such as that a stack is not empty, so many a sequence has some step that the statement rules out.
func (o *Oracle) answerSteps(ctx context.Context, question *problem.Case) (a answer, err error) {
	question, err = o.withoutUnmade(ctx, question)
	for mendings := 0; err == nil && len(question.Steps) > 0 && mendings <= 2*mostMendings; mendings++ {
		var attempt answer
		var faulty []int
		attempt, faulty, err = o.askSteps(ctx, question)
		a.expects = attempt.expects
		a.failure = attempt.failure
		a.overLimit = a.overLimit || brokeLimit(a.failure)
		if len(faulty) == 0 {
			break
		}
		a.dropped += len(faulty)
		// Another try would most likely take the whole limit again.
		a.isCutShort = a.isCutShort || a.overLimit || mendings >= mostMendings
		if a.isCutShort {
			question = withSteps(question, question.Steps[:faulty[0]])
		} else {
			question = withSteps(question, withoutSteps(question.Steps, faulty))
		}
	}
	return a, err
}

// withoutUnmade leaves out the uses of objects whose constructors end in an error. A driver stops at the first such
// use, so the constructors are run by themselves first, and one run finds them all.
func (o *Oracle) withoutUnmade(ctx context.Context, question *problem.Case) (*problem.Case, error) {
	constructors := slices.DeleteFunc(slices.Clone(question.Steps), func(step *problem.Case) bool {
		f := step.Call.Function
		return !f.IsConstructor() || !f.Raises || len(step.Call.Uses()) > 0
	})
	if len(constructors) == 0 {
		return question, nil
	}
	thrown, err := o.thrownBy(ctx, withSteps(question, constructors))
	unmade := map[value.Ref]bool{}
	for i, step := range constructors {
		unmade[step.Call.Makes] = thrown[i] != nil
	}
	var uses []int
	for i, step := range question.Steps {
		if usesAny(step, unmade) {
			uses = append(uses, i)
		}
	}
	return withSteps(question, withoutSteps(question.Steps, uses)), err
}

func usesAny(step *problem.Case, objects map[value.Ref]bool) bool {
	return slices.ContainsFunc(step.Call.Uses(), func(object value.Ref) bool { return objects[object] })
}

// askSteps runs the reference on a sequence. It gives an answer, or else the indexes of the steps that are at fault.
// It gives neither if the reference fails after its last step.
func (o *Oracle) askSteps(ctx context.Context, question *problem.Case) (a answer, faulty []int, err error) {
	a.expects, a.failure = o.reference.Answer(ctx, question)
	err = judgeError(ctx, a.failure)
	if err != nil || a.expects == nil && a.failure.Step == 0 {
		return a, nil, err
	}
	if a.expects == nil {
		faulty, err = o.faultySteps(ctx, question, a.failure)
		return a, faulty, err
	}
	faulty, err = o.unexpectedErrors(ctx, a.expects)
	if len(faulty) > 0 {
		return unexpectedError(a.failure), faulty, err
	}
	for _, step := range a.expects.Steps {
		o.judged.dropOtherEffects(step, true)
	}
	return a, nil, err
}

// faultySteps returns the step at which the reference failed. To save runs, it adds those that are sure to fail too:
// the steps that end in an error although they may not, and those whose objects were not made.
func (o *Oracle) faultySteps(ctx context.Context, question *problem.Case, failure result.Case) ([]int, error) {
	faulty := []int{failure.Step - 1}
	if failure.Verdict != result.RE {
		return faulty, nil
	}
	thrown, err := o.thrownBy(ctx, question)
	unmade := map[value.Ref]bool{}
	for i, step := range question.Steps {
		if usesAny(step, unmade) || thrown[i] != nil && !step.Call.Function.Raises {
			faulty = append(faulty, i)
		}
		if thrown[i] != nil {
			unmade[step.Call.Makes] = true
		}
	}
	slices.Sort(faulty)
	return slices.Compact(faulty), err
}

// withoutSteps leaves out some steps, and those that use an object which is then not made.
func withoutSteps(steps []*problem.Case, indexes []int) (kept []*problem.Case) {
	unmade := map[value.Ref]bool{}
	for i, step := range steps {
		_, isLeftOut := slices.BinarySearch(indexes, i)
		if isLeftOut || usesAny(step, unmade) {
			unmade[step.Call.Makes] = true
		} else {
			kept = append(kept, step)
		}
	}
	return kept
}
