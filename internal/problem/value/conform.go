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
	other, _ := v.(Other)
	if other.Fault != "" {
		return nil, nil, other.Fault
	}
	if !standsFor(kind, t.Kind) {
		return nil, nil, fmt.Sprintf("is %s; it should be %s.", s.describe(v), s.typeName(t))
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
		if item == nil && t.Kind == KindTree {
			continue
		}
		if conformed[i], path, fault = s.conform(t.Item(i), item); fault != "" {
			return nil, append(path, i), fault
		}
	}
	if t.Kind == KindSet || t.Kind == KindMap {
		slices.SortFunc(conformed, Order)
	}
	return t.Collect(conformed), nil, ""
}

// standsFor reports whether a value of some kind will do where another is declared.
func standsFor(kind, declared Kind) bool {
	switch declared {
	case KindSequence:
		return kind == KindList || kind == KindTuple
	case KindIterable:
		return kind == KindList
	case KindBigInt:
		return kind == KindBigInt || kind == KindInt
	}
	return kind == declared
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
