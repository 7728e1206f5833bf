package problem

import (
	"cmp"
	"math/big"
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
	return Round(new(big.Rat).Add(Exact(Round(p.Points)), Exact(p.RubricPoints())))
}
