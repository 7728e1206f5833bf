package engine

import (
	"context"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/result"
	"github.com/judge/judge/internal/submission"
)

// Verify judges a reference. Its verdict is SKIP if its toolchain is missing.
func (e *Engine) Verify(ctx context.Context, p *problem.Problem, reference problem.Reference) (result.Check, error) {
	s, err := submission.OpenFS(p.Course.FS, reference.Name, p.Course.Path(reference.Name))
	if err != nil {
		return result.Check{}, usageErrorf("%v", err)
	}
	r, err := e.Judge(ctx, p, s, Options{SkipAfterLimit: true})
	if err != nil {
		return result.Check{}, err
	}
	if r.MissingToolchain {
		r.Verdict = result.Skip
	}
	return result.Check{View: r.View(true), Expected: result.Verdict(reference.Expected)}, nil
}
