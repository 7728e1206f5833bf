package studentpack

import (
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/yamlnode"
)

// Only these keys are copied, so one that is added to the format stays out of a pack until it is listed.
var (
	specKeys = []string{
		"format", "title", "source", "statement", "points", "limits", "class", "functions", "translations",
		"compare", "ignore_case", "tolerance", "any_order", "raw_input", "scoring", "groups", "samples",
		"languages", "modules", "files", "ignore_prompts", "checker", "interactor", "checker_args",
		"suites", "solution", "starters", "packages", "forbid", "require", "classes", "records", "rubric",
	}
	// With no group and no weight, the samples count equally.
	sampleKeys = []string{
		"name", "feedback", "files", "checker_args", "input", "output", "argv", "writes", "exit",
		"call", "args", "kwargs", "returns", "raises", "prints", "changes", "out_of_bounds", "steps",
	}
	suiteKeys = []string{"runner", "files", "sample", "tests"}
)

// values returns the values of a mapping, which may be nil.
func values(mapping *yaml.Node) (all []*yaml.Node) {
	for i := 1; mapping != nil && i < len(mapping.Content); i += 2 {
		all = append(all, mapping.Content[i])
	}
	return all
}

// items returns the items of a list, which may be nil.
func items(list *yaml.Node) []*yaml.Node {
	if list == nil {
		return nil
	}
	return list.Content
}

// keep removes the keys that are not wanted from a mapping, which may be nil.
func keep(mapping *yaml.Node, wanted func(key string) bool) {
	if mapping == nil {
		return
	}
	var kept []*yaml.Node
	for pair := range slices.Chunk(mapping.Content, 2) {
		if wanted(pair[0].Value) {
			kept = append(kept, pair...)
		}
	}
	mapping.Content = kept
}

// reduce leaves in a spec only what its samples need. It must have some.
func reduce(spec *yaml.Node, p *problem.Problem) {
	// The steps of a case expect what a case does.
	cases := slices.Concat(p.Samples().Cases, p.Samples().AllCalls())
	hasSuites := len(p.Samples().Suites) > 0
	samples := items(yamlnode.Get(spec, "samples"))
	// The loader refuses rules for output where nothing is printed or written.
	var unused []string
	comparesText := func(c *problem.Case) bool { return c.Prints || len(c.Writes) > 0 }
	if p.HasCalls() && !slices.ContainsFunc(cases, comparesText) {
		unused = []string{"compare", "ignore_case"}
		if p.Checker == nil {
			unused = append(unused, "checker_args")
		}
	}
	if !hasSuites {
		unused = append(unused, "suites", "solution")
	}
	if len(samples) == 0 {
		unused = append(unused, "checker", "interactor")
	}
	keep(spec, func(key string) bool { return slices.Contains(specKeys, key) && !slices.Contains(unused, key) })
	for _, sample := range samples {
		keep(sample, func(key string) bool { return slices.Contains(sampleKeys, key) && !slices.Contains(unused, key) })
	}
	// What every sample replaces is there for the hidden cases alone.
	inherited := func(lookUp func(sample *yaml.Node) *yaml.Node) bool {
		return slices.ContainsFunc(samples, func(sample *yaml.Node) bool { return lookUp(sample) == nil })
	}
	keep(yamlnode.Get(spec, "files"), func(name string) bool {
		ownFile := func(sample *yaml.Node) *yaml.Node { return yamlnode.Get(yamlnode.Get(sample, "files"), name) }
		return hasSuites || inherited(ownFile)
	})
	keep(spec, func(key string) bool {
		ownValue := func(sample *yaml.Node) *yaml.Node { return yamlnode.Get(sample, key) }
		return key != "checker_args" || inherited(ownValue)
	})
	// So is a message that no sample expects.
	for _, translation := range values(yamlnode.Get(spec, "translations")) {
		keep(yamlnode.Get(translation, "messages"), func(message string) bool {
			return slices.ContainsFunc(cases, func(c *problem.Case) bool {
				return c.Raises != nil && c.Raises.Message != nil && *c.Raises.Message == message
			})
		})
	}
}

// dataPaths returns the PATH of each {file: PATH} in a reduced spec.
func dataPaths(spec *yaml.Node) (paths []*yaml.Node) {
	data := values(yamlnode.Get(spec, "files"))
	for _, sample := range items(yamlnode.Get(spec, "samples")) {
		for _, key := range []string{"input", "output", "prints"} {
			data = append(data, yamlnode.Get(sample, key))
		}
		for _, step := range items(yamlnode.Get(sample, "steps")) {
			data = append(data, yamlnode.Get(step, "prints"))
		}
		data = append(data, values(yamlnode.Get(sample, "files"))...)
		data = append(data, values(yamlnode.Get(sample, "writes"))...)
	}
	for _, n := range data {
		if file := yamlnode.Get(n, "file"); file != nil {
			paths = append(paths, file)
		}
	}
	return paths
}

// programPath returns the path of a program, which is given alone or in a mapping.
func programPath(program *yaml.Node) *yaml.Node {
	if inner := yamlnode.Get(program, "program"); inner != nil {
		return inner
	}
	return program
}
