package generate

import (
	"slices"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

// This file has the edits that change values in many steps at once. They save runs, and keep equal keys equal.

// A leafChange is given each number, string and truth value in an argument, and returns what takes its place.
type leafChange func(t value.Type, b bounds.Bounds, v value.Value) value.Value

func changeLeaves(t value.Type, b bounds.Bounds, v value.Value, change leafChange) value.Value {
	if v == nil || value.KindOf(v) == value.KindObject {
		return v
	}
	items, isCollection := value.Items(v)
	if !isCollection {
		return change(bounds.Held(t), b, v)
	}
	changed := make([]value.Value, len(items))
	for i, item := range items {
		changed[i] = changeLeaves(t.Item(i), b.Item(t, i), item, change)
	}
	return value.Like(v, changed)
}

// changeLeaves changes the arguments of all but the constructors, whose numbers are sizes more often than keys.
func (s Sequence) changeLeaves(change leafChange) Sequence {
	changed := slices.Clone(s)
	for i, call := range s {
		f := call.Function
		if f.IsConstructor() {
			continue
		}
		args := call.Arguments()
		for j, param := range f.Params {
			args[j] = changeLeaves(param.Type, param.Bounds, args[j], change)
		}
		changed[i] = withObjectsOf(call, formOf(call).call(f, args))
	}
	return changed
}

// lowerAll gives every value the least that it can have. Failing that, it gives the numbers the least that keep them
// apart and in their order, from 0 or from 1.
func lowerAll(s Sequence) []func() Sequence {
	least := func(t value.Type, b bounds.Bounds, v value.Value) value.Value {
		for _, smaller := range []editor{removals, decreases} {
			edits := smaller(t, b, v)
			if len(edits) > 0 {
				v = edits[0]()
			}
		}
		return v
	}
	var positives []int64
	s.changeLeaves(func(_ value.Type, _ bounds.Bounds, v value.Value) value.Value {
		n, isInt := v.(int64)
		if isInt && n > 0 {
			positives = append(positives, n)
		}
		return v
	})
	slices.Sort(positives)
	positives = slices.Compact(positives)
	ranked := func(first int) leafChange {
		return func(t value.Type, b bounds.Bounds, v value.Value) value.Value {
			n, _ := v.(int64)
			rank, found := slices.BinarySearch(positives, n)
			if found && b.Allows(t, int64(first+rank)) {
				return int64(first + rank)
			}
			return v
		}
	}
	var edits []func() Sequence
	for _, change := range []leafChange{least, ranked(0), ranked(1)} {
		edits = append(edits, func() Sequence { return s.changeLeaves(change) })
	}
	return edits
}

// lowerEqualValues edits all the copies of a repeated value alike.
func lowerEqualValues(s Sequence) (edits []func() Sequence) {
	counts := map[value.Value]int{}
	s.changeLeaves(func(t value.Type, b bounds.Bounds, repeated value.Value) value.Value {
		counts[repeated]++
		if counts[repeated] != 2 || len(edits) >= MostSteps {
			return repeated
		}
		for _, smaller := range append(removals(t, b, repeated), decreases(t, b, repeated)...) {
			edits = append(edits, func() Sequence { return s.replace(repeated, smaller()) })
		}
		return repeated
	})
	return edits
}

// replace puts one value for another, wherever the bounds allow it.
func (s Sequence) replace(old, with value.Value) Sequence {
	return s.changeLeaves(func(t value.Type, b bounds.Bounds, v value.Value) value.Value {
		if v == old && b.Allows(t, with) {
			return with
		}
		return v
	})
}
