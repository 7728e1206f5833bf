package generate

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

// MostSteps is about where a list of steps is cut short, to bound its memory. One that is shorter is complete.
const MostSteps = 100_000

// An edit makes a smaller value. It is put off until it is wanted, since a long list has very many.
type edit func() value.Value

func constant(v value.Value) edit { return func() value.Value { return v } }

// cuts yields the stretches to remove from n items of which least must stay: long ones first, then every single item.
func cuts(n, least int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for width, count := n-least, 0; width > 0; {
			for to := n; to-width >= 0; to -= width {
				count++
				if count > MostSteps || !yield(to-width, to) {
					return
				}
			}
			if n%width != 0 && !yield(0, width) {
				return
			}
			if width <= 4 {
				width--
			} else {
				width = max(width/2, 4)
			}
		}
	}
}

func without[T any](items []T, from, to int) []T { return slices.Concat(items[:from], items[to:]) }

func with(items []value.Value, i int, item value.Value) []value.Value {
	items = slices.Clone(items)
	items[i] = item
	return items
}

// hasFixedParts reports whether the items of a type's values cannot be removed.
func hasFixedParts(t value.Type) bool {
	kind := bounds.Held(t).Kind
	return kind == value.KindTuple || kind == value.KindRecord
}

// isRow reports whether a value is a collection that stays whole when any stretch of its items is removed.
func isRow(t value.Type, v value.Value) bool {
	_, isCollection := value.Items(v)
	return isCollection && !hasFixedParts(t) && t.Kind != value.KindTree
}

// An editor lists one kind of edit of a value.
type editor func(value.Type, bounds.Bounds, value.Value) []edit

// editsInside lists the edits of each item of a collection.
func editsInside(t value.Type, b bounds.Bounds, v value.Value, of editor) (edits []edit) {
	items, _ := value.Items(v)
	for i, item := range items {
		if len(edits) >= MostSteps {
			break
		}
		for _, inner := range of(t.Item(i), b.Item(t, i), item) {
			edits = append(edits, func() value.Value { return value.Like(v, with(items, i, inner())) })
		}
	}
	return edits
}

// removals lists the ways to take something out of a value.
func removals(t value.Type, b bounds.Bounds, v value.Value) (edits []edit) {
	if v != nil && t.Kind == value.KindOptional {
		edits = append(edits, constant(nil))
	}
	if s, ok := v.(string); ok && b.Choices == nil {
		word := []rune(s)
		for from, to := range cuts(len(word), lengthRange(b).Low) {
			edits = append(edits, func() value.Value { return string(without(word, from, to)) })
		}
	}
	if tree, ok := v.(value.Tree); ok {
		edits = append(edits, treeRemovals(tree, lengthRange(b).Low)...)
	}
	if isRow(t, v) {
		items, _ := value.Items(v)
		for from, to := range cuts(len(items), lengthRange(b).Low) {
			edits = append(edits, func() value.Value { return value.Like(v, without(items, from, to)) })
		}
	}
	return edits
}

func deepRemovals(t value.Type, b bounds.Bounds, v value.Value) []edit {
	return editsInside(t, b, v, func(t value.Type, b bounds.Bounds, v value.Value) []edit {
		return append(removals(t, b, v), deepRemovals(t, b, v)...)
	})
}

// decreases lists the ways to bring one number nearer to 0, or one letter nearer to the first.
func decreases(t value.Type, b bounds.Bounds, v value.Value) (edits []edit) {
	if b.Choices != nil && v != nil {
		choices := slices.Clone(b.Choices)
		slices.SortStableFunc(choices, func(a, b value.Value) int { return cmp.Compare(magnitude(a), magnitude(b)) })
		for _, choice := range choices[:max(0, slices.Index(choices, v))] {
			edits = append(edits, constant(choice))
		}
		return edits
	}
	switch v := v.(type) {
	case bool:
		if v {
			edits = append(edits, constant(false))
		}
	case int64:
		for _, n := range towards(intRange(b).Clamp(0), v) {
			edits = append(edits, constant(n))
		}
	case value.BigInt:
		for _, n := range smallerBigInts(v) {
			edits = append(edits, constant(n))
		}
	case float64:
		for _, x := range plainerFloats(floatRange(b).Clamp(0), v) {
			edits = append(edits, constant(x))
		}
	case string:
		word, alphabet := []rune(v), letters(b)
		for i, r := range word {
			if len(edits) >= MostSteps {
				break
			}
			for _, place := range towards(0, int64(max(0, slices.Index(alphabet, r)))) {
				edits = append(edits, func() value.Value {
					return string(word[:i]) + string(alphabet[place]) + string(word[i+1:])
				})
			}
		}
	case value.Tuple:
		if bounds.Held(t).Kind == value.KindSequence {
			edits = append(edits, constant(value.List(v)))
		}
	}
	return append(edits, editsInside(t, b, v, decreases)...)
}

func magnitude(v value.Value) float64 {
	switch v := v.(type) {
	case int64:
		return math.Abs(float64(v))
	case value.BigInt:
		nearest, _ := value.ToBig(v).Float64()
		return math.Abs(nearest)
	case float64:
		return math.Abs(v)
	}
	return 0
}

// towards lists numbers from origin to the neighbour of n: the first few, and then ever closer to n.
// Steps of one, two and three are all there, since a failure may depend on a remainder.
func towards(origin, n int64) (steps []int64) {
	sign := int64(cmp.Compare(n, origin))
	distance := uint64((n - origin) * sign)
	offsets := []uint64{0, 1, 2, 3, distance - 3, distance - 2, distance - 1}
	for gap := distance / 2; gap > 3; gap /= 2 {
		offsets = append(offsets, distance-gap)
	}
	slices.Sort(offsets)
	for _, offset := range slices.Compact(offsets) {
		if offset < distance {
			steps = append(steps, origin+sign*int64(offset))
		}
	}
	return steps
}

// plainerFloats lists numbers that are nearer to origin than x, and shorter or whole.
func plainerFloats(origin, x float64) (steps []float64) {
	candidates := []float64{origin}
	gap := math.Trunc((x - origin) / 2)
	for math.Abs(gap) >= 1 && !math.IsInf(gap, 0) && len(candidates) < 64 {
		candidates = append(candidates, math.Trunc(x-gap))
		gap = math.Trunc(gap / 2)
	}
	if x == math.Trunc(x) {
		candidates = append(candidates, x-math.Copysign(1, x))
	}
	for scale := 1.0; scale <= 1e9; scale *= 10 {
		candidates = append(candidates, math.Trunc(x*scale)/scale+0)
	}
	return slices.DeleteFunc(candidates, func(y float64) bool {
		return !(math.Abs(y-origin) < math.Abs(x-origin)) || y == 0 && math.Signbit(y)
	})
}
