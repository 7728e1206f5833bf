package value

import (
	"math"

	"gopkg.in/yaml.v3"
)

// ToYAML writes a value in flow style, so that FromYAML reads it back as it is.
func ToYAML(t Type, v Value) *yaml.Node {
	if t.Kind == KindOptional {
		t = t.Args[0]
	}
	switch v := v.(type) {
	case string:
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: v, Style: stringStyle(v)}
	case Ref:
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: RefTag, Value: string(v)}
	case Record:
		n := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
		for i, name := range v.Fields {
			n.Content = append(n.Content, ToYAML(Type{}, name), ToYAML(t.Item(i), v.Values[i]))
		}
		return n
	case float64:
		if math.IsInf(v, 0) {
			return &yaml.Node{Kind: yaml.ScalarNode, Value: map[bool]string{true: ".inf", false: "-.inf"}[v > 0]}
		} else if math.IsNaN(v) {
			return &yaml.Node{Kind: yaml.ScalarNode, Value: ".nan"}
		}
	}
	items, isCollection := Items(v)
	if !isCollection {
		return &yaml.Node{Kind: yaml.ScalarNode, Value: string(AppendJSON(nil, v))}
	}
	n := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	if KindOf(v) == KindTuple && t.Kind == KindSequence {
		n.Tag = "!tuple"
	}
	for i, item := range items {
		n.Content = append(n.Content, ToYAML(t.Item(i), item))
	}
	return n
}

// stringStyle leaves only a plain word bare.
func stringStyle(s string) yaml.Style {
	for _, r := range s {
		if (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') {
			return yaml.DoubleQuotedStyle
		}
	}
	return 0
}
