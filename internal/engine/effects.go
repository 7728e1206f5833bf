package engine

import (
	"context"
	"io"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// compareEffects judges what a call did besides returning: to its arguments, to standard output and to files.
func (p *program) compareEffects(
	ctx context.Context, c *problem.Case, reply language.Reply, prints *io.SectionReader, written []*writtenFile,
) (result.Case, error) {
	calls := p.language.Calls
	for _, change := range c.Changes {
		t := c.Call.Function.Param(change.Name).Type
		got, err := calls.Dialect.Decode(reply.Changed[change.Name], t)
		if err != nil {
			return failure(result.WA, `The answer lacks the value of %s after the call, under "args".`,
				change.Name), nil
		}
		difference := value.Compare(t, change.Value, got, p.problem.ValueRules, calls.Style, "It")
		if difference == nil {
			continue
		}
		name := p.words(c).Name(change.Name)
		outcome := explained(failure(result.WA, wrongAnswer),
			"After the call, %s is wrong. %s", name, difference.Sentence)
		if value.Compare(t, argument(c.Call, change.Name), got, value.Rules{}, calls.Style, "") == nil {
			outcome.Message = "The call left " + name + " as it was. " +
				"If your code changes a copy of it, change it in place instead."
		}
		outcome.Diff = diff(difference.Want, "left", difference.Got)
		return outcome, nil
	}
	if !c.Prints {
		// A checker that has judged the result has seen the files with it.
		wasChecked := p.checker != nil && c.Call.Function.Returns.Kind != value.KindVoid
		if len(written) == 0 || wasChecked {
			return accepted(), nil
		}
		return p.compareTexts(ctx, c, nil, written)
	}
	prints, err := p.printedByCall(prints)
	if err != nil {
		return result.Case{}, err
	}
	return p.compareTexts(ctx, c, prints, written)
}

func argument(call *problem.Call, name string) value.Value {
	for i, arg := range call.Arguments() {
		if call.Function.Params[i].Name == name {
			return arg
		}
	}
	return nil
}
