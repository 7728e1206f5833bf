package problem

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// RubricItem is a part of the mark that a person gives.
type RubricItem struct {
	Name, Title string
	Points      *big.Rat
}

// Label is what people see.
func (item RubricItem) Label() string { return cmp.Or(item.Title, item.Name) }

// RubricPoints returns the most that a person can give by the rubric.
func (p *Problem) RubricPoints() float64 {
	sum := new(big.Rat)
	for _, item := range p.Rubric {
		sum.Add(sum, item.Points)
	}
	return Round(sum)
}

// Worth returns what a mark is out of: the points of the cases, and those of the rubric.
func (p *Problem) Worth() float64 {
	if len(p.Rubric) == 0 {
		return Round(p.Points)
	}
	return Round(new(big.Rat).Add(Exact(Round(p.Points)), Exact(p.RubricPoints())))
}

// DescribeRubric tells a student in a sentence how the points divide. It returns "" if there is no rubric.
func (p *Problem) DescribeRubric() string {
	if len(p.Rubric) == 0 {
		return ""
	}
	var items []string
	for _, item := range p.Rubric {
		items = append(items, fmt.Sprintf("%s (%s)", text.Line(item.Label()), text.Number(Round(item.Points))))
	}
	list := strings.Join(items, ", ")
	if p.Points.Sign() == 0 {
		return "A marker gives all the points: " + list + "."
	}
	return fmt.Sprintf("Of the %s points, the cases give %s and a marker gives %s: %s.",
		text.Number(p.Worth()), text.Number(Round(p.Points)), text.Number(p.RubricPoints()), list)
}

// maxRubricItems keeps a marking form to a size that a person can fill in.
const maxRubricItems = 100

func (l *loader) readRubric() {
	list := l.spec.Get("rubric")
	if !list.Exists() {
		return
	}
	nodes := list.List()
	if len(nodes) == 0 {
		list.Failf("the rubric is empty; list items such as {name: style, points: 10}, or leave the key out")
	}
	if len(nodes) > maxRubricItems {
		list.Failf("the rubric has more than the limit of %d items", maxRubricItems)
	}
	for _, n := range nodes {
		item := l.readRubricItem(n)
		if n.Err() != nil {
			return
		}
		l.Rubric = append(l.Rubric, item)
	}
}

func (l *loader) readRubricItem(n yamlnode.Node) RubricItem {
	fields := n.Fields("name", "points", "title")
	item := RubricItem{
		Name:   fields.Need("name").String(),
		Title:  strings.TrimSpace(fields.Get("title").String()),
		Points: fields.Need("points").Amount(),
	}
	if n.Err() != nil {
		return item
	}
	// Marks are stored under the name, so one that cannot be seen or typed could never be given.
	isPlain := item.Name == strings.TrimSpace(item.Name) && !strings.ContainsFunc(item.Name, unicode.IsControl)
	if item.Name == "" || !isPlain {
		fields.Get("name").Expected("a name such as style")
	}
	if slices.ContainsFunc(l.Rubric, func(other RubricItem) bool { return other.Name == item.Name }) {
		n.Failf("the rubric has two items called %q", item.Name)
	}
	hundredths := new(big.Rat).Mul(item.Points, big.NewRat(100, 1))
	if item.Points.Sign() == 0 || !hundredths.IsInt() {
		fields.Get("points").Expected("a number of points above 0, with at most two decimals")
	}
	return item
}

// leaveToMarker deals with a problem that has no cases, which only a rubric can make up for.
func (l *loader) leaveToMarker() {
	if len(l.Rubric) == 0 {
		l.spec.Failf("the problem has no cases; add samples, hidden cases or files in cases/%s/", l.ID)
		return
	}
	l.spec.Forbid("is for problems with cases, and this one has only a rubric",
		"groups", "forbid", "require", "checker", "interactor", "validators", "generator")
	if l.spec.Has("points") && l.Points.Sign() != 0 {
		l.spec.Get("points").Failf("the problem has no cases to earn these points; " +
			"add cases, or leave points out, since the rubric's points come on top of them")
	}
	l.Points = new(big.Rat)
	l.RubricOnly = true
}
