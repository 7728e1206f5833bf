package bounds

import (
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/value"
	"github.com/judge/judge/internal/yamlnode"
)

const maxLength = 1 << 30

// Keys returns the keys that Read understands.
func Keys() []string {
	return []string{"range", "length", "alphabet", "choices", "distinct", "sorted", "items", "keys", "values", "parts"}
}

func keysOf(kind value.Kind) []string {
	switch kind {
	case value.KindInt, value.KindFloat:
		return []string{"range", "choices"}
	case value.KindString:
		return []string{"length", "alphabet", "choices"}
	case value.KindList, value.KindSequence:
		return []string{"length", "items", "distinct", "sorted"}
	case value.KindSet:
		return []string{"length", "items"}
	case value.KindMap:
		return []string{"length", "keys", "values"}
	case value.KindTuple:
		return []string{"parts"}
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
	if t.Kind == value.KindInt {
		b.Ints = readInterval[int64](t, fields.Get("range"))
	} else if t.Kind == value.KindFloat {
		b.Floats = readInterval[float64](t, fields.Get("range"))
	}
	if length := readInterval[int64](value.Type{Kind: value.KindInt}, fields.Get("length")); length != nil {
		if b.Length = (&Interval[int]{int(length.Low), int(length.High)}); length.Low < 0 || length.High > maxLength {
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
	b.Distinct, b.Sorted = fields.Get("distinct").Bool(), fields.Get("sorted").Bool()
	b.Parts = readParts(t, fields)
	return b
}

// readInterval reads [LOW, HIGH], or one number for both.
func readInterval[T int64 | float64](t value.Type, n yamlnode.Node) *Interval[T] {
	if !n.Exists() {
		return nil
	}
	ends := []yamlnode.Node{n, n}
	if n.IsList() {
		ends = n.List()
	}
	if len(ends) != 2 || !n.IsList() && !isNumber(n) {
		n.Expected("[LOWEST, HIGHEST], or one number")
		return nil
	}
	low, high := value.FromYAML(t, ends[0]), value.FromYAML(t, ends[1])
	interval := &Interval[T]{low.(T), high.(T)}
	if !value.IsFinite(low) || !value.IsFinite(high) {
		n.Failf("both ends must be finite")
	} else if interval.Low > interval.High {
		n.Failf("%v is above %v; the lowest comes first", low, high)
	}
	return interval
}

// isNumber tells 5 from 1..5 and 1-5, which deserve to be shown the right form.
func isNumber(n yamlnode.Node) bool {
	_, err := strconv.ParseFloat(strings.ReplaceAll(n.Scalar("[LOWEST, HIGHEST], or one number"), "_", ""), 64)
	return err == nil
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
	case fields.Has("parts"):
		if nodes = fields.Get("parts").List(); len(nodes) != len(t.Args) {
			fields.Get("parts").Failf("%s has %d parts; write {} for one that has no bounds", t, len(t.Args))
			return nil
		}
	}
	for i, n := range nodes {
		parts = append(parts, Read(t.Args[i], n.Fields(Keys()...)))
	}
	return parts
}
