package yamlnode

import (
	"bytes"
	"errors"
	"slices"

	"gopkg.in/yaml.v3"
)

// Text returns a node for a string, which is written out in quotes if it would be read as anything else.
func Text(s string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s} }

// Get returns the value of a key in a node from Plain, or nil. The mapping may be nil.
func Get(mapping *yaml.Node, key string) *yaml.Node {
	if mapping != nil && mapping.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(mapping.Content, 2) {
			if pair[0].Value == key {
				return pair[1]
			}
		}
	}
	return nil
}

// SetList gives a key of such a mapping a list of strings, in place of any value that it has.
func SetList(mapping *yaml.Node, key string, items ...string) {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, item := range items {
		list.Content = append(list.Content, Text(item))
	}
	if old := Get(mapping, key); old != nil {
		*old = *list
	} else {
		mapping.Content = append(mapping.Content, Text(key), list)
	}
}

// Encode writes YAML that reads back the same. The library gets some blocks
// of text wrong, such as those that start with a blank line, so it may have to quote them.
func Encode(root *yaml.Node) ([]byte, error) {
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
		again, err := Parse("", bytes.NewReader(buffer.Bytes()))
		if err == nil && isEqual(root, again.Plain()) {
			return buffer.Bytes(), nil
		}
		quoteBlocks(root)
	}
	return nil, errors.New("it cannot be written out again; " +
		"with its aliases expanded, a YAML file must stay within 16 MiB")
}

func isEqual(a, b *yaml.Node) bool {
	return a.Kind == b.Kind && a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, isEqual)
}

func quoteBlocks(n *yaml.Node) {
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 || bytes.ContainsRune([]byte(n.Value), '\n') {
		n.Style = n.Style&yaml.TaggedStyle | yaml.DoubleQuotedStyle
	}
	for _, child := range n.Content {
		quoteBlocks(child)
	}
}
