package problem

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// NameSeparators are what the runners put between the name of a group, such as a class, and the rest of a test's name.
func NameSeparators() []string { return []string{"::", ".", "/", " > ", "[", "("} }

// IsWithinGroup reports whether a test's name goes on from that of a group. The group "" is the whole suite.
func (s *Suite) IsWithinGroup(test, group string) bool {
	separators := NameSeparators()
	if s.Runner == "node" {
		separators = []string{" > "} // its names are free text, and Stack.push is no part of Stack
	}
	rest, found := strings.CutPrefix(test, group)
	startsRest := func(separator string) bool { return strings.HasPrefix(rest, separator) }
	return group == "" || found && slices.ContainsFunc(separators, startsRest)
}

// LacksTests reports whether the tests of some suite are not yet among the cases. Engine.ListTests finds them.
func (p *Problem) LacksTests() bool {
	return slices.ContainsFunc(p.Suites, func(s *Suite) bool { return s.Tests == nil })
}

// TestNames returns the names of each suite's tests, as WithTests takes them.
func (p *Problem) TestNames() (names [][]string) {
	for _, suite := range p.Suites {
		names = append(names, suite.Tests)
	}
	return names
}

// WithTests returns the problem with a case for each test. Names has a list for each suite.
func (p *Problem) WithTests(names [][]string) (*Problem, error) {
	if len(names) != len(p.Suites) {
		return nil, fmt.Errorf("%s has %s, and not %d", p.ID, text.Count(len(p.Suites), "suite"), len(names))
	}
	listed := *p
	listed.Suites = nil
	listed.Cases = slices.DeleteFunc(slices.Clone(p.Cases), func(c *Case) bool { return c.Test != nil })
	taken := map[string]bool{}
	for _, c := range listed.Cases {
		taken[c.Name] = true
	}
	for i, unlisted := range p.Suites {
		suite := *unlisted
		suite.Tests = names[i]
		cases, err := p.casesOf(&suite)
		if err != nil {
			return nil, err
		}
		for _, c := range cases {
			c.Name = takeName(c.Test.Name, taken)
		}
		listed.Suites = append(listed.Suites, &suite)
		listed.Cases = append(listed.Cases, cases...)
	}
	hidden := slices.DeleteFunc(slices.Clone(listed.Cases), func(c *Case) bool { return !c.Hidden })
	listed.Cases = append(listed.Samples().Cases, hidden...)
	if len(listed.Cases) > maxCases {
		return nil, fmt.Errorf("%s: the problem has more than the limit of %d cases", p.Suites[0].Position, maxCases)
	}
	if listed.Scoring == PerCase && len(p.Suites) > 0 && listed.totalWeight().Sign() == 0 {
		return nil, fmt.Errorf("%s: every case has weight 0, so no score can be given", p.Suites[0].Position)
	}
	return &listed, nil
}

// takeName numbers a name that another suite has used already.
func takeName(name string, taken map[string]bool) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	taken[free] = true
	return free
}

func (p *Problem) casesOf(suite *Suite) (cases []*Case, err error) {
	for _, name := range suite.Tests {
		cases = append(cases, &Case{
			Hidden:   !suite.Sample,
			Position: suite.Position,
			Group:    suite.Group,
			Test:     &Test{Suite: suite, Name: name},
			Files:    p.Blank.Files,
		})
	}
	for _, weight := range suite.Weights {
		pattern := namePattern(weight.Pattern)
		if !slices.ContainsFunc(suite.Tests, pattern.MatchString) {
			return nil, fmt.Errorf("%s: no test of this suite has a name like %q; its tests are %s",
				weight.Position, weight.Pattern, text.Clip(text.Line(strings.Join(suite.Tests, ", ")), 300))
		}
		for _, c := range cases {
			if c.Weight == nil && pattern.MatchString(c.Test.Name) {
				c.Weight = weight.Weight
			}
		}
	}
	return cases, nil
}

// namePattern matches the names of tests that have a pattern as a whole part, or as several parts in a row. So test_add
// matches test_sum.py::test_add[3], and not test_sum.py::test_add_more. Only * and ? are special in a pattern.
func namePattern(pattern string) *regexp.Regexp {
	wildcards := strings.NewReplacer(`\*`, `.*`, `\?`, `.`)
	var separators []string
	for _, separator := range NameSeparators() {
		separators = append(separators, regexp.QuoteMeta(separator))
	}
	separator := strings.Join(separators, "|")
	body := wildcards.Replace(regexp.QuoteMeta(pattern))
	return regexp.MustCompile(`(?s)(^|` + separator + `)` + body + `($|\]|` + separator + `)`)
}
