package engine

import (
	"context"
	"slices"
	"sync"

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
	options := Options{Language: reference.Language, SkipAfterLimit: skip}
	if !skip && !slices.ContainsFunc(reference.Rules, problem.Rule.LooksAtCases) {
		skipLostGroups(p, &options)
	}
	r, err := e.Judge(ctx, p, s, options)
	if err != nil {
		return result.Check{}, err
	}
	if r.MissingToolchain {
		r.Verdict = result.Skip
	}
	check := result.Check{View: r.View(true), Expected: result.Verdict(reference.Expected)}
	if r.Verdict == result.HandedIn {
		check.Expected = r.Verdict // a model answer for the markers, which nothing can test
		return check, nil
	}
	allowsCE := func(rule problem.Rule) bool { return slices.Contains(rule.Verdict, string(result.CE)) }
	switch {
	case len(reference.Rules) == 0 || r.Verdict == result.Skip || r.Verdict == result.JE:
	case r.Verdict == result.CE:
		if slices.ContainsFunc(reference.Rules, allowsCE) {
			check.Expected = result.CE
		}
	default:
		check.Breach = firstBreach(reference.Rules, r)
		if check.Breach == "" {
			check.Expected = r.Verdict
		}
	}
	return check, nil
}

// skipLostGroups leaves out the rest of a group once a TLE has cost it all its points. Those cases would be slow to
// fail too, and can change neither the score nor the verdict.
func skipLostGroups(p *problem.Problem, options *Options) {
	var lost sync.Map
	next := 0
	options.OnCase = func(c result.Case) {
		group := p.Cases[next].Group
		next++
		if c.Verdict == result.TLE && p.IsLostByOneFailure(group) {
			lost.Store(group, true)
		}
	}
	options.Known = func(_ string, i int) (result.Case, bool) {
		_, isLost := lost.Load(p.Cases[i].Group)
		return result.Case{Measure: result.Measure{Verdict: result.Skip}}, isLost
	}
}

func firstBreach(rules []problem.Rule, r *result.Result) string {
	var outcomes []problem.Outcome
	for _, c := range r.Cases {
		outcomes = append(outcomes, problem.Outcome{Case: c.Name, Verdict: string(c.Verdict), Message: c.Message})
	}
	for _, rule := range rules {
		if breach := rule.VerdictBreach(string(r.Verdict)); breach != "" {
			return breach
		}
		total := problem.GroupScore{Score: *r.Score, MaxScore: r.MaxScore}
		if breach := rule.Breach(outcomes, total, r.Groups); breach != "" {
			return breach
		}
	}
	return ""
}
