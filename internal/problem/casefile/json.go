package casefile

import (
	"encoding/json"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// StepsJSON is Steps as JSON. That has no tags, so an object among the arguments is just its name.
func StepsJSON(steps []*problem.Case) (json.RawMessage, error) {
	list, err := Steps(steps)
	if err != nil {
		return nil, err
	}
	return appendJSON(nil, list), nil
}

func appendJSON(b []byte, n *yaml.Node) []byte {
	switch n.Kind {
	case yaml.SequenceNode:
		b = append(b, '[')
		for i, item := range n.Content {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendJSON(b, item)
		}
		return append(b, ']')
	case yaml.MappingNode:
		b = append(b, '{')
		for i := 0; i < len(n.Content); i += 2 {
			if i > 0 {
				b = append(b, ',')
			}
			b = append(appendJSON(b, n.Content[i]), ':')
			b = appendJSON(b, n.Content[i+1])
		}
		return append(b, '}')
	}
	// Every scalar with no tag is written as JSON already, apart from .inf and .nan.
	if n.Tag == "" && json.Valid([]byte(n.Value)) {
		return append(b, n.Value...)
	}
	return value.AppendJSON(b, n.Value)
}
