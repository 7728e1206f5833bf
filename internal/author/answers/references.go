package answers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/parallel"
)

var errNoReference = errors.New("there is no accepted reference to take the answers from; put a right solution there")

// referenceSet is a problem's accepted references, built and ready to run.
type referenceSet struct {
	problem *problem.Problem
	members []builtReference
	// expected has the errors that the author has written.
	expected map[*problem.Raises]bool
}

type builtReference struct {
	*engine.Session
	name string
}

// openReferences leaves out a reference whose toolchain is missing. The set must be closed even after an error.
func openReferences(ctx context.Context, e *engine.Engine, p *problem.Problem, r *Report) (*referenceSet, error) {
	all := &referenceSet{problem: p, expected: map[*problem.Raises]bool{}}
	for _, call := range p.AllCalls() {
		all.expected[call.Raises] = true
	}
	references, err := p.References()
	if err != nil {
		return all, err
	}
	for _, reference := range references {
		if reference.Expected != string(result.AC) {
			continue
		}
		name := p.Course.Path(reference.Name)
		session, err := e.OpenReference(ctx, p, reference)
		_, isMissing := errors.AsType[*language.MissingError](err)
		_, isUncompiled := errors.AsType[*language.SourceError](err)
		_, isUsage := errors.AsType[*engine.UsageError](err)
		switch {
		case isMissing:
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s was not run: %v", name, err))
		case isUncompiled:
			return all, ReferenceError{fmt.Errorf("%s does not compile:\n%w", name, err)}
		case isUsage:
			return all, err
		case err != nil:
			return all, JudgeError{err}
		default:
			all.members = append(all.members, builtReference{session, name})
			r.References = append(r.References, name)
		}
	}
	switch {
	case len(all.members) > 0:
		return all, nil
	case len(r.Warnings) > 0:
		return all, JudgeError{errors.New(strings.Join(r.Warnings, "\n"))}
	}
	return all, fmt.Errorf("%s: %w", p.Course.Path("reference/"+p.ID), errNoReference)
}

func (s *referenceSet) close() {
	for _, m := range s.members {
		m.Close()
	}
}

func explain(outcome result.Case) string {
	return strings.TrimRight(outcome.Plain(), "\n")
}

// contradicts is the error for a reference that fails a case which has its answer.
func (m builtReference) contradicts(c *problem.Case, outcome result.Case) error {
	const format = "%s: %s gets %s on %s, which has its answer, so nothing was written\n%s%s"
	return ReferenceError{fmt.Errorf(format,
		c.Position, m.name, outcome.Verdict, c.Name, explain(outcome), undeclaredError(c, outcome))}
}

// checkAnswered refuses a reference that disagrees with what the author has written.
func (s *referenceSet) checkAnswered(ctx context.Context, draft *problem.Draft, jobs int) (err error) {
	unanswered := map[*problem.Case]bool{}
	for _, gap := range draft.Gaps {
		unanswered[gap.Case] = true
	}
	cases := slices.DeleteFunc(slices.Clone(s.problem.Cases), func(c *problem.Case) bool { return unanswered[c] })
	parallel.Each(ctx, len(cases), jobs,
		func(ctx context.Context, i int) error {
			for _, m := range s.members {
				outcome, _ := m.Judge(ctx, cases[i])
				if outcome.Verdict == result.JE {
					return JudgeError{fmt.Errorf("%s: %s", cases[i].Position, outcome.Message)}
				}
				if outcome.Verdict != result.AC {
					return m.contradicts(cases[i], outcome)
				}
			}
			return nil
		},
		func(_ int, fault error) bool {
			err = fault
			return err == nil
		})
	return cmp.Or(ctx.Err(), err)
}

// answer asks the first reference, and then has each of them pass the answered case.
// That runs the first one twice, which catches one that depends on chance.
func (s *referenceSet) answer(ctx context.Context, gap problem.Gap) *fill {
	f := &fill{Gap: gap}
	first := s.members[0]
	answered, outcome := first.AnswerGap(ctx, gap)
	if answered == nil {
		f.judgeFailed = outcome.Verdict == result.JE
		cause := unmadeObject(ctx, first, gap.Case, outcome)
		if cause != "" {
			return f.refuse("%s", cause)
		}
		if f.Optional && !f.judgeFailed {
			f.contradiction = first.contradicts(gap.Case, outcome)
		}
		advice := undeclaredError(gap.Case, outcome) + undeclaredExit(gap.Case, outcome)
		return f.refuse("%s gets %s\n%s%s", first.name, outcome.Verdict, explain(outcome), advice)
	}
	f.keepWritten(answered)
	if f.cause != "" {
		return f
	}
	for i, m := range s.members {
		outcome, observed := m.Judge(ctx, answered)
		if outcome.Verdict != result.AC {
			return f.refuseFailure(m, first, outcome)
		}
		if i > 0 {
			continue
		}
		crash := s.describeCrash(answered, observed, m.Language())
		if crash != "" {
			return f.refuse("%s %s", m.name, crash)
		}
	}
	return f
}

// refuseFailure explains why a reference fails the case, once that has the answer of the first one.
func (f *fill) refuseFailure(m, first builtReference, outcome result.Case) *fill {
	f.judgeFailed = outcome.Verdict == result.JE
	if f.judgeFailed {
		return f.refuse("%s", outcome.Message)
	}
	failsWrittenStep := f.isWrittenAt(outcome.Step)
	if f.addsNothing() || f.Optional && failsWrittenStep {
		f.contradiction = m.contradicts(f.Case, outcome)
	}
	failed := failedCall(f.answered, outcome)
	isPartlyWritten := func(part *fill) bool { return part.answered == failed && part.hasWrittenValue() }
	switch {
	case failsWrittenStep || m == first && slices.ContainsFunc(f.parts(), isPartlyWritten):
		return f.refuse("%s gets %s on the part of the answer that is there\n%s",
			m.name, outcome.Verdict, explain(outcome))
	case m != first:
		return f.refuse("%s gets %s on the answer of %s\n%s", m.name, outcome.Verdict, first.name, explain(outcome))
	}
	return f.refuse("%s does not give the same answer twice\n%s", m.name, explain(outcome))
}

// keepWritten takes the reference's answer, less the parts that the author has written or left out on purpose.
func (f *fill) keepWritten(answered *problem.Case) {
	f.answered = answered
	question := f.Case
	if len(question.Steps) > 0 {
		f.keepWrittenSteps()
	}
	if question.Call == nil {
		return
	}
	if len(f.Written) > 0 {
		if answered.Raises != nil && !f.has("raises") {
			f.refuse("the reference ends in an error, and the case has %s", strings.Join(f.Written, " and "))
			return
		}
		answered.Changes = question.Changes
		if !slices.Contains(f.Blank, "prints") {
			answered.Prints = question.Prints
			answered.Output = question.Output
		}
		if f.has("returns") || f.has("raises") {
			answered.Returns = question.Returns
			answered.Raises = question.Raises
		}
	}
	if !answered.Prints {
		answered.Output = problem.Data{}
	}
	if function := question.Call.Function; !function.HasResult() {
		answered.Returns = nil
		if !f.Optional && !expectsEffect(answered) {
			f.refuse("%s has no returns type, and no case shows what it is judged on; "+
				`give one case an empty "prints:", or write its "changes" by hand`, function.Name)
		}
	}
}
