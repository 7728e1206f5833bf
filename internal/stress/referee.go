package stress

import (
	"context"
	"errors"
	"strings"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/stress/generate"
)

// Referee checks and answers the inputs that people offer, as an Oracle does those that it makes itself.
type Referee struct {
	oracle     *Oracle
	validators *engine.Inputs
}

// Unfair is an input on which no solution can be blamed, in words for whoever offered it.
type Unfair string

func (u Unfair) Error() string { return string(u) }

// NewReferee builds a problem's validators and its quickest accepted reference.
func NewReferee(ctx context.Context, e *engine.Engine, p *problem.Problem) (r *Referee, err error) {
	references, err := accepted(p)
	if err != nil {
		return nil, err
	}
	p = p.WithoutTests()
	o := &Oracle{engine: e, problem: p, judged: findJudgedParts(p), others: references}
	o.source = callSource{} // it makes no input, and has nothing to close
	if o.reference, o.Reference, err = o.openNext(ctx); err != nil {
		return nil, err
	}
	r = &Referee{oracle: o}
	if err = o.noteErrorKinds(ctx); err == nil {
		r.validators, err = e.OpenValidators(ctx, p)
	}
	if err != nil {
		o.Close()
		return nil, err
	}
	return r, nil
}

// Close ends the sandboxes of the references and the validators.
func (r *Referee) Close() {
	r.validators.Close()
	r.oracle.Close()
}

// MakeFair returns an Unfair if an offered call breaks the bounds, or asks more of a solution than the problem's cases
// do. It changes the call to pass its arguments as those do. It runs nothing, and so takes any standard input.
func MakeFair(p *problem.Problem, question *problem.Case) error {
	if !question.HasCalls() {
		return nil
	}
	calls, err := generate.NewCalls(p)
	if err != nil {
		return err
	}
	if err := calls.MakeFair(question); err != nil {
		return Unfair("The input asks more than the problem does: " + err.Error() + ".")
	}
	return checkBounds(question)
}

func checkBounds(question *problem.Case) error {
	if _, breach := question.Breach(); breach != "" {
		return Unfair("The input is outside the bounds: " + breach + ".")
	}
	return nil
}

// Answer returns a case that expects what the reference does with a question. Its error is an Unfair, or the judge's.
func (r *Referee) Answer(ctx context.Context, question *problem.Case) (*problem.Case, error) {
	o := r.oracle
	c := *question
	c.Position = question.Name
	c.CheckerArgs = o.problem.Blank.CheckerArgs
	if !c.HasCalls() {
		// They go with the sample's files and command line, which the question has.
		c.CheckerArgs = o.problem.FirstOrdinarySample().CheckerArgs
	}
	if err := r.check(ctx, &c); err != nil {
		return nil, err
	}
	ask := o.answerWhole
	if len(c.Steps) > 0 {
		ask = o.answerSteps
	}
	a, err := ask(ctx, &c)
	if err != nil {
		return nil, err
	}
	if a.expects == nil || a.dropped > 0 || a.isCutShort {
		return nil, Unfair("The jury's own solution has no answer for this input.")
	}
	isConfirmed, err := o.confirms(ctx, a.expects)
	if err == nil && !isConfirmed {
		err = Unfair("The jury's own solutions disagree on this input.")
	}
	return a.expects, err
}

func (r *Referee) check(ctx context.Context, c *problem.Case) error {
	if c.HasCalls() {
		return checkBounds(c)
	}
	err := r.validators.Validate(ctx, c)
	if refused, isInvalid := errors.AsType[*engine.InvalidInput](err); isInvalid {
		return Unfair(strings.TrimSpace("The input is not valid for this problem.\n" + refused.Said))
	}
	return err
}
