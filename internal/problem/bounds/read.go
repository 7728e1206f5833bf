package bounds

import (
	"slices"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/yamlnode"
)

const maxLength = 1 << 30

// Keys returns the keys that Read understands.
func Keys() []string {
	return []string{
		"range", "length", "alphabet", "choices", "distinct", "sorted", "items", "keys", "values", "parts", "fields",
	}
}

// Fields reads a mapping that has bounds and some other keys. It knows what people write for a bound from habit.
func Fields(n yamlnode.Node, others ...string) yamlnode.Fields {
	for _, entry := range n.Entries() {
		switch key := entry.Key.String(); key {
		case "min", "max", "minimum", "maximum":
			entry.Key.Failf("unknown key %q; write range: [LOWEST, HIGHEST] for a number, "+
				"or length: [SHORTEST, LONGEST]", key)
		case "unique":
			entry.Key.Failf("unknown key %q; write distinct: true", key)
		}
	}
	return n.Fields(append(others, Keys()...)...)
}

func keysOf(kind value.Kind) []string {
	switch kind {
	case value.KindInt, value.KindFloat, value.KindBigInt:
		return []string{"range", "choices"}
	case value.KindString:
		return []string{"length", "alphabet", "choices"}
	case value.KindList, value.KindSequence, value.KindLinked, value.KindTree:
		return []string{"length", "items", "distinct", "sorted"}
	case value.KindSet:
		return []string{"length", "items"}
	case value.KindMap:
		return []string{"length", "keys", "values"}
	case value.KindTuple:
		return []string{"parts"}
	case value.KindRecord:
		return []string{"fields"}
	case value.KindObject:
		return nil
	}
	return []string{"choices"}
}

// Read takes the bounds of a type from a mapping, and records an error on it.
func Read(t value.Type, fields yamlnode.Fields) (b Bounds) {
	t = Held(t)
	fitting := keysOf(t.Kind)
	for _, key := range Keys() {
		if !slices.Contains(fitting, key) && slices.Contains(fitting, "items") {
			fields.Forbid("does not fit "+t.String()+"; to bound its items, write items: {"+key+": …}", key)
		} else if !slices.Contains(fitting, key) {
			fields.Forbid("does not fit "+t.String(), key)
		}
	}
	if fields.Err() != nil {
		return b
	}
	switch t.Kind {
	case value.KindInt, value.KindBigInt:
		b.Ints = readInterval[int64](value.Type{Kind: value.KindInt}, fields.Get("range"))
	case value.KindFloat:
		b.Floats = readInterval[float64](t, fields.Get("range"))
	}
	if length := readInterval[int64](value.Type{Kind: value.KindInt}, fields.Get("length")); length != nil {
		b.Length = &Interval[int]{int(length.Low), int(length.High)}
		if length.Low < 0 || length.High > maxLength {
			fields.Get("length").Failf("a length is from 0 to %d", maxLength)
		}
	}
	if n := fields.Get("alphabet"); n.Exists() {
		var err error
		if b.Alphabet, err = ParseAlphabet(n.Scalar(`characters, such as "a-z0-9"`)); err != nil {
			n.Failf("%v", err)
		}
	}
	b.Choices = readChoices(t, fields)
	b.Distinct = fields.Get("distinct").Bool()
	b.Sorted = fields.Get("sorted").Bool()
	b.Parts = readParts(t, fields)
	return b
}

func readChoices(t value.Type, fields yamlnode.Fields) (choices []value.Value) {
	if !fields.Has("choices") {
		return nil
	}
	fields.Forbid("cannot go with choices", "range", "length", "alphabet")
	for _, n := range fields.Get("choices").List() {
		choices = append(choices, value.FromYAML(t, n))
	}
	if len(choices) == 0 {
		fields.Get("choices").Failf("the list of choices is empty")
	}
	return choices
}

func readParts(t value.Type, fields yamlnode.Fields) (parts []Bounds) {
	var nodes []yamlnode.Node
	switch {
	case fields.Has("items"):
		nodes = append(nodes, fields.Get("items"))
	case fields.Has("keys") || fields.Has("values"):
		nodes = append(nodes, fields.Get("keys"), fields.Get("values"))
	case fields.Has("fields"):
		named := fields.Get("fields").Fields(t.Fields...)
		for _, name := range t.Fields {
			nodes = append(nodes, named.Get(name))
		}
	case fields.Has("parts"):
		nodes = fields.Get("parts").List()
		if len(nodes) != len(t.Args) {
			fields.Get("parts").Failf("%s has %d parts; write {} for one that has no bounds", t, len(t.Args))
			return nil
		}
	}
	for i, n := range nodes {
		if n.Exists() && !n.IsMapping() {
			n.Expected("bounds in braces, such as {range: [0, 9]} or {length: [1, 5]}")
		}
		parts = append(parts, Read(t.Args[i], Fields(n)))
	}
	return parts
}
