package stress

import (
	"context"
	"errors"
	"strings"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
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

// CheckBounds returns an Unfair if a question breaks its problem's bounds. It runs nothing.
func CheckBounds(question *problem.Case) error {
	if _, breach := question.Breach(); breach != "" {
		return Unfair("The input is outside the bounds: " + breach + ".")
	}
	return nil
}

// Answer returns a case that expects what the reference does with a question. Its error is an Unfair, or the judge's.
func (r *Referee) Answer(ctx context.Context, question *problem.Case) (*problem.Case, error) {
	o := r.oracle
	c := o.problem.Blank
	c.Name, c.Position = question.Name, question.Name
	c.Call, c.Steps, c.Input = question.Call, question.Steps, question.Input
	c.Files, c.Argv = question.Files, question.Argv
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
		return CheckBounds(c)
	}
	err := r.validators.Validate(ctx, c)
	if refused, isInvalid := errors.AsType[*engine.InvalidInput](err); isInvalid {
		return Unfair(strings.TrimSpace("The input is not valid for this problem.\n" + refused.Said))
	}
	return err
}
