package stress

import (
	"context"
	"errors"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem/casefile"
)

// unattended is how a search is bounded when it is one of many. They share a seed, and so the reference's answers.
var unattended = Options{Seed: 1, Time: 5 * time.Second, Inputs: 1000, Serial: true}

// largestSuggestion bounds a case that is kept beside a result.
const largestSuggestion = 256 << 10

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
	found.Case, err = casefile.Format(o.problem, failure.Case, "")
	if errors.Is(err, casefile.ErrNotText) {
		return found, nil
	}
	return found, err
}
