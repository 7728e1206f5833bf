package engine

import (
	"context"
	"errors"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// shownOutput is how many bytes of its output a run on a student's own input shows.
const shownOutput = 16 << 10

// Try runs a submission on a case with no answer, and shows what it did. AC says only that it ran to its end.
// No reference and no checker is asked, so nothing can be learnt of the right answer. Its only error is the context's.
func (e *Engine) Try(
	ctx context.Context, p *problem.Problem, s *submission.Submission, languageName string, question *problem.Case,
) (result.View, error) {
	public := p.Samples().WithoutTests()
	public.Checker = nil
	view := result.View{Overall: result.Overall{Problem: p.ID, Submission: s.Name}, Cases: []result.CaseView{}}
	built, err := e.prepare(ctx, public, s, languageName, &view.Overall)
	if err == nil {
		defer built.close()
		outcome := built.try(ctx, question)
		view.Verdict = outcome.Verdict
		view.Cases = append(view.Cases, outcome.View(false))
		return view, ctx.Err()
	}
	view.Verdict = result.JE
	view.Message = err.Error()
	usage, isUsage := errors.AsType[*UsageError](err)
	if isUsage {
		view.Verdict, view.Message = usage.asResult()
	}
	if isError[*language.SourceError](err) {
		view.Verdict = result.CE
	}
	return view, ctx.Err()
}

func (p *program) try(ctx context.Context, question *problem.Case) result.Case {
	c := *question
	var printed string
	outcome := p.judge(ctx, &c, func(r *run) error {
		c = *question
		observed, err := p.observe(&c, r)
		p.expect(&c, observed)
		errorOutput := text.Ends(p.renamer.Replace(r.stderr.String()), shownPrints)
		printed = strings.TrimRight(joinLines(ends(r.stdout.contents(), shownOutput), errorOutput), "\n")
		return err
	})
	outcome = label(outcome, &c)
	// What was "expected" came from the run itself.
	outcome.Diff = ""
	outcome.Input = ""
	if outcome.Verdict != result.AC {
		return outcome
	}
	outcome.Prints = printed
	if c.HasCalls() {
		outcome.Call = p.language.Calls.ShowSteps(p.listing(c.Calls(), shownOutput))
	}
	return outcome
}
