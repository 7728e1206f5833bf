// Package bounds says which values a parameter may take, and which go together.
package bounds

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

// Interval includes both its ends.
type Interval[T int | int64 | float64] struct{ Low, High T }

// Has reports whether x is in the interval.
func (i Interval[T]) Has(x T) bool { return i.Low <= x && x <= i.High }

// Clamp returns the member that is nearest to x.
func (i Interval[T]) Clamp(x T) T { return min(max(x, i.Low), i.High) }

func (i Interval[T]) String() string {
	if i.Low == i.High {
		return fmt.Sprint(i.Low)
	}
	return fmt.Sprintf("%v to %v", i.Low, i.High)
}

// Bounds limits the values of a type. Its zero value allows all of them.
type Bounds struct {
	Ints   *Interval[int64]
	Floats *Interval[float64]
	// Length counts a collection's items, a tree's nodes, or a string's characters.
	Length   *Interval[int]
	Alphabet *Alphabet
	Choices  []value.Value

	// A tree that is Sorted is a search tree.
	Distinct, Sorted bool
	// Parts has bounds for each of the type's Args, or is empty. An optional has those of what it holds.
	Parts []Bounds
}

// Held returns the type that an optional holds, and any other type as it is.
func Held(t value.Type) value.Type {
	if t.Kind == value.KindOptional {
		return t.Args[0]
	}
	return t
}

// Item returns the bounds that go with t.Item(i).
func (b Bounds) Item(t value.Type, i int) Bounds {
	switch kind := Held(t).Kind; {
	case len(b.Parts) == 0:
		return Bounds{}
	case kind == value.KindMap:
		return Bounds{Parts: b.Parts}
	case kind == value.KindTuple || kind == value.KindRecord:
		return b.Parts[i]
	}
	return b.Parts[0]
}

// Breach says how a value with a name breaks the bounds, or returns "".
func (b Bounds) Breach(t value.Type, v value.Value, name string) string {
	path, fault := b.breach(t, v)
	if fault == "" {
		return ""
	}
	for _, i := range slices.Backward(path) {
		name += fmt.Sprintf("[%d]", i)
	}
	return name + " " + fault
}

// Allows reports whether a value is within the bounds.
func (b Bounds) Allows(t value.Type, v value.Value) bool {
	_, fault := b.breach(t, v)
	return fault == ""
}

// breach returns the reversed path to the first fault, and the end of a sentence.
func (b Bounds) breach(t value.Type, v value.Value) (path []int, fault string) {
	if v == nil {
		return nil, ""
	}
	if fault := b.ownBreach(t, v); fault != "" {
		return nil, fault
	}
	items, _ := value.Items(v)
	for i, item := range items {
		if path, fault := b.Item(t, i).breach(t.Item(i), item); fault != "" {
			return append(path, i), fault
		}
	}
	return nil, ""
}

func (b Bounds) ownBreach(t value.Type, v value.Value) string {
	if b.Choices != nil && !slices.Contains(b.Choices, v) {
		return fmt.Sprintf("is %s, and must be %s", show(v), b.choices())
	}
	switch v := v.(type) {
	case int64:
		if b.Ints != nil && !b.Ints.Has(v) {
			return fmt.Sprintf("is %d, and its range is %v", v, b.Ints)
		}
	case value.BigInt:
		if b.Ints != nil {
			return fmt.Sprintf("is %s, and its range is %v", show(v), b.Ints)
		}
	case float64:
		if b.Floats != nil && !b.Floats.Has(v) {
			return fmt.Sprintf("is %v, and its range is %v", v, b.Floats)
		}
	case string:
		if n := utf8.RuneCountInString(v); b.Length != nil && !b.Length.Has(n) {
			return fmt.Sprintf("has %s, and must have %v", text.Count(n, "character"), b.Length)
		}
		for _, r := range v {
			if b.Alphabet != nil && !b.Alphabet.Has(r) {
				return fmt.Sprintf("has the character %q, and its alphabet is %q", r, b.Alphabet.Text)
			}
		}
	}
	items, isCollection := value.Items(v)
	tree, isTree := v.(value.Tree)
	if isTree {
		items = tree.Values()
	}
	switch kind := Held(t).Kind; {
	case isCollection && b.Length != nil && !b.Length.Has(len(items)):
		return fmt.Sprintf("has %s, and must have %v", text.Count(len(items), "item"), b.Length)
	case b.Sorted && isTree && !slices.IsSortedFunc(items, value.Order):
		return "is not a search tree"
	case b.Sorted && !slices.IsSortedFunc(items, value.Order):
		return "is not in ascending order"
	case (b.Distinct || kind == value.KindSet || kind == value.KindMap) && len(Unique(kind, items)) < len(items):
		return "has an item twice"
	}
	return ""
}

// Unique returns the items of a collection without their repeats. In a map, the keys count.
func Unique(kind value.Kind, items []value.Value) []value.Value {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item value.Value) bool {
		if kind == value.KindMap {
			item = item.(value.Tuple)[0]
		}
		key := string(value.AppendJSON(nil, item))
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

func show(v value.Value) string { return value.Style{}.Format(value.Type{}, v, 60) }
