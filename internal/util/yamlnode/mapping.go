package yamlnode

import (
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/util/text"
)

// Entry is a key of a mapping with its value.
type Entry struct {
	Key, Value Node
}

// Entries returns a mapping in its written order, with merge keys (<<) applied.
func (n Node) Entries() []Entry {
	if !n.IsMapping() {
		if n.Exists() {
			n.Expected("a mapping of keys to values")
		}
		return nil
	}
	var entries, merged []Entry
	seen := map[string]int{}
	// claim returns the line that has the key already, or 0. A key that is a
	// list has no text to go by; its reader knows when two are equal.
	claim := func(key Node) int {
		line := seen[key.yaml.Value]
		if key.yaml.Kind != yaml.ScalarNode {
			return 0
		} else if line == 0 {
			seen[key.yaml.Value] = key.line
		}
		return line
	}
	for pair := range slices.Chunk(n.yaml.Content, 2) {
		key := n.file.wrap(pair[0])
		value := n.file.wrap(pair[1])
		if line := claim(key); line != 0 {
			key.Failf("the key %q is repeated; it is on line %d too", text.Clip(key.yaml.Value, 60), line)
		}
		if key.yaml.Tag != "!!merge" {
			entries = append(entries, Entry{key, value})
			continue
		}
		sources := []Node{value}
		if value.IsList() {
			sources = value.List()
		}
		for _, source := range sources {
			merged = append(merged, source.Entries()...)
		}
	}
	for _, entry := range merged {
		if claim(entry.Key) == 0 {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Fields is a mapping whose keys are known.
type Fields struct {
	Node
	values map[string]Node
}

// Fields reads a mapping that may have only the given keys.
func (n Node) Fields(keys ...string) Fields {
	fields := Fields{n, map[string]Node{}}
	for _, entry := range n.Entries() {
		key := entry.Key.String()
		if !slices.Contains(keys, key) {
			if n.yaml.Style&yaml.FlowStyle != 0 && entry.Value.IsBlank() {
				entry.Key.Failf("unknown key %q; within braces a comma ends a value, "+
					"so put text that has one in quotes", text.Clip(key, 60))
			}
			nearest, _ := text.Nearest(key, keys)
			entry.Key.Failf("unknown key %q; the nearest valid key is %q (valid here: %s)",
				text.Clip(key, 60), nearest, strings.Join(keys, ", "))
		}
		fields.values[key] = entry.Value
	}
	return fields
}

// Get returns the value of a key, which may be absent.
func (f Fields) Get(key string) Node {
	if value, ok := f.values[key]; ok {
		return value
	}
	return Node{file: f.file, line: f.line}
}

// Has reports whether the mapping has the key.
func (f Fields) Has(key string) bool { return f.Get(key).Exists() }

// Without returns the fields as if a key were absent.
func (f Fields) Without(key string) Fields {
	f.values = maps.Clone(f.values)
	delete(f.values, key)
	return f
}

// Need returns the value of a key that must be there.
func (f Fields) Need(key string) Node {
	if !f.Has(key) {
		f.Failf("the key %q is missing", key)
	}
	return f.Get(key)
}

// Forbid refuses each of the keys that is there, for the reason given.
func (f Fields) Forbid(reason string, keys ...string) {
	for _, key := range keys {
		if f.Has(key) {
			f.Get(key).Failf("%q %s", key, reason)
		}
	}
}
