package generate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

// A change makes one item smaller, or leaves it.
type change func(value.Value) value.Value

// bulkEdits lists edits that change many items at once, and so keep the ties between them.
func bulkEdits(t value.Type, b bounds.Bounds, v value.Value) (edits []edit) {
	places, ok := value.Items(v)
	items := members(v)
	itemType := t.Item(0)
	itemBounds := b.Item(t, 0)
	if !ok || len(items) < 2 || hasFixedParts(t) || len(itemType.Args) > 0 {
		return nil
	}
	var changes []change
	if itemType.Kind == value.KindInt {
		changes = scalings(intRange(itemBounds).Clamp(0), items)
	} else if itemType.Kind == value.KindString && itemBounds.Choices == nil {
		changes = respellings(letters(itemBounds), items)
	}
	for _, change := range append(changes, replacements(itemType, itemBounds, items)...) {
		edits = append(edits, func() value.Value {
			changed := make([]value.Value, len(places))
			for i, item := range places {
				if item != nil {
					changed[i] = change(item)
				}
			}
			return value.Like(v, changed)
		})
	}
	return edits
}

// scalings divide every number, or bring each as much nearer to the origin.
func scalings(origin int64, items []value.Value) (changes []change) {
	for _, divisor := range []int64{math.MaxInt64, 1000, 100, 10, 2} {
		changes = append(changes, func(item value.Value) value.Value { return origin + (item.(int64)-origin)/divisor })
	}
	byMagnitude := func(a, b value.Value) int { return cmp.Compare(magnitude(a), magnitude(b)) }
	nearest := slices.MinFunc(items, byMagnitude).(int64)
	for _, to := range towards(origin, nearest) {
		changes = append(changes, func(item value.Value) value.Value {
			sameSide := int64(cmp.Compare(item.(int64), origin) * cmp.Compare(nearest, origin))
			return item.(int64) - sameSide*(nearest-to)
		})
	}
	return changes
}

// respellings put an earlier letter wherever some letter stands.
func respellings(alphabet []rune, items []value.Value) (changes []change) {
	seen := map[rune]bool{}
	for _, item := range items {
		for _, r := range item.(string) {
			if seen[r] {
				continue
			}
			seen[r] = true
			for _, earlier := range alphabet[:min(max(0, slices.Index(alphabet, r)), 3)] {
				changes = append(changes, func(item value.Value) value.Value {
					return strings.ReplaceAll(item.(string), string(r), string(earlier))
				})
			}
		}
	}
	return changes
}

// replacements edit all the copies of a repeated item alike.
func replacements(t value.Type, b bounds.Bounds, items []value.Value) (changes []change) {
	counts := map[value.Value]int{}
	for _, item := range items {
		counts[item]++
		if counts[item] != 2 || len(changes) >= MostSteps {
			continue
		}
		for _, smaller := range append(removals(t, b, item), decreases(t, b, item)...) {
			changes = append(changes, func(other value.Value) value.Value {
				if other == item {
					return smaller()
				}
				return other
			})
		}
	}
	return changes
}
