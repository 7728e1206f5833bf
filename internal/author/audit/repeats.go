package audit

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// Repeat is a case that asks what an earlier one does.
type Repeat struct {
	Case     string `json:"case"`
	Position string `json:"position"`
	Repeats  string `json:"repeats"`
}

// Repeats finds the cases that add nothing. Arguments that are passed in
// another way do add something, and so does the same input in another group.
func Repeats(p *problem.Problem) (repeats []Repeat, err error) {
	earlier := map[string][]*problem.Case{}
	for _, c := range p.Cases {
		if c.Test != nil {
			continue // what a suite's test asks is not known
		}
		key, err := p.InputKey(c)
		if err != nil {
			return nil, err
		}
		key += passingKey(c)
		inSameGroup := func(other *problem.Case) bool { return other.Group == c.Group }
		if i := slices.IndexFunc(earlier[key], inSameGroup); i >= 0 {
			repeats = append(repeats, Repeat{Case: c.Name, Position: c.Position, Repeats: earlier[key][i].Name})
		} else {
			earlier[key] = append(earlier[key], c)
		}
	}
	return repeats, nil
}

// passingKey stands for which arguments go by position or by name, and which are tuples.
func passingKey(c *problem.Case) string {
	digest := sha256.New224()
	for _, step := range c.Calls() {
		// What a case calls its objects is nothing to a submission.
		call := step.Call.WithObjects(func(value.Ref) value.Ref { return "object" })
		var names []string
		for _, keyword := range call.Keywords {
			names = append(names, keyword.Name)
		}
		slices.Sort(names)
		fmt.Fprintf(digest, "%d %q %s\n", len(call.Args), names, value.Tagged.Append(nil, value.List(call.Arguments())))
	}
	return fmt.Sprintf(" %x", digest.Sum(nil))
}
