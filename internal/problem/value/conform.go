package value

import (
	"fmt"
	"slices"
)

// conform checks that v has type t, and returns it in the one form that equal
// values share: floats for floats, lists for sequences, sets and maps sorted.
// On a mismatch it returns the reversed path and the end of a sentence.
func (s Style) conform(t Type, v Value) (canonical Value, path []int, fault string) {
	if t.Kind == KindOptional {
		if v == nil {
			return nil, nil, ""
		}
		t = t.Args[0]
	}
	kind := KindOf(v)
	if kind == KindInt && t.Kind == KindFloat {
		return float64(v.(int64)), nil, ""
	}
	if kind != t.Kind && (t.Kind != KindSequence || kind != KindList && kind != KindTuple) {
		return nil, nil, fmt.Sprintf("is %s; it should be %s.", s.describe(v), s.kindName(t.Kind))
	}
	items, isCollection := Items(v)
	if !isCollection {
		return v, nil, ""
	}
	if t.Kind == KindTuple && len(items) != len(t.Args) {
		return nil, nil, lengthFault(len(items), len(t.Args))
	}
	conformed := make([]Value, len(items))
	for i, item := range items {
		if conformed[i], path, fault = s.conform(t.Item(i), item); fault != "" {
			return nil, append(path, i), fault
		}
	}
	if t.Kind == KindSet || t.Kind == KindMap {
		slices.SortFunc(conformed, Order)
	}
	return Collect(t.Kind, conformed), nil, ""
}

// HasType reports whether v may stand for a value of type t.
func HasType(t Type, v Value) bool {
	_, _, fault := Style{}.conform(t, v)
	return fault == ""
}

// Canonical returns v in the form that equal values of type t share, or false if it has another type.
func Canonical(t Type, v Value) (Value, bool) {
	canonical, _, fault := Style{}.conform(t, v)
	return canonical, fault == ""
}
