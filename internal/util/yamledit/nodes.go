package yamledit

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/util/yamlnode"
)

func isFlow(n *yaml.Node) bool  { return n.Style&yaml.FlowStyle != 0 }
func isMerge(n *yaml.Node) bool { return n.Tag == "!!merge" }

func hasEntries(n *yaml.Node) bool {
	return n != nil && n.Kind == yaml.MappingNode && len(n.Content) > 0
}

// isBlank reports whether nothing at all is written for a value.
func isBlank(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Value == "" && n.Style == 0 && n.Tag == "!!null" && n.Anchor == ""
}

// indexOf returns where a key is in a mapping's Content, or -1.
func indexOf(mapping *yaml.Node, key string) int {
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}

// expand returns a copy of a node with its aliases and merges written out, and without its comments.
func expand(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return expand(n.Alias)
	}
	plain := &yaml.Node{Kind: n.Kind, Style: n.Style, Tag: n.Tag, Value: n.Value, Line: n.Line}
	if n.Kind != yaml.MappingNode {
		for _, item := range n.Content {
			plain.Content = append(plain.Content, expand(item))
		}
		return plain
	}
	var merged []*yaml.Node
	for entry := range slices.Chunk(n.Content, 2) {
		value := expand(entry[1])
		switch {
		case !isMerge(entry[0]):
			plain.Content = append(plain.Content, expand(entry[0]), value)
		case value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		default:
			merged = append(merged, value)
		}
	}
	for _, source := range merged {
		for entry := range slices.Chunk(source.Content, 2) {
			if hasEntries(source) && indexOf(plain, entry[0].Value) < 0 {
				plain.Content = append(plain.Content, entry...)
			}
		}
	}
	return plain
}

// isEqual compares expanded nodes, of which the first may be nil. The order of a mapping's keys does not matter.
func isEqual(a, b *yaml.Node) bool {
	if a == nil || a.Kind != b.Kind || len(a.Content) != len(b.Content) {
		return false
	}
	switch a.Kind {
	case yaml.ScalarNode:
		return a.ShortTag() == b.ShortTag() && (a.Value == b.Value || a.ShortTag() == "!!null")
	case yaml.SequenceNode:
		return slices.EqualFunc(a.Content, b.Content, isEqual)
	}
	for i := 0; i < len(b.Content); i += 2 {
		value := a.Content[i+1]
		if a.Content[i].Value != b.Content[i].Value {
			value = yamlnode.Get(a, b.Content[i].Value)
		}
		if !isEqual(value, b.Content[i+1]) {
			return false
		}
	}
	return true
}

// nodeOf encodes a value, and lays it out as a person would.
func nodeOf(value any) (*yaml.Node, error) {
	// The library encodes by writing and reading text, and gets some blocks of text wrong. Within braces it has none.
	wrapper := struct {
		Value any `yaml:"value,flow"`
	}{value}
	outer := struct {
		Wrapper any `yaml:"wrapper,flow"`
	}{wrapper}
	var encoded yaml.Node
	if err := encoded.Encode(outer); err != nil {
		return nil, err
	}
	node := expand(encoded.Content[1].Content[1])
	layOut(node)
	return node, nil
}

// layOut puts a short list or mapping of scalars on one line, and gives any other a line for each part.
func layOut(n *yaml.Node) {
	const longestLine = 80
	// Quotes stay on what older parsers take for a boolean. The encoder adds all others that are needed.
	if len(n.Value) > len("off") {
		n.Style = 0
	}
	if strings.ContainsAny(n.Value, "\r\u0085\u2028\u2029") {
		n.Style = yaml.DoubleQuotedStyle // so that these line ends are written as escapes
	}
	if n.Kind == yaml.ScalarNode {
		return
	}
	n.Style = 0
	width := 0
	for _, child := range n.Content {
		layOut(child)
		width += len(child.Value) + len(", ")
		if child.Kind != yaml.ScalarNode || strings.Contains(child.Value, "\n") {
			width += longestLine
		}
	}
	if width < longestLine {
		n.Style = yaml.FlowStyle
	}
}

// quoteText puts every text of several lines in quotes, and so on one line.
func quoteText(n *yaml.Node) {
	if strings.Contains(n.Value, "\n") {
		n.Style = yaml.DoubleQuotedStyle
	}
	for _, child := range n.Content {
		quoteText(child)
	}
}
