package problem

import (
	"math/big"
	"slices"

	"github.com/judge/judge/internal/util/yamlnode"
)

// Credit is what one case earned.
type Credit struct {
	Passed bool
	// Share is 1 for a case that passed and 0 for one that failed, unless a checker gave it a score.
	Share *big.Rat
}

// NewCredit returns the credit of a case that no checker gave a score.
func NewCredit(passed bool) Credit {
	if passed {
		return Credit{Passed: true, Share: big.NewRat(1, 1)}
	}
	return Credit{Share: new(big.Rat)}
}

// IsFull reports whether the case earned all that it can.
func (c Credit) IsFull() bool { return c.Share.Cmp(big.NewRat(1, 1)) >= 0 }

// ScoreScale says how to read the score that a checker or an interactor gives a case.
type ScoreScale struct {
	// OutOf is the score of a perfect answer. If it is 0, scores are disregarded.
	OutOf float64
	// Default is the score of an accepted answer that is given none. If it is nil, that answer is perfect.
	Default *float64
	// Required says that there is no such thing as a perfect answer to one case, so a score must be given.
	Required bool
}

// ScaleFor returns nil if the spec expects no score for a case.
func (p *Problem) ScaleFor(c *Case) *ScoreScale {
	var scale ScoreScale
	var outOf *float64
	for _, program := range []*Program{p.Interactor, p.Checker} {
		if program != nil && program.OutOf != nil {
			outOf = program.OutOf
		}
	}
	for _, group := range p.Groups {
		if group.Name != c.Group {
			continue
		}
		if group.OutOf != nil {
			outOf = group.OutOf
		}
		scale.Default = group.DefaultScore
		scale.Required = group.Scoring == Sum && group.DefaultScore == nil
	}
	if outOf == nil {
		return nil
	}
	scale.OutOf = *outOf
	return &scale
}

// readScore returns nil if the node is absent.
func readScore(n yamlnode.Node) *float64 {
	amount := n.Amount()
	if amount == nil {
		return nil
	}
	score, _ := amount.Float64()
	return &score
}

// checkScales refuses keys about scores that would have no effect.
func (l *loader) checkScales() {
	expectsScore := func(c *Case) bool { return l.ScaleFor(c) != nil }
	if l.HasCalls() && slices.ContainsFunc(l.Cases, expectsScore) {
		const reason = "out_of is for standard-input problems; a call is either right or wrong"
		callees := l.spec.Get("functions")
		if !callees.Exists() {
			callees = l.spec.Get("classes")
		}
		callees.Failf(reason)
	}
	for i, n := range l.spec.Get("groups").List() {
		if i >= len(l.Groups) {
			return // its fault has been reported
		}
		group := l.Groups[i]
		isScaled := expectsScore(&Case{Group: group.Name})
		switch {
		case isScaled && l.Checker == nil && l.Interactor == nil:
			n.Failf("out_of needs a checker or an interactor, which gives the scores")
		case !isScaled && (group.Scoring == Sum || group.DefaultScore != nil):
			n.Failf("the group %q needs out_of, which says what its scores are out of", group.Name)
		}
	}
}

// IsLostByOneFailure reports whether a group of this name earns nothing once one of its cases has earned nothing.
func (p *Problem) IsLostByOneFailure(name string) bool {
	return slices.ContainsFunc(p.Groups, func(g Group) bool {
		return g.Name == name && (g.AllMustPass || g.Scoring == AllOrNothing || g.Scoring == Lowest)
	})
}

// share returns the part of its points that a group's own cases earn.
func (g Group) share(credits []Credit) *big.Rat {
	one := big.NewRat(1, 1)
	if len(credits) == 0 || g.AllMustPass && !allPassed(credits) {
		return new(big.Rat)
	}
	sum := new(big.Rat)
	lowest := one
	for _, credit := range credits {
		sum.Add(sum, credit.Share)
		if credit.Share.Cmp(lowest) < 0 {
			lowest = credit.Share
		}
	}
	switch {
	case g.Scoring == PerCase:
		return sum.Quo(sum, big.NewRat(int64(len(credits)), 1))
	case g.Scoring == Sum && sum.Cmp(one) < 0:
		return sum
	case g.Scoring == Lowest:
		return lowest
	case g.Scoring == Sum || lowest.Cmp(one) == 0:
		return one
	}
	return new(big.Rat)
}

func allPassed(credits []Credit) bool {
	return len(credits) > 0 && !slices.ContainsFunc(credits, func(c Credit) bool { return !c.Passed })
}
