package bounds

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem/value"
)

func (b Bounds) choices() string {
	shown := make([]string, len(b.Choices))
	for i, choice := range b.Choices {
		shown[i] = show(choice)
	}
	return "one of " + strings.Join(shown, ", ")
}

// Describe puts the bounds into words, such as "1 to 50 items, each 1 to 6". It returns "" if there are none.
func (b Bounds) Describe(t value.Type) string {
	t = Held(t)
	var phrases []string
	say := func(applies bool, format string, args ...any) {
		if applies {
			phrases = append(phrases, fmt.Sprintf(format, args...))
		}
	}
	unit := "item"
	if t.Kind == value.KindString {
		unit = "character"
	}
	if t.IsNodes() {
		unit = "node"
	}
	if b.Length == nil || *b.Length != (Interval[int]{1, 1}) {
		unit += "s"
	}
	say(b.Ints != nil, "%v", b.Ints)
	say(b.Floats != nil, "%v", b.Floats)
	say(b.Choices != nil, "%s", b.choices())
	say(b.Length != nil, "%v %s", b.Length, unit)
	if b.Alphabet != nil {
		say(true, "made of %q", b.Alphabet.Text)
	}
	say(b.Distinct, "no two alike")
	say(b.Sorted && t.Kind != value.KindTree, "in ascending order")
	say(b.Sorted && t.Kind == value.KindTree, "a search tree")
	for i, part := range b.Parts {
		words := part.Describe(t.Args[i])
		if len(b.Parts) > 1 && strings.Contains(words, ", ") {
			words = "(" + words + ")"
		}
		say(words != "", "%s %s", partName(t, i), words)
	}
	return strings.Join(phrases, ", ")
}

func partName(t value.Type, i int) string {
	switch t.Kind {
	case value.KindMap:
		return []string{"each key", "each value"}[i]
	case value.KindTuple:
		return fmt.Sprintf("part %d", i)
	case value.KindRecord:
		return t.Fields[i]
	}
	return "each"
}

// IsOpen reports whether some number or some length has no bound.
func (b Bounds) IsOpen(t value.Type) bool {
	t = Held(t)
	switch t.Kind {
	case value.KindBool, value.KindObject:
		return false
	case value.KindInt, value.KindFloat, value.KindBigInt:
		return b.Ints == nil && b.Floats == nil && b.Choices == nil
	case value.KindString:
		return b.Length == nil && b.Choices == nil
	}
	parts := slices.Concat(b.Parts, make([]Bounds, len(t.Args)))
	for i, arg := range t.Args {
		if parts[i].IsOpen(arg) {
			return true
		}
	}
	return b.Length == nil && t.Kind != value.KindTuple && t.Kind != value.KindRecord
}
