package generate

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/judge/judge/internal/bounds"
	"github.com/judge/judge/internal/value"
)

// An edit makes a smaller value. It is put off until it is wanted, since a long list has very many.
type edit func() value.Value

func constant(v value.Value) edit { return func() value.Value { return v } }

// cuts yields the stretches to remove from n items of which least must stay: long ones first, then every single item.
func cuts(n, least int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for width := n - least; width > 0; {
			for to := n; to-width >= 0; to -= width {
				if !yield(to-width, to) {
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

func like(v value.Value, items []value.Value) value.Value {
	return value.Collect(value.KindOf(v), items)
}

// editsInside yields the edits of each item of a collection.
func editsInside(t value.Type, b bounds.Bounds, v value.Value, of func(value.Type, bounds.Bounds, value.Value) []edit) (edits []edit) {
	items, _ := value.Items(v)
	for i, item := range items {
		for _, inner := range of(t.Item(i), b.Item(t, i), item) {
			edits = append(edits, func() value.Value { return like(v, with(items, i, inner())) })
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
	if items, ok := value.Items(v); ok && bounds.Held(t).Kind != value.KindTuple {
		for from, to := range cuts(len(items), lengthRange(b).Low) {
			edits = append(edits, func() value.Value { return like(v, without(items, from, to)) })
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
	case float64:
		for _, x := range plainerFloats(floatRange(b).Clamp(0), v) {
			edits = append(edits, constant(x))
		}
	case string:
		word, alphabet := []rune(v), letters(b)
		for i, r := range word {
			for _, place := range towards(0, int64(max(0, slices.Index(alphabet, r)))) {
				edits = append(edits, func() value.Value { return string(word[:i]) + string(alphabet[place]) + string(word[i+1:]) })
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
	case float64:
		return math.Abs(v)
	}
	return 0
}

// towards lists numbers from origin to the neighbour of n, ever closer together.
func towards(origin, n int64) (steps []int64) {
	for gap := n - origin; gap != 0; gap /= 2 {
		if steps = append(steps, n-gap); gap/2 == 1 || gap/2 == -1 {
			// Two is the least step that keeps a number odd or even.
			if step := n - 2*(gap/2); step != n-gap {
				steps = append(steps, step)
			}
		}
	}
	return steps
}

// plainerFloats lists numbers that are nearer to origin than x, and shorter or whole.
func plainerFloats(origin, x float64) (steps []float64) {
	candidates := []float64{origin}
	for gap := math.Trunc((x - origin) / 2); math.Abs(gap) >= 1 && !math.IsInf(gap, 0) && len(candidates) < 64; gap = math.Trunc(gap / 2) {
		candidates = append(candidates, math.Trunc(x-gap))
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

// sweeps lists edits that change many items at once, and so keep the ties between them.
func sweeps(t value.Type, b bounds.Bounds, v value.Value) (edits []edit) {
	items, ok := value.Items(v)
	if !ok || len(items) < 2 || bounds.Held(t).Kind == value.KindTuple {
		return nil
	}
	itemType, itemBounds := t.Item(0), b.Item(t, 0)
	each := func(change func(value.Value) value.Value) edit {
		return func() value.Value {
			changed := make([]value.Value, len(items))
			for i, item := range items {
				changed[i] = change(item)
			}
			return like(v, changed)
		}
	}
	if itemType.Kind == value.KindInt {
		origin := intRange(itemBounds).Clamp(0)
		for _, divisor := range []int64{math.MaxInt64, 1000, 100, 10, 2} {
			edits = append(edits, each(func(item value.Value) value.Value { return origin + (item.(int64)-origin)/divisor }))
		}
		edits = append(edits, each(func(item value.Value) value.Value { return item.(int64) - int64(cmp.Compare(item.(int64), origin)) }))
	}
	if len(itemType.Args) > 0 {
		return edits
	}
	counts := map[value.Value]int{}
	for _, item := range items {
		if counts[item]++; counts[item] != 2 {
			continue
		}
		for _, inner := range append(removals(itemType, itemBounds, item), decreases(itemType, itemBounds, item)...) {
			edits = append(edits, each(func(other value.Value) value.Value {
				if other == item {
					return inner()
				}
				return other
			}))
		}
	}
	return edits
}
