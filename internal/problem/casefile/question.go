package casefile

import (
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/yamlnode"
)

// Question writes a case without its answer, as Problem.ReadQuestion reads it.
func Question(c *problem.Case) (string, error) {
	if !c.HasCalls() {
		input, err := c.Input.Bytes()
		return string(input), err
	}
	question := &yaml.Node{Kind: yaml.MappingNode}
	if c.Call != nil {
		put(question, "call", word(c.Call.Function.Name))
		putArguments(question, c.Call)
	} else {
		steps, err := Steps(c.Steps)
		if err != nil {
			return "", err
		}
		for _, step := range steps.Content {
			dropAnswer(step)
		}
		put(question, "steps", steps)
	}
	written, err := yamlnode.Encode(question)
	return string(written), err
}

func dropAnswer(step *yaml.Node) {
	var kept []*yaml.Node
	for entry := range slices.Chunk(step.Content, 2) {
		if !slices.Contains([]string{"returns", "raises", "prints", "changes"}, entry[0].Value) {
			kept = append(kept, entry...)
		}
	}
	step.Content = kept
}
