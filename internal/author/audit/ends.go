package audit

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

// longestTrial bounds a value that is made only to try the conditions on.
const longestTrial = 1 << 20

// end is an end of a range or a length, or a choice, somewhere within a value.
type end struct {
	// words is a clause such as "an item of dice is 6".
	words   string
	reached func(value.Value) bool
	// force returns copies of a value that are changed to reach it.
	force func(value.Value) []value.Value
	// untried says that it is too large to force.
	untried bool
}

// ends lists the ends of a type's bounds, for a value that has a name.
func ends(t value.Type, b bounds.Bounds, name string) (all []end) {
	t = bounds.Held(t)
	points := slices.Clone(b.Choices)
	if b.Ints != nil {
		points = append(points, b.Ints.Low, b.Ints.High)
	} else if b.Floats != nil {
		points = append(points, b.Floats.Low, b.Floats.High)
	}
	for _, point := range slices.Compact(points) {
		all = append(all, end{
			words:   fmt.Sprintf("%s is %s", name, value.AppendJSON(nil, point)),
			reached: func(v value.Value) bool { return v == point },
			force:   func(value.Value) []value.Value { return []value.Value{point} },
		})
	}
	if b.Length != nil {
		for _, n := range slices.Compact([]int{b.Length.Low, b.Length.High}) {
			all = append(all, lengthEnd(t, n, name))
		}
	}
	for i, part := range b.Parts {
		switch t.Kind {
		case value.KindTuple:
			all = append(all, within(ends(t.Args[i], part, fmt.Sprintf("part %d of %s", i+1, name)), i)...)
		case value.KindRecord:
			all = append(all, within(ends(t.Args[i], part, "the "+t.Fields[i]+" of "+name), i)...)
		case value.KindLinked, value.KindTree:
			all = append(all, within(ends(t.Args[i], part, "a node of "+name), anyItem)...)
		case value.KindMap:
			role := []string{"a key of ", "a value of "}[i]
			inPair := within(ends(t.Args[i], part, role+name), i)
			all = append(all, within(inPair, anyItem)...)
		default:
			all = append(all, within(ends(t.Args[i], part, "an item of "+name), anyItem)...)
		}
	}
	return all
}

func lengthEnd(t value.Type, n int, name string) end {
	unit := "item"
	if t.Kind == value.KindString {
		unit = "character"
	} else if t.IsNodes() {
		unit = "node"
	}
	return end{
		words: name + " has " + text.Count(n, unit), untried: n > longestTrial,
		reached: func(v value.Value) bool {
			if s, ok := v.(string); ok {
				return utf8.RuneCountInString(s) == n
			}
			items, ok := countedItems(v)
			return ok && len(items) == n
		},
		force: func(v value.Value) []value.Value {
			if s, ok := v.(string); ok && s != "" && n <= longestTrial {
				return []value.Value{string(resized([]rune(s), n))}
			}
			items, _ := countedItems(v)
			if len(items) == 0 || n > longestTrial {
				return nil
			}
			if t.Kind == value.KindTree {
				return []value.Value{chain(resized(items, n))}
			}
			return []value.Value{value.Like(v, resized(items, n))}
		},
	}
}

// countedItems returns the items that a length counts. In a tree, those are the nodes from left to right.
func countedItems(v value.Value) (items []value.Value, ok bool) {
	tree, isTree := v.(value.Tree)
	if isTree {
		return tree.Values(), true
	}
	return value.Items(v)
}

// chain returns a tree with some values from left to right, in which each node is the right child of the one before.
func chain(values []value.Value) value.Value {
	var places []value.Value
	for _, v := range values {
		places = append(places, v, nil)
	}
	return value.Collect(value.KindTree, places)
}

// resized cuts a list, or repeats its last item.
func resized[T any](items []T, n int) []T {
	return slices.Concat(items[:min(n, len(items))], slices.Repeat(items[len(items)-1:], max(n-len(items), 0)))
}

const anyItem = -1

// within turns the ends of an item into those of the collection that has it at an index.
func within(inner []end, index int) (outer []end) {
	for _, e := range inner {
		outer = append(outer, end{
			words: e.words, untried: e.untried,
			reached: func(v value.Value) bool {
				items, _ := value.Items(v)
				if index == anyItem {
					return slices.ContainsFunc(items, e.reached)
				}
				return index < len(items) && e.reached(items[index])
			},
			force: func(v value.Value) (forced []value.Value) {
				items, _ := value.Items(v)
				places := []int{index}
				if len(items) == 0 {
					return nil
				}
				if index == anyItem {
					// In a sorted list, the lowest must come first and the highest last.
					places = slices.Compact([]int{0, len(items) - 1})
				}
				for _, i := range places {
					for _, item := range e.force(items[i]) {
						changed := slices.Clone(items)
						changed[i] = item
						forced = append(forced, value.Like(v, changed))
					}
				}
				return forced
			},
		})
	}
	return outer
}
