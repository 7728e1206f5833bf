package studentpack

import (
	"bytes"
	"errors"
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
	}
	// With no group and no weight, the samples count equally.
	sampleKeys = []string{
		"name", "feedback", "files", "checker_args", "input", "output", "argv",
		"call", "args", "kwargs", "returns", "raises", "prints", "changes", "out_of_bounds",
	}
)

// get returns the value of a key, or nil. The mapping may be nil.
func get(mapping *yaml.Node, key string) *yaml.Node {
	if mapping != nil && mapping.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(mapping.Content, 2) {
			if pair[0].Value == key {
				return pair[1]
			}
		}
	}
	return nil
}

// values returns the values of a mapping, which may be nil.
func values(mapping *yaml.Node) (all []*yaml.Node) {
	for i := 1; mapping != nil && i < len(mapping.Content); i += 2 {
		all = append(all, mapping.Content[i])
	}
	return all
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

func textNode(s string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s} }

// reduce leaves in a spec only what its samples need. It must have some.
func reduce(spec *yaml.Node, p *problem.Problem) {
	cases := p.Samples().Cases
	samples := get(spec, "samples").Content
	// The loader refuses rules for output where nothing is printed.
	var unused []string
	if len(p.Functions) > 0 && !slices.ContainsFunc(cases, func(c *problem.Case) bool { return c.Prints }) {
		unused = []string{"compare", "ignore_case"}
		if p.Checker == nil {
			unused = append(unused, "checker_args")
		}
	}
	keep(spec, func(key string) bool { return slices.Contains(specKeys, key) && !slices.Contains(unused, key) })
	for _, sample := range samples {
		keep(sample, func(key string) bool { return slices.Contains(sampleKeys, key) && !slices.Contains(unused, key) })
	}
	// What every sample replaces is there for the hidden cases alone.
	inherited := func(lookUp func(sample *yaml.Node) *yaml.Node) bool {
		return slices.ContainsFunc(samples, func(sample *yaml.Node) bool { return lookUp(sample) == nil })
	}
	keep(get(spec, "files"), func(name string) bool {
		return inherited(func(sample *yaml.Node) *yaml.Node { return get(get(sample, "files"), name) })
	})
	keep(spec, func(key string) bool {
		return key != "checker_args" || inherited(func(sample *yaml.Node) *yaml.Node { return get(sample, key) })
	})
	// So is a message that no sample expects.
	for _, translation := range values(get(spec, "translations")) {
		keep(get(translation, "messages"), func(message string) bool {
			return slices.ContainsFunc(cases, func(c *problem.Case) bool {
				return c.Raises != nil && c.Raises.Message != nil && *c.Raises.Message == message
			})
		})
	}
}

// dataPaths returns the PATH of each {file: PATH} in a reduced spec.
func dataPaths(spec *yaml.Node) (paths []*yaml.Node) {
	data := values(get(spec, "files"))
	for _, sample := range get(spec, "samples").Content {
		data = append(data, get(sample, "input"), get(sample, "output"), get(sample, "prints"))
		data = append(data, values(get(sample, "files"))...)
	}
	for _, n := range data {
		if file := get(n, "file"); file != nil {
			paths = append(paths, file)
		}
	}
	return paths
}

// programPath returns the path of a program, which is given alone or in a mapping.
func programPath(program *yaml.Node) *yaml.Node {
	if inner := get(program, "program"); inner != nil {
		return inner
	}
	return program
}

// encode writes YAML that reads back the same. The library gets some blocks
// of text wrong, such as those that start with a blank line, so it may have to quote them.
func encode(root *yaml.Node) ([]byte, error) {
	for range 2 {
		var buffer bytes.Buffer
		encoder := yaml.NewEncoder(&buffer)
		encoder.SetIndent(2)
		if err := encoder.Encode(root); err != nil {
			return nil, err
		}
		if err := encoder.Close(); err != nil {
			return nil, err
		}
		again, err := yamlnode.Parse("", bytes.NewReader(buffer.Bytes()))
		if err == nil && equal(root, again.Plain()) {
			return buffer.Bytes(), nil
		}
		quoteBlocks(root)
	}
	return nil, errors.New("it cannot be written out again; " +
		"with its aliases expanded, a YAML file must stay within 16 MiB")
}

func equal(a, b *yaml.Node) bool {
	return a.Kind == b.Kind && a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, equal)
}

func quoteBlocks(n *yaml.Node) {
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 || bytes.ContainsRune([]byte(n.Value), '\n') {
		n.Style = n.Style&yaml.TaggedStyle | yaml.DoubleQuotedStyle
	}
	for _, child := range n.Content {
		quoteBlocks(child)
	}
}
