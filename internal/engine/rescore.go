package engine

import (
	"math/big"
	"slices"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// Rescore brings a result up to date with an edited problem, as far as that can be done without running anything.
// Then is the fingerprint under which it was judged, which is the zero value if that is not known, and now is p's.
//
// If the result has a verdict for each of p's cases, it is scored as a new result with those verdicts would be.
// Otherwise it keeps its share of the points. Rescore reports whether judging again could give other verdicts.
func Rescore(r *result.Result, p *problem.Problem, then, now problem.Fingerprint) (isOutOfDate bool) {
	isSameSetup := then.Setup == now.Setup
	isSameCases := slices.Equal(then.Cases, now.Cases)
	if p.LacksTests() {
		keepShare(r, p)
		return !isSameSetup
	}
	cases, anyEdited := matchCases(r.Cases, p, then, now)
	if cases == nil || r.Verdict == result.JE {
		keepShare(r, p)
		return !isSameSetup || !isSameCases
	}
	// Where no case was run, the verdict is that of the build.
	if slices.ContainsFunc(cases, func(c result.Case) bool { return c.Verdict != result.Skip }) {
		r.Verdict = ""
	}
	r.Cases = cases
	r.Total = len(cases)
	r.MaxScore = problem.Round(p.Points)
	r.Conclude(p)
	// Under a limit on the total time, a case's verdict depends on the cases before it.
	sharesTime := p.Limits.Total > 0 && !isSameCases
	return !isSameSetup || anyEdited || sharesTime
}

// matchCases finds the earlier outcome of each of p's cases: by its contents, or else by its name, in which case it
// has been edited. It returns nil if some case is new.
func matchCases(
	earlier []result.Case, p *problem.Problem, then, now problem.Fingerprint,
) (cases []result.Case, anyEdited bool) {
	byContents := map[string]result.Case{}
	editedByName := map[string]result.Case{}
	isKept := map[string]bool{}
	for _, contents := range now.Cases {
		isKept[contents] = true
	}
	isKnown := len(then.Cases) == len(earlier)
	for i, outcome := range earlier {
		if isKnown && isKept[then.Cases[i]] {
			byContents[then.Cases[i]] = outcome
		} else {
			editedByName[outcome.Name] = outcome
		}
	}
	for i, c := range p.Cases {
		// Two cases may have the same contents and yet other verdicts, so one that has not moved keeps its own.
		if isKnown && i < len(earlier) && then.Cases[i] == now.Cases[i] {
			cases = append(cases, label(earlier[i], c))
			continue
		}
		if outcome, found := byContents[now.Cases[i]]; found {
			cases = append(cases, label(outcome, c))
			continue
		}
		outcome, found := editedByName[c.Name]
		if !found {
			return nil, true
		}
		labelled := label(outcome, c)
		labelled.Hidden = c.Hidden || outcome.Hidden // it holds the old case's data
		cases = append(cases, labelled)
		anyEdited = true
	}
	return cases, anyEdited
}

// keepShare gives a result the same share of p's points as it had of the old ones.
func keepShare(r *result.Result, p *problem.Problem) {
	before := r.MaxScore
	r.MaxScore = problem.Round(p.Points)
	if r.Score == nil || before == r.MaxScore {
		return
	}
	if before == 0 {
		r.Groups = nil
		if r.Verdict == result.AC {
			r.Score = new(r.MaxScore)
		}
		return
	}
	factor := new(big.Rat).Quo(p.Points, problem.Exact(before))
	scale := func(points float64) *big.Rat { return new(big.Rat).Mul(problem.Exact(points), factor) }
	r.Score = new(problem.RoundOutOf(scale(*r.Score), p.Points))
	for i, group := range r.Groups {
		r.Groups[i].Score = problem.RoundOutOf(scale(group.Score), scale(group.MaxScore))
		r.Groups[i].MaxScore = problem.Round(scale(group.MaxScore))
	}
}
