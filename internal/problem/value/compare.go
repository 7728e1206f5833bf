package value

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// Rules says when a returned value matches the expected one.
type Rules struct {
	Tolerance float64
	// AnyOrder lets the items of the outermost list come in any order.
	AnyOrder bool
}

// Difference is the first way in which a value is not the expected one.
type Difference struct {
	// Want and Got show the two values, or their parts around the difference.
	Want, Got string
	Sentence  string
	WrongType bool
}

// Compare returns nil if got matches want, which has type t. Subject opens the
// sentence where the value as a whole is at fault: "The result".
func Compare(t Type, want, got Value, rules Rules, style Style, subject string) *Difference {
	canonicalGot, path, fault := style.conform(t, got)
	wrongType := fault != ""
	var advice remark
	if wrongType {
		slices.Reverse(path)
	} else {
		canonicalWant, _, _ := style.conform(t, want)
		c := comparison{rules, style}
		if c.matches(canonicalWant, canonicalGot) {
			return nil
		}
		if rules.AnyOrder && KindOf(canonicalWant) == KindList && KindOf(canonicalGot) == KindList {
			return c.compareUnordered(t, canonicalWant.(List), canonicalGot.(List), subject)
		}
		if t.Has(KindSet) || t.Has(KindMap) {
			want, got = canonicalWant, canonicalGot // the path counts in sorted order
		}
		path, fault, advice = c.explain(canonicalWant, canonicalGot)
	}
	focus := path
	if !wrongType {
		common := comparison{rules, style}.commonPrefix(at(want, path), at(got, path))
		focus = append(slices.Clone(path), common)
	}
	difference := &Difference{
		Want:      style.Excerpt(t, want, focus),
		Got:       style.Excerpt(t, got, focus),
		Sentence:  style.place(subject, got, path) + " " + fault,
		WrongType: wrongType,
	}
	if wrongType {
		// A structure with a fault of its own, such as a cycle, has the right type.
		other, _ := at(got, path).(Other)
		difference.WrongType = other.Fault == ""
	}
	difference.Want = cmp.Or(style.Draw(want), difference.Want)
	difference.Got = cmp.Or(style.Draw(got), difference.Got)
	return difference.with(advice)
}

// with adds a remark, and spells out the characters that it is about.
func (d *Difference) with(advice remark) *Difference {
	d.Want = advice.contrast.Reveal(d.Want)
	d.Got = advice.contrast.Reveal(d.Got)
	d.Sentence = advice.contrast.Reveal(d.Sentence) + advice.sentences
	return d
}

// comparison works on values that conform to one type.
type comparison struct {
	Rules
	style Style
}

func (c comparison) compareUnordered(t Type, want, got List, subject string) *Difference {
	edit, i, found := c.unpaired(want, got)
	switch {
	case !found:
		return nil
	case edit == Missing:
		difference := &Difference{
			Want: c.style.Excerpt(t, want, []int{i}), Got: c.style.Excerpt(t, got, nil),
			Sentence: subject + " lacks " + c.brief(want[i]) + ".",
		}
		return difference.with(c.remarkOnUnpaired(Missing, want[i], want, got))
	}
	return &Difference{
		Want: c.style.Excerpt(t, want, nil), Got: c.style.Excerpt(t, got, []int{i}),
		Sentence: subject + " has an extra " + c.brief(got[i]) + ".",
	}
}

func (c comparison) matches(want, got Value) bool {
	if w, ok := Items(want); ok {
		g, ok := Items(got)
		return ok && slices.EqualFunc(w, g, c.matches)
	}
	if w, ok := want.(float64); ok {
		g, ok := got.(float64)
		return ok && Close(w, g, c.Tolerance)
	}
	return want == got
}

// commonPrefix counts the items, or the bytes, before the first difference.
func (c comparison) commonPrefix(want, got Value) (n int) {
	if w, ok := want.(string); ok {
		g, _ := got.(string)
		return text.CommonPrefix(w, g)
	}
	w, _ := Items(want)
	g, _ := Items(got)
	for n < len(w) && n < len(g) && c.matches(w[n], g[n]) {
		n++
	}
	return n
}

// explain finds the first difference of two values that do not match.
func (c comparison) explain(want, got Value) (path []int, fault string, advice remark) {
	w, wantItems := Items(want)
	g, gotItems := Items(got)
	if !wantItems || !gotItems {
		return nil, c.scalarFault(want, got), c.remarkOn(want, got)
	}
	kind := KindOf(want)
	if kind == KindTree {
		fault, advice = c.explainTree(w, g)
		return nil, fault, advice
	}
	i := c.commonPrefix(want, got)
	edit := Changed
	switch {
	case i == len(g):
		edit = Missing
	case i == len(w):
		edit = Extra
	case kind == KindMap && c.matches(w[i].(Tuple)[0], g[i].(Tuple)[0]):
	case kind == KindSet || kind == KindMap:
		edit = Extra
		if Order(w[i], g[i]) < 0 {
			edit = Missing
		}
	case len(w) != len(g):
		edit = FirstEdit(w[i:], g[i:], c.matches)
	}
	switch {
	case edit == Changed:
		path, fault, advice = c.explain(w[i], g[i])
		if len(path) == 0 && len(w) > 1 && len(w) == len(g) && (kind == KindList || kind == KindLinked) {
			if _, _, found := c.unpaired(w, g); !found {
				advice = remark{sentences: " The items are right, but in the wrong order."}
			}
		}
		return append([]int{i}, path...), fault, advice
	case kind == KindMap && edit == Missing:
		key := w[i].(Tuple)[0]
		return nil, "lacks the key " + c.brief(key) + ".", c.remarkOnUnpaired(edit, key, keys(w), keys(g))
	case kind == KindMap:
		key := g[i].(Tuple)[0]
		return nil, "has the extra key " + c.brief(key) + ".", c.remarkOnUnpaired(edit, key, keys(w), keys(g))
	case kind == KindSet && edit == Missing:
		return nil, "lacks " + c.brief(w[i]) + ".", c.remarkOnUnpaired(edit, w[i], w, g)
	case kind == KindSet:
		return nil, "has an extra " + c.brief(g[i]) + ".", c.remarkOnUnpaired(edit, g[i], w, g)
	case edit == Missing:
		fault = fmt.Sprintf("%s is missing at index %d.", c.brief(w[i]), i)
	default:
		fault = fmt.Sprintf("%s at index %d is extra.", c.brief(g[i]), i)
	}
	return nil, lengthFault(len(g), len(w)) + " " + fault, remark{}
}

func keys(entries []Value) []Value {
	found := make([]Value, len(entries))
	for i, entry := range entries {
		found[i] = entry.(Tuple)[0]
	}
	return found
}

func (c comparison) brief(v Value) string { return c.style.Format(Type{}, v, 60) }

func (c comparison) scalarFault(want, got Value) string {
	w, wantString := want.(string)
	g, gotString := got.(string)
	if !wantString || !gotString {
		return fmt.Sprintf("is %s; it should be %s.", c.brief(got), c.brief(want))
	}
	// Long strings are shown around their difference, since their starts may be the same.
	common := text.CommonPrefix(w, g)
	around := func(s string) string { return c.style.Format(Type{}, text.Around(s, common, 56), shortValue) }
	return fmt.Sprintf("is %s; it should be %s.", around(g), around(w))
}

func lengthFault(got, want int) string {
	return fmt.Sprintf("has %s; it should have %d.", text.Count(got, "item"), want)
}

// at follows a path as far as it leads.
func at(v Value, path []int) Value {
	for _, i := range path {
		items, _ := Items(v)
		if i >= len(items) {
			break
		}
		v = items[i]
	}
	return v
}

// place names a part of v: "Item 2", "Item [2][0]", `Item ["key"]`.
func (s Style) place(subject string, v Value, path []int) string {
	record, isRecord := v.(Record)
	if isRecord && len(path) == 1 {
		return "The field " + record.Fields[path[0]]
	}
	var steps []string
	for len(path) > 0 {
		step := fmt.Sprint(path[0])
		length := 1
		switch v := v.(type) {
		case Record:
			step = v.Fields[path[0]]
		case Tree:
			step = v.route(path[0])
		}
		if KindOf(v) == KindMap && len(path) > 1 && path[1] == 1 {
			step = s.Format(Type{}, at(v, []int{path[0], 0}), 60)
			length = 2
		}
		steps = append(steps, step)
		v = at(v, path[:length])
		path = path[length:]
	}
	switch len(steps) {
	case 0:
		return subject
	case 1:
		return "Item " + steps[0]
	}
	return "Item [" + strings.Join(steps, "][") + "]"
}
