package problem

import (
	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/util/yamlnode"
)

// SpecWithTests is WrittenSpec for a problem whose tests are listed. It returns a copy in which each suite names its
// tests, for a course that will not run the reference to find them.
func (p *Problem) SpecWithTests() (spec *yaml.Node, name string, err error) {
	root, name, err := p.WrittenSpec()
	if err != nil {
		return nil, "", err
	}
	spec = root.Plain()
	if len(p.Suites) == 0 {
		return spec, name, nil
	}
	suites := yamlnode.Get(spec, "suites")
	if suites == nil || len(suites.Content) != len(p.Suites) {
		return nil, "", p.Course.errorf(name, "the file changed while it was read")
	}
	for i, suite := range p.Suites {
		yamlnode.SetList(suites.Content[i], "tests", suite.Tests...)
	}
	return spec, name, nil
}
