package engine

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

// A reply beyond replyMargin + replyFactor × the answer's size cannot be right,
// and is not decoded: that would take the judge many times its size in memory.
const replyMargin, replyFactor = 1 << 20, 32

func isFarTooLarge(c *problem.Case, size int64) bool {
	// The first test spares most cases the encoding of their answer.
	return size > replyMargin && size > replyMargin+replyFactor*int64(len(value.AppendJSON(nil, c.Values())))
}

func tooLargeResult() result.Case {
	return explained(failure(result.WA, wrongAnswer), "The result is far larger than the expected one.")
}

func exitedEarly() result.Case {
	return failure(result.RE,
		"The program exited before the function returned. Remove the call to exit, and return the result.")
}

// compareCall judges a run that ended well. It also returns the output that was not the answer.
func (p *program) compareCall(ctx context.Context, c *problem.Case, r *run) (result.Case, *io.SectionReader, error) {
	call, err := p.readCall(r, func(size int64) bool { return isFarTooLarge(c, size) })
	if err != nil {
		return result.Case{}, nil, err
	}
	onStdio := p.language.Calls.OnStdio
	var outcome result.Case
	switch {
	case call.state == replyValid:
		outcome, err = p.compareReply(ctx, c, call.reply, call.prints, r.written)
		return outcome, call.prints, err
	case call.state == replyTooLarge:
		return tooLargeResult(), call.prints, nil
	case onStdio && call.state == replyEmpty:
		outcome = failure(result.RE, `The program exited before it printed an answer, such as {"return":…}.`)
	case onStdio:
		outcome = failure(result.WA,
			`The last line of output is not an answer. It must be {"return":…} or {"error":{"message":…}}.`)
	default:
		outcome = exitedEarly()
	}
	return outcome, r.stdout.contents(), nil
}

func (p *program) compareReply(
	ctx context.Context, c *problem.Case, reply language.Reply, prints *io.SectionReader, written []*writtenFile,
) (outcome result.Case, err error) {
	calls := p.language.Calls
	f := p.words(c).Function(c.Call.Function)
	switch {
	case reply.Missing != nil:
		return p.missingCallee(c, *reply.Missing), nil
	case reply.Mismatch != "":
		outcome = failure(result.CE,
			"The %s cannot be called as the problem needs. Expected: %s.",
			language.CalleeKind(c.Call.Function), p.signature(c))
		mismatch := p.renamer.Replace(text.Clip(reply.Mismatch, shownPrints))
		return explained(outcome, "%s\n%s", outcome.Summary, mismatch), nil
	case reply.Error != nil:
		return p.compareError(c, reply.Error), nil
	}
	var got value.Value = value.Other{Type: "function with no result", Text: "nothing"}
	if reply.Made {
		got = value.Other{Type: "object", Text: "an object"}
	} else if !reply.Void {
		if got, err = calls.Dialect.Decode(reply.Return, f.Returns); err != nil {
			return explained(failure(result.WA, wrongAnswer), "The result cannot be read: %v.", err), nil
		}
	}
	outcome = accepted()
	if f.HasResult() || c.Raises != nil {
		outcome = p.compareResult(c, got, reply.Void, prints)
	} else if c.Call.Makes != "" {
		outcome = p.compareMade(c, reply)
	}
	if missing, lacking := lackingFile(written); lacking {
		return missing, nil
	}
	// A checker may accept another value, but only one of the right type.
	if p.checker != nil && f.Returns.Kind != value.KindVoid && c.Raises == nil && value.HasType(f.Returns, got) {
		if outcome, err = p.checker.checkValue(ctx, c, got, written); err != nil {
			return outcome, err
		}
	}
	if outcome.Verdict == result.AC {
		outcome, err = p.compareEffects(ctx, c, reply, prints, written)
		if f.Returns.Kind == value.KindVoid && outcome.Verdict == result.WA && got != nil && !reply.Void {
			outcome.Message += " The function returns a value, which this problem does not use."
		}
	}
	return outcome, err
}

func (p *program) compareResult(c *problem.Case, got value.Value, void bool, printed *io.SectionReader) result.Case {
	calls := p.language.Calls
	f := p.words(c).Function(c.Call.Function)
	if c.Raises != nil {
		outcome := explained(failure(result.WA, wrongAnswer),
			"This call should end in an error, and it returned instead.")
		want := calls.ShowRaises(p.words(c).Raises(c.Raises))
		outcome.Diff = diff(want, "returned", calls.Style.Format(f.Returns, got, 240))
		return outcome
	}
	difference := value.Compare(f.Returns, c.Returns, got, p.problem.ValueRules, calls.Style, "The result")
	if difference == nil {
		return accepted()
	}
	outcome := failure(result.WA, wrongAnswer)
	if difference.WrongType {
		outcome = failure(result.WA, "The result has the wrong type; it should be %s.", f.Returns)
	}
	prints := withoutMarkers(head(printed, shownCase))
	noun := language.CalleeKind(c.Call.Function)
	nothing := got == nil || void
	// A zero may be a real result, and then what looks like the answer may be an argument that was printed.
	isPlaceholder := isZero(got) && !spellsOut(fmt.Sprint(c.Call.Args), c.Returns)
	switch {
	case (nothing || isPlaceholder) && spellsOut(prints, c.Returns):
		outcome.Message = "The " + noun + " prints the answer, but it should return it."
	case nothing && prints != "":
		outcome.Message = difference.Sentence + " If the " + noun + " prints its answer, return it instead."
	case void:
		outcome.Message = "The " + noun + " returns nothing. Expected: " + p.signature(c) + "."
	case nothing && difference.WrongType:
		outcome.Message = difference.Sentence + " Is a return missing?"
	case f.Returns.IsNodes() && isZero(got):
		outcome.Message = difference.Sentence + " Is a return missing, or does it return the wrong node?"
	default:
		outcome.Message = difference.Sentence
	}
	outcome.Diff = diff(difference.Want, "returned", difference.Got)
	return outcome
}

// signature writes the head of what a case or a step calls.
func (p *program) signature(c *problem.Case) string {
	return p.language.Calls.Signature(p.problem, p.words(c), c.Call.Function)
}

// isZero reports whether a result is what a function returns only to satisfy its compiler.
func isZero(v value.Value) bool {
	if items, ok := value.Items(v); ok {
		return len(items) == 0
	}
	return v == int64(0) || v == 0.0 || v == "" || v == false
}

// spellsOut reports whether prints hold every part of an answer, in order.
func spellsOut(prints string, answer value.Value) bool {
	rest := strings.ToLower(prints)
	_, lacking := value.Find(answer, func(part value.Value) bool {
		if _, isCollection := value.Items(part); isCollection {
			return false
		}
		var found bool
		_, rest, found = strings.Cut(rest, strings.ToLower(fmt.Sprint(part)))
		return !found
	})
	return prints != "" && !lacking
}
