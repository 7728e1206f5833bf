package policy

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/util/yamledit"
	"github.com/judge/judge/internal/util/yamlnode"
)

// This file changes the manual marks in the text of a marks.yaml.

// EditMarks returns the marks.yaml that the download was read from, with other manual marks. Only the keys whose
// values differ are rewritten. Data is empty if there is no file yet.
func (d *Download) EditMarks(data []byte, wanted manual.Set) ([]byte, error) {
	root := &yaml.Node{Kind: yaml.MappingNode}
	if len(data) > 0 {
		parsed, err := yamlnode.Parse("the file", bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		root = parsed.Plain()
		tagTimes(root)
	}
	sections := map[string]bool{}
	for _, change := range d.changes(wanted) {
		path := change.path
		if change.student != nil {
			id, err := d.idToList(change.student)
			if err != nil {
				return nil, err
			}
			path = append([]string{"students", id, "marks"}, path...)
		}
		patch(root, path, change.before, change.after)
		sections[path[0]] = true
	}
	var err error
	for _, key := range slices.Sorted(maps.Keys(sections)) {
		switch section := yamlnode.Get(root, key); {
		case section != nil:
			data, err = yamledit.Set(data, []string{key}, section)
		case key == "students" || len(root.Content) == 0:
			// An empty file would be refused.
			data, err = yamledit.Set(data, []string{key}, map[string]string{})
		default:
			data, err = yamledit.Delete(data, []string{key})
		}
		if err != nil {
			return nil, err
		}
	}
	return data, nil
}

// tagTimes keeps each time a time while the editor encodes it. Otherwise it would count as changed, and get quotes.
func tagTimes(n *yaml.Node) {
	if n.Tag == "!!timestamp" {
		n.Style = yaml.TaggedStyle
	}
	for _, child := range n.Content {
		tagTimes(child)
	}
}

// Has reports whether the manual marks are some that were wanted, as a file would give them back.
func (d *Download) Has(wanted manual.Set) bool { return len(d.changes(wanted)) == 0 }

// markChange is a mark that is to be written otherwise. The path of a student's own mark is within their "marks".
type markChange struct {
	student       *class.Student
	path          []string
	before, after *yaml.Node
}

func (d *Download) changes(wanted manual.Set) (changes []markChange) {
	add := func(change markChange) {
		if !isSameNode(change.before, change.after) {
			changes = append(changes, change)
		}
	}
	seen := map[[2]string]bool{}
	for _, shared := range slices.Concat(wanted.Shared, d.Manual.Shared) {
		if name := [2]string{shared.Problem, shared.Name}; !seen[name] {
			seen[name] = true
			path := []string{"mistakes", shared.Problem, shared.Name}
			add(markChange{nil, path, findShared(d.Manual, shared), findShared(wanted, shared)})
		}
	}
	problemIDs := map[string]bool{}
	for _, set := range []manual.Set{d.Manual, wanted} {
		for key := range set.Marks {
			problemIDs[key.Problem] = true
		}
	}
	for _, id := range slices.Sorted(maps.Keys(problemIDs)) {
		for _, s := range d.class.Students {
			key := manual.Key{Student: s.Key, Problem: id}
			add(markChange{s, []string{id}, MarkNode(d.Manual.Marks[key]), MarkNode(wanted.Marks[key])})
		}
	}
	return changes
}

// findShared returns the node of a set's shared mark with the same name as another, or nil.
func findShared(set manual.Set, other manual.Shared) *yaml.Node {
	for _, shared := range set.Shared {
		if shared.Problem == other.Problem && shared.Name == other.Name {
			return SharedNode(shared)
		}
	}
	return nil
}

// idToList returns the key that a student has in the file, or else one that will still find them after a roster is
// added or changed.
func (d *Download) idToList(s *class.Student) (string, error) {
	if listed := d.ListedAs(s); listed != "" {
		return listed, nil
	}
	ids := []string{s.ID, s.HandInID(), s.Key}
	// Moodle's number may turn out to be another student's id on the roster.
	if s.Origin.Platform == class.Moodle && s.ID == s.Origin.Number {
		ids = []string{s.HandInID(), s.ID, s.Key}
	}
	for _, id := range ids {
		if found, _ := d.class.Find(id); found == s {
			return id, nil
		}
	}
	return "", fmt.Errorf("%s has no id of their own to be listed under; give them one in a roster", s.Name)
}

func isSameNode(a, b *yaml.Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, isSameNode)
}

// patch makes the value at a path differ from what it is as after differs from before. Each is nil for no value.
// Keys that neither has stay, and a mapping that is left empty goes.
func patch(mapping *yaml.Node, path []string, before, after *yaml.Node) {
	if isSameNode(before, after) {
		return
	}
	key := path[0]
	value := after
	either := cmp.Or(after, before)
	if len(path) > 1 || either.Kind == yaml.MappingNode {
		value = cmp.Or(yamlnode.Get(mapping, key), &yaml.Node{Kind: yaml.MappingNode})
		if len(path) > 1 {
			patch(value, path[1:], before, after)
		} else {
			for _, inner := range slices.Concat(keysOf(after), keysOf(before)) {
				patch(value, []string{inner}, yamlnode.Get(before, inner), yamlnode.Get(after, inner))
			}
		}
		if len(value.Content) == 0 {
			value = nil
		}
	}
	at := 2 * slices.Index(keysOf(mapping), key)
	switch {
	case at >= 0 && value == nil:
		mapping.Content = slices.Delete(mapping.Content, at, at+2)
	case at >= 0:
		mapping.Content[at+1] = value
	case value != nil:
		put(mapping, key, value)
	}
}

func keysOf(mapping *yaml.Node) (keys []string) {
	if mapping != nil {
		for entry := range slices.Chunk(mapping.Content, 2) {
			keys = append(keys, entry[0].Value)
		}
	}
	return keys
}
