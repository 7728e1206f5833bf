// Package yamledit changes one value of a YAML file that a person keeps, and leaves the rest as it was typed: its
// comments, order, indentation, line ends and encoding.
//
//	data, err = yamledit.Set(data, []string{"students", "ab12", "extra"}, "2d")
//
// Only what differs is rewritten. If a mapping is set, its unchanged keys stay as they are, and so do the unchanged
// items of a list that has a line for each. A comment on the line of a changed key stays. The comments within a value
// that is removed go with it.
//
// Every result is parsed again, and compared with what was asked for. So an edit that would change anything else,
// such as one within an anchor that an alias repeats, gives an error. An edit within an alias replaces the alias.
package yamledit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// Set returns a file with a value at a path of keys. It adds the mappings that lead there. The file may be empty.
// The value is anything that package yaml can encode. A struct keeps the order of its fields.
func Set(data []byte, path []string, value any) ([]byte, error) {
	node, err := nodeOf(value)
	if err != nil {
		return nil, err
	}
	return edit(data, change{path, node})
}

// Delete returns a file without the key at a path, and without the mappings that held nothing else.
// A key that is absent is no error.
func Delete(data []byte, path []string) ([]byte, error) { return edit(data, change{path: path}) }

// change gives a value to a key, or removes the key if the value is nil.
type change struct {
	path  []string
	value *yaml.Node
}

func edit(data []byte, asked change) ([]byte, error) {
	if len(asked.path) == 0 {
		return nil, errors.New("an edit needs a key")
	}
	if _, err := NewSource(data); err != nil {
		return nil, err
	}
	root, err := parse(data)
	if err != nil {
		return nil, err
	}
	wanted, err := changed(expand(root), asked)
	if err != nil {
		return nil, err
	}
	changes := differences(nil, root, wanted)
	// A block of text can run into the lines after it, and quoted text cannot.
	for _, quotesText := range []bool{false, true} {
		edited, err := apply(data, changes, quotesText)
		if err != nil {
			continue
		}
		again, err := parse(edited)
		if err == nil && isEqual(expand(again), wanted) {
			return edited, nil
		}
	}
	return nil, fmt.Errorf("%s cannot be changed without changing something else, as when an anchor (&) or a "+
		"merge (<<) shares it; change it in a text editor", strings.Join(asked.path, "."))
}

// parse returns the mapping at the top of a file. For a file with nothing but comments, it is empty and has no line.
func parse(data []byte) (*yaml.Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(text.Decode(data), &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 || isBlank(document.Content[0]) {
		return &yaml.Node{Kind: yaml.MappingNode}, nil
	}
	// Package yamlnode refuses a second document, and aliases that expand too far.
	if _, err := yamlnode.Parse("the file", bytes.NewReader(data)); err != nil {
		return nil, err
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return nil, errors.New("the file is not a mapping of keys to values")
	}
	return root, nil
}

// changed returns a copy of an expanded mapping with a change made.
func changed(mapping *yaml.Node, c change) (*yaml.Node, error) {
	key := c.path[0]
	at := indexOf(mapping, key)
	value := c.value
	if len(c.path) > 1 {
		inner := yamlnode.Get(mapping, key)
		isAbsent := inner == nil || inner.ShortTag() == "!!null"
		switch {
		case c.value == nil && (isAbsent || len(inner.Content) == 0):
			return mapping, nil
		case isAbsent:
			inner = &yaml.Node{Kind: yaml.MappingNode}
		case inner.Kind != yaml.MappingNode:
			return nil, fmt.Errorf("line %d: %s is not a mapping of keys to values", inner.Line, key)
		}
		var err error
		value, err = changed(inner, change{c.path[1:], c.value})
		if err != nil {
			return nil, err
		}
		if len(value.Content) == 0 {
			value = nil
		} else if isAbsent {
			layOut(value)
		}
	}
	result := *mapping
	result.Content = slices.Clone(mapping.Content)
	switch {
	case value == nil && at >= 0:
		result.Content = slices.Delete(result.Content, at, at+2)
	case at >= 0:
		result.Content[at+1] = value
	case value != nil:
		result.Content = append(result.Content, yamlnode.Text(key), value)
	}
	return &result, nil
}

// differences returns the smallest changes that turn a mapping as it is written into the one that is wanted.
func differences(path []string, written, wanted *yaml.Node) (changes []change) {
	pathTo := func(key string) []string { return append(slices.Clone(path), key) }
	current := expand(written)
	for entry := range slices.Chunk(wanted.Content, 2) {
		key, value := entry[0].Value, entry[1]
		old := yamlnode.Get(written, key)
		switch {
		case isEqual(yamlnode.Get(current, key), value):
		case hasEntries(old) && hasEntries(value):
			changes = append(changes, differences(pathTo(key), old, value)...)
		default:
			changes = append(changes, change{pathTo(key), value})
		}
	}
	// Removals come last, so that no mapping is empty in between.
	for entry := range slices.Chunk(written.Content, 2) {
		if !isMerge(entry[0]) && indexOf(wanted, entry[0].Value) < 0 {
			changes = append(changes, change{path: pathTo(entry[0].Value)})
		}
	}
	return changes
}

// apply makes the changes in rounds, since parsing the file again for each would be slow.
func apply(data []byte, changes []change, quotesText bool) (edited []byte, err error) {
	for len(changes) > 0 && err == nil {
		data, changes, err = applyRound(data, changes, quotesText)
	}
	return data, err
}

// applyRound makes the changes whose places in the text are apart, and returns the others.
func applyRound(data []byte, changes []change, quotesText bool) (edited []byte, left []change, err error) {
	source, err := NewSource(data)
	if err != nil {
		return nil, nil, err
	}
	root, err := parse(data)
	if err != nil {
		return nil, nil, err
	}
	e := editor{source, quotesText, indentStep(root)}
	var splices []Splice
	var placed []placedSplice
	for _, c := range changes {
		mapping := root
		last := len(c.path) - 1
		for _, key := range c.path[:last] {
			mapping = yamlnode.Get(mapping, key)
			if !hasEntries(mapping) {
				return nil, nil, errors.New("an earlier change went wrong")
			}
		}
		splice, err := e.splice(mapping, c.path[last], c.value)
		if err != nil {
			return nil, nil, err
		}
		next := placedSplice{splice, mapping}
		if slices.ContainsFunc(placed, next.clashesWith) {
			left = append(left, c)
			continue
		}
		placed = append(placed, next)
		splices = append(splices, splice)
	}
	return source.Apply(splices), left, nil
}

// placedSplice is a splice with the mapping that it changes.
type placedSplice struct {
	Splice
	mapping *yaml.Node
}

// clashesWith reports whether two splices touch. New keys of one mapping do not clash: they follow each other.
func (a placedSplice) clashesWith(b placedSplice) bool {
	if a.mapping == b.mapping && a.From == a.To && b.From == b.To {
		return false
	}
	return a.From <= b.To && b.From <= a.To
}
