package problem

import (
	"math/big"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// Scoring is how passed cases become points.
type Scoring string

// The kinds of scoring, named as in a spec.
const (
	PerCase      Scoring = "per-case"
	AllOrNothing Scoring = "all-or-nothing"
	ByGroups     Scoring = "groups"
	// Lowest and Sum are for a group whose cases get scores from a checker.
	Lowest Scoring = "min"
	Sum    Scoring = "sum"
)

// Group earns its points when all its cases pass, and all those of the groups that it requires.
type Group struct {
	Name     string
	Points   *big.Rat
	Requires []string
	// Scoring, unless it is AllOrNothing, lets it earn a share of the points instead.
	Scoring Scoring
	// AllMustPass takes that share away if one of its cases fails.
	AllMustPass bool
	// OutOf and DefaultScore are those of its cases' ScoreScale, or nil.
	OutOf, DefaultScore *float64
}

// DescribeRequirements returns words to put after the group's name, or "" if it requires no other group.
func (g Group) DescribeRequirements() string {
	if len(g.Requires) == 0 {
		return ""
	}
	return " (needs " + text.Line(strings.Join(g.Requires, ", ")) + " to pass too)"
}

func (p *Problem) groupNames() (names []string) {
	for _, group := range p.Groups {
		names = append(names, group.Name)
	}
	return names
}

func (l *loader) readScoring() {
	l.Scoring = Scoring(l.spec.Get("scoring").Choice(string(PerCase), string(AllOrNothing), string(ByGroups)))
	if l.Scoring != ByGroups {
		l.spec.Forbid("needs scoring: groups", "groups")
		return
	}
	nodes := l.spec.Need("groups").List()
	sum := new(big.Rat)
	for _, n := range nodes {
		fields := n.Fields("name", "points", "requires", "scoring", "all_must_pass", "out_of", "default_score")
		scoring := fields.Get("scoring").Choice(string(AllOrNothing), string(PerCase), string(Lowest), string(Sum))
		group := Group{
			Name:         fields.Need("name").String(),
			Points:       fields.Need("points").Amount(),
			Requires:     fields.Get("requires").Strings(),
			Scoring:      Scoring(scoring),
			AllMustPass:  fields.Get("all_must_pass").Bool(),
			OutOf:        readScore(fields.Get("out_of")),
			DefaultScore: readScore(fields.Get("default_score")),
		}
		if group.Name == "" {
			fields.Get("name").Expected("a name")
		} else if slices.Contains(l.groupNames(), group.Name) {
			n.Failf("the group %q is declared twice", group.Name)
		}
		if n.Err() != nil {
			return
		}
		l.Groups = append(l.Groups, group)
		sum.Add(sum, group.Points)
	}
	for i, group := range l.Groups {
		for _, name := range group.Requires {
			if !slices.Contains(l.groupNames(), name) {
				nodes[i].Failf("the spec has no group %q%s", name, text.Suggest(name, l.groupNames()))
			}
		}
		// Groups that stand or fall together require each other, and say so with all_must_pass.
		if l.required(group.Requires, map[string]bool{})[group.Name] && !group.AllMustPass {
			nodes[i].Failf("the group %q requires itself, directly or through others", group.Name)
		}
	}
	if len(nodes) == 0 {
		l.spec.Get("groups").Failf("the list of groups is empty")
	}
	if l.spec.Has("points") && sum.Cmp(l.Points) != 0 {
		l.spec.Get("points").Failf("the groups add up to %v points, not %v", Round(sum), Round(l.Points))
	}
	l.Points = sum
}

// required adds the named groups, and all that they require, to a set.
func (p *Problem) required(names []string, set map[string]bool) map[string]bool {
	for _, group := range p.Groups {
		if slices.Contains(names, group.Name) && !set[group.Name] {
			set[group.Name] = true
			p.required(group.Requires, set)
		}
	}
	return set
}

func (l *loader) checkScoring() {
	if l.RubricOnly {
		return
	}
	l.checkScales()
	// With suites, the weights are checked once the tests are known.
	if l.Scoring == PerCase && len(l.Suites) == 0 && l.totalWeight().Sign() == 0 {
		at := l.spec.Node
		for _, key := range []string{"samples", "hidden"} {
			if l.spec.Has(key) {
				at = l.spec.Get(key)
			}
		}
		at.Failf("every case has weight 0, so no score can be given")
	}
	if l.scoring() != ByGroups {
		return
	}
	for i, n := range l.spec.Get("groups").List() {
		name := l.Groups[i].Name
		hasCase := slices.ContainsFunc(l.Cases, func(c *Case) bool { return c.Group == name })
		hasSuite := slices.ContainsFunc(l.Suites, func(s *Suite) bool { return s.Group == name })
		if !hasCase && !hasSuite {
			n.Failf("the group %q has no cases", name)
		}
	}
}

func (p *Problem) hasHidden() bool {
	hasHiddenSuite := slices.ContainsFunc(p.Suites, func(s *Suite) bool { return !s.Sample })
	return hasHiddenSuite || slices.ContainsFunc(p.Cases, func(c *Case) bool { return c.Hidden })
}

// scoring falls back to per-case where the groups' cases are not there, as when only samples are judged.
func (p *Problem) scoring() Scoring {
	inGroup := func(c *Case) bool { return c.Group != "" }
	if p.Scoring == ByGroups && !p.hasHidden() && !slices.ContainsFunc(p.Cases, inGroup) {
		return PerCase
	}
	return p.Scoring
}

// weights returns the weight of each case.
func (p *Problem) weights() []*big.Rat {
	weights := make([]*big.Rat, len(p.Cases))
	hasHidden := p.hasHidden()
	for i, c := range p.Cases {
		switch {
		case c.Weight != nil:
			weights[i] = c.Weight
		case c.Hidden || !hasHidden:
			weights[i] = big.NewRat(1, 1)
		default:
			weights[i] = new(big.Rat)
		}
	}
	return weights
}

func (p *Problem) totalWeight() *big.Rat {
	sum := new(big.Rat)
	for _, weight := range p.weights() {
		sum.Add(sum, weight)
	}
	return sum
}

// GroupScore is what one group earned.
type GroupScore struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
}

// Score returns the points for a submission that passed the cases so marked.
func (p *Problem) Score(passed []bool) (float64, []GroupScore) {
	credits := make([]Credit, len(passed))
	for i := range passed {
		credits[i] = NewCredit(passed[i])
	}
	return p.ScoreCredits(credits)
}

// ScoreCredits returns the points for a submission whose cases earned these credits.
func (p *Problem) ScoreCredits(credits []Credit) (float64, []GroupScore) {
	score := new(big.Rat)
	var groups []GroupScore
	switch p.scoring() {
	case AllOrNothing:
		if !slices.ContainsFunc(credits, func(c Credit) bool { return !c.IsFull() }) {
			score = p.Points
		}
	case PerCase:
		for i, weight := range p.weights() {
			score.Add(score, new(big.Rat).Mul(weight, credits[i].Share))
		}
		if total := p.totalWeight(); total.Sign() > 0 {
			score.Mul(score, p.Points)
			score.Quo(score, total)
		}
	case ByGroups:
		byGroup := map[string][]Credit{}
		for i, c := range p.Cases {
			byGroup[c.Group] = append(byGroup[c.Group], credits[i])
		}
		for _, group := range p.Groups {
			earned := new(big.Rat).Mul(group.Points, group.share(byGroup[group.Name]))
			for name := range p.required(group.Requires, map[string]bool{}) {
				if !allPassed(byGroup[name]) {
					earned = new(big.Rat)
				}
			}
			score.Add(score, earned)
			groups = append(groups, GroupScore{group.Name, RoundOutOf(earned, group.Points), Round(group.Points)})
		}
	}
	return RoundOutOf(score, p.Points), groups
}

// Round rounds half up to two decimals.
func Round(points *big.Rat) float64 {
	// A table of marks rounds many thousands of scores, and most have two decimals already.
	if isHundredths(points) {
		return float64(points.Num().Int64()) / float64(points.Denom().Int64())
	}
	rounded, _ := new(big.Rat).SetString(points.FloatString(2))
	f, _ := rounded.Float64()
	return f
}

func isHundredths(points *big.Rat) bool {
	const exactBits = 53 // of a float64
	return points.Num().BitLen() <= exactBits && points.Denom().IsInt64() && 100%points.Denom().Int64() == 0
}

// RoundOutOf rounds a score as Round does, except that less than the full points never becomes the full points.
func RoundOutOf(score, full *big.Rat) float64 {
	rounded := Round(score)
	if score.Cmp(full) >= 0 || rounded < Round(full) || rounded == 0 {
		return rounded
	}
	return Round(new(big.Rat).Sub(Exact(rounded), big.NewRat(1, 100)))
}

// Exact returns the decimal that a score from Round stands for, so that sums and shares of it have no error.
func Exact(score float64) *big.Rat {
	if whole := int32(score); float64(whole) == score {
		return new(big.Rat).SetInt64(int64(whole))
	}
	exact, _ := new(big.Rat).SetString(text.Number(score))
	return exact
}
