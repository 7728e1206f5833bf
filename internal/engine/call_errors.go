package engine

import (
	"cmp"
	"slices"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

func (p *program) compareError(c *problem.Case, thrown *language.Thrown) result.Case {
	if c.Raises == nil {
		outcome := failure(result.RE, "The function ended in an error where it should return a result.")
		if c.Call.Function.Class != nil {
			// The kind of step that failed would tell something of a hidden case.
			outcome = explained(failure(result.RE, "A call ended in an error where none was expected."),
				"The %s ended in an error where none was expected.", language.CalleeKind(c.Call.Function))
		}
		outcome.Trace = p.tidy(cmp.Or(thrown.Trace, thrown.Message))
		return outcome
	}
	typed := p.language.Calls.TypedErrors
	want := *p.intendedError(c, thrown.Message)
	var fault string
	var contrast text.Contrast
	switch {
	case typed && want.Type != "" && !slices.Contains(thrown.Types, want.Type):
		fault = "The error has the wrong type; it should be " + want.Type + "."
	case want.Message != nil && !p.problem.MessageMatches(*c.Raises.Message, thrown.Message):
		contrast = text.FindContrast(*want.Message, thrown.Message)
		fault = "The error has the wrong message; it must match exactly." + contrast.Sentence()
	default:
		return accepted()
	}
	// Long messages are shown around their difference.
	wanted := *cmp.Or(want.Message, new(""))
	common := text.CommonPrefix(wanted, thrown.Message)
	if want.Message != nil {
		want.Message = new(text.Around(wanted, common, shownMessage))
	}
	got := problem.Raises{Message: new(text.Around(thrown.Message, common, shownMessage))}
	if len(thrown.Types) > 0 {
		got.Type = text.Clip(thrown.Types[0], 100)
	}
	outcome := explained(failure(result.WA, wrongAnswer), "%s", fault)
	calls := p.language.Calls
	outcome.Diff = contrast.Reveal(diff(calls.ShowRaises(&want), "raised", calls.ShowRaises(&got)))
	// The trace helps with a crash, but not with the student's own error that has a misspelt message.
	if _, likely := text.Nearest(thrown.Message, []string{wanted}); !likely {
		outcome.Trace = p.tidy(thrown.Trace)
	}
	return outcome
}

// intendedError returns a case's error in the vocabulary that a message was meant to be in.
// A student may use the names of one vocabulary, and the messages of another.
func (p *program) intendedError(c *problem.Case, message string) *problem.Raises {
	intended := p.words(c).Raises(c.Raises)
	if intended.Message == nil {
		return intended
	}
	messages := []string{*intended.Message}
	for _, vocabulary := range p.problem.Vocabularies() {
		messages = append(messages, *vocabulary.Raises(c.Raises).Message)
	}
	if nearest, likely := text.Nearest(message, messages); likely {
		return &problem.Raises{Type: intended.Type, Message: &nearest}
	}
	return intended
}
