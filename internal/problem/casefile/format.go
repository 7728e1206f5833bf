package casefile

import (
	"errors"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// ErrNotText is the error for a case that YAML cannot hold.
var ErrNotText = errors.New("the case cannot be written as YAML, since its input or output is not UTF-8")

func isText(n *yaml.Node) bool {
	for _, child := range n.Content {
		if !isText(child) {
			return false
		}
	}
	return utf8.ValidString(n.Value)
}

// Format writes a case as an item of a list of cases. Under groups, it joins the last one.
func Format(p *problem.Problem, c *problem.Case, name string) (string, error) {
	entry := &yaml.Node{Kind: yaml.MappingNode}
	if name != "" {
		put(entry, "name", word(name))
	}
	if p.Scoring == problem.ByGroups {
		put(entry, "group", word(p.Groups[len(p.Groups)-1].Name))
	}
	switch {
	case len(c.Steps) > 0:
		steps, err := Steps(c.Steps)
		if err != nil {
			return "", err
		}
		put(entry, "steps", steps)
	case c.Call != nil:
		if len(p.Functions) > 1 {
			put(entry, "call", word(c.Call.Function.Name))
		}
		putArguments(entry, c.Call)
	default:
		input, err := c.Input.Bytes()
		if err != nil {
			return "", err
		}
		put(entry, "input", Text(string(input)))
	}
	answer, err := Answer(c)
	if err != nil {
		return "", err
	}
	entry.Content = append(entry.Content, answer.Content...)
	if !isText(entry) {
		return "", ErrNotText
	}
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err = errors.Join(encoder.Encode([]*yaml.Node{entry}), encoder.Close())
	return out.String(), err
}

// Steps writes a list with a line for each step. It names an object only where that is needed.
func Steps(steps []*problem.Case) (*yaml.Node, error) {
	needsName := map[value.Ref]bool{}
	var objects problem.Objects
	for _, step := range steps {
		for i, used := range step.Call.Uses() {
			isImplied := i == 0 && step.Call.Object != "" && used == objects.Latest
			needsName[used] = needsName[used] || !isImplied
		}
		objects.Note(step)
	}
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, step := range steps {
		call := step.Call
		entry := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
		if needsName[call.Object] {
			put(entry, "object", word(string(call.Object)))
		}
		if call.Function.IsConstructor() {
			put(entry, "new", word(call.Function.Name))
		} else {
			put(entry, "call", word(call.Function.Name))
		}
		if needsName[call.Makes] {
			put(entry, "as", word(string(call.Makes)))
		}
		putArguments(entry, call)
		answer, err := Answer(step)
		if err != nil {
			return nil, err
		}
		entry.Content = append(entry.Content, answer.Content...)
		list.Content = append(list.Content, entry)
	}
	return list, nil
}

func putArguments(entry *yaml.Node, call *problem.Call) {
	f := call.Function
	args := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for i, arg := range call.Args {
		args.Content = append(args.Content, value.ToYAML(f.Params[i].Type, arg))
	}
	if len(call.Args) > 0 {
		put(entry, "args", args)
	}
	if len(call.Keywords) > 0 {
		put(entry, "kwargs", keywords(f, call.Keywords))
	}
}

// Answer returns a mapping of the keys that say what a case expects.
func Answer(c *problem.Case) (*yaml.Node, error) {
	answer := &yaml.Node{Kind: yaml.MappingNode}
	output, err := c.Output.Bytes()
	if err != nil {
		return nil, err
	}
	switch {
	case c.IgnoresOutput || len(c.Steps) > 0:
	case c.Call == nil:
		put(answer, "output", Text(string(output)))
	case c.Raises != nil:
		raises := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
		if c.Raises.Type != "" {
			put(raises, "type", word(c.Raises.Type))
		}
		if c.Raises.Message != nil {
			put(raises, "message", value.ToYAML(value.Type{}, *c.Raises.Message))
		}
		put(answer, "raises", raises)
	case c.Call.Function.HasResult():
		put(answer, "returns", value.ToYAML(c.Call.Function.Returns, c.Returns))
	}
	if c.Prints {
		put(answer, "prints", Text(string(output)))
	}
	if len(c.Changes) > 0 {
		put(answer, "changes", keywords(c.Call.Function, c.Changes))
	}
	if c.Exit != nil {
		put(answer, "exit", &yaml.Node{Kind: yaml.ScalarNode, Value: c.Exit.String()})
	}
	if len(c.Writes) > 0 {
		writes, err := Files(c.Writes)
		if err != nil {
			return nil, err
		}
		put(answer, "writes", writes)
	}
	return answer, nil
}

// Files returns a mapping of the files' names to their contents.
func Files(files []problem.File) (*yaml.Node, error) {
	mapping := &yaml.Node{Kind: yaml.MappingNode}
	for _, file := range files {
		data, err := file.Data.Bytes()
		if err != nil {
			return nil, err
		}
		put(mapping, file.Name, Text(string(data)))
	}
	return mapping, nil
}

func keywords(f *problem.Function, all []problem.Keyword) *yaml.Node {
	mapping := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	for _, keyword := range all {
		put(mapping, keyword.Name, value.ToYAML(f.Param(keyword.Name).Type, keyword.Value))
	}
	return mapping
}

// Text writes an input or an output: as a block if it is several plain lines, and else in quotes.
func Text(s string) *yaml.Node {
	n := word(s)
	isOdd := func(r rune) bool { return r != '\n' && (r < ' ' || r > '~') }
	n.Style = yaml.DoubleQuotedStyle
	if strings.Count(s, "\n") > 1 && s == strings.TrimSpace(s)+"\n" && !strings.ContainsFunc(s, isOdd) {
		n.Style = yaml.LiteralStyle
	}
	return n
}

func word(s string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s} }

func put(mapping *yaml.Node, key string, v *yaml.Node) {
	mapping.Content = append(mapping.Content, word(key), v)
}
