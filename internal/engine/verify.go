package engine

import (
	"context"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
)

// Verify judges a reference. Its verdict is SKIP if its toolchain is missing.
func (e *Engine) Verify(ctx context.Context, p *problem.Problem, reference problem.Reference) (result.Check, error) {
	s, err := submission.OpenFS(p.Course.FS, reference.Name, p.Course.Path(reference.Name))
	if err != nil {
		return result.Check{}, usageErrorf("%v", err)
	}
	// Rules speak of every case, but one TLE settles it for a reference that must be accepted.
	skip := len(reference.Rules) == 0 || reference.Expected == string(result.AC)
	r, err := e.Judge(ctx, p, s, Options{Language: reference.Language, SkipAfterLimit: skip})
	if err != nil {
		return result.Check{}, err
	}
	if r.MissingToolchain {
		r.Verdict = result.Skip
	}
	check := result.Check{View: r.View(true), Expected: result.Verdict(reference.Expected)}
	if len(reference.Rules) > 0 && r.Verdict != result.Skip && r.Verdict != result.JE && r.Verdict != result.CE {
		check.Breach = firstBreach(reference.Rules, r)
		if check.Breach == "" {
			check.Expected = r.Verdict
		}
	}
	return check, nil
}

func firstBreach(rules []problem.Rule, r *result.Result) string {
	var outcomes []problem.Outcome
	for _, c := range r.Cases {
		outcomes = append(outcomes, problem.Outcome{Case: c.Name, Verdict: string(c.Verdict), Message: c.Message})
	}
	for _, rule := range rules {
		total := problem.GroupScore{Score: *r.Score, MaxScore: r.MaxScore}
		if breach := rule.Breach(outcomes, total, r.Groups); breach != "" {
			return breach
		}
	}
	return ""
}
