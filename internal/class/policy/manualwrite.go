package policy

import (
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/util/yamlnode"
)

// This file writes manual marks as manualfile.go reads them.

// MarkNode returns a manual mark as the mapping that stands under its problem in a marks.yaml.
func MarkNode(mark manual.Mark) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode}
	putPoints(node, "score", mark.Score)
	putPoints(node, "add", mark.Add)
	if mark.Score != nil || mark.Add != nil {
		put(node, "reason", wordsNode(mark.Reason))
	}
	rubric := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	for _, name := range slices.Sorted(maps.Keys(mark.Rubric)) {
		putPoints(rubric, name, mark.Rubric[name])
	}
	putUnlessEmpty(node, "rubric", rubric)
	comments := &yaml.Node{Kind: yaml.SequenceNode}
	for _, comment := range mark.Comments {
		comments.Content = append(comments.Content, commentNode(comment))
	}
	putUnlessEmpty(node, "comments", comments)
	mistakes := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, name := range mark.Mistakes {
		mistakes.Content = append(mistakes.Content, textNode(name))
	}
	putUnlessEmpty(node, "mistakes", mistakes)
	putText(node, "hand_in", mark.HandIn)
	putText(node, "by", mark.By)
	return node
}

// SharedNode returns a shared mark as the mapping that stands under its name in the mistakes of a marks.yaml.
func SharedNode(shared manual.Shared) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode}
	put(node, "text", wordsNode(shared.Text))
	putPoints(node, "add", shared.Add)
	putText(node, "by", shared.By)
	return node
}

func commentNode(comment manual.Comment) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	putText(node, "file", comment.File)
	if comment.Line > 0 {
		put(node, "line", &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.Itoa(comment.Line)})
	}
	put(node, "text", wordsNode(comment.Text))
	return node
}

func put(mapping *yaml.Node, key string, value *yaml.Node) {
	mapping.Content = append(mapping.Content, textNode(key), value)
}

func putUnlessEmpty(mapping *yaml.Node, key string, collection *yaml.Node) {
	if len(collection.Content) > 0 {
		put(mapping, key, collection)
	}
}

func putText(mapping *yaml.Node, key, value string) {
	if value != "" {
		put(mapping, key, textNode(value))
	}
}

func putPoints(mapping *yaml.Node, key string, points *big.Rat) {
	if points != nil {
		put(mapping, key, &yaml.Node{Kind: yaml.ScalarNode, Value: manual.FormatPoints(points)})
	}
}

// textNode keeps any text on one line. The library would write some line breaks wrongly, and "<<" as a merge key.
func textNode(s string) *yaml.Node {
	node := yamlnode.Text(strings.ToValidUTF8(s, "\uFFFD"))
	isUnprintable := func(r rune) bool { return !unicode.IsPrint(r) }
	if s == "<<" || strings.ContainsFunc(s, isUnprintable) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

// wordsNode leaves out the space that readWords would.
func wordsNode(s string) *yaml.Node { return textNode(strings.TrimSpace(s)) }
