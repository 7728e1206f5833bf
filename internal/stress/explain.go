package stress

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
	"github.com/judge/judge/internal/problem/value"
)

// unattended is how a search is bounded when it is one of many. They share a seed, and so the reference's answers.
var unattended = Options{Seed: 1, Time: 5 * time.Second, Inputs: 1000, Serial: true}

// largestSuggestion bounds a case that is kept beside a result.
const largestSuggestion = 256 << 10

// largestPaste bounds the code that is kept beside a result. A part of it would be of no use.
const largestPaste = 16 << 10

// Paste returns code that makes a case's calls outside the judge, where the call as it is shown would not do.
// That is so for steps, and for a call with nodes or records. Otherwise it returns "".
func Paste(subject *engine.Session, c *problem.Case) string {
	needsCode := len(c.Steps) > 0
	if c.Call != nil {
		needsCode = slices.ContainsFunc(c.Call.Function.Params, func(p problem.Param) bool { return isBuilt(p.Type) })
		needsCode = needsCode || isBuilt(c.Call.Function.Returns) || c.Call.Function.Returns.Kind == value.KindIterable
	}
	if !needsCode {
		return ""
	}
	return subject.Paste(c)
}

// isBuilt reports whether values of a type take more than a literal to make or to print.
func isBuilt(t value.Type) bool {
	return t.Has(value.KindLinked) || t.Has(value.KindTree) || t.Has(value.KindRecord)
}

// Explain returns the smallest failing input that is found for a judged submission, or nil.
func (o *Oracle) Explain(
	ctx context.Context, s *submission.Submission, languageName string,
) (*result.Counterexample, error) {
	subject, err := o.engine.Open(ctx, o.problem, s, languageName)
	if _, rejected := errors.AsType[*language.SourceError](err); rejected {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer subject.Close()
	outcome, err := o.Search(ctx, subject, unattended)
	failure := outcome.Failure
	if err != nil || failure == nil {
		return nil, err
	}
	found := &result.Counterexample{
		Verdict: failure.Result.Verdict,
		Detail:  failure.Result.Detail,
		Minimal: outcome.Minimal,
	}
	if size(failure.Case) > largestSuggestion {
		return found, nil
	}
	paste := Paste(subject, failure.Case)
	if len(paste) <= largestPaste {
		found.Paste = paste
	}
	found.Case, err = casefile.Format(o.problem, failure.Case, "")
	if errors.Is(err, casefile.ErrNotText) {
		return found, nil
	}
	return found, err
}
