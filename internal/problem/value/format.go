package value

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// Style is how a language writes values. The zero Style is close to JSON.
type Style struct {
	// Scalar writes what is not a collection, or returns "" for the usual form.
	Scalar func(t Type, v Value) string
	// Brackets returns what opens and closes a collection, and what joins a
	// map's key to its value. With no joint, a map is a list of pairs.
	Brackets func(t Type, v Value, depth int) (open, closing, joint string)
	// Names replaces the spec's words for the kinds of value, in messages.
	Names map[Kind]string
	// Record returns what opens and closes a record, and what stands before the value of each field.
	Record func(r Record) (open, closing string, labels []string)
	// Node, if set, makes linked lists and trees come out as the code that builds them. It writes one node of a t, from
	// the code for its value and for the nodes that it links to. With no parts at all, it writes the lack of a node.
	// Messages leave it unset, since such code is hard to read.
	Node func(t Type, parts ...string) string
}

const (
	// shortValue is how long a value may be and still be shown whole.
	shortValue = 240
	// neighbours is how many items are shown on each side of a difference.
	neighbours = 2
)

// Format writes v, and cuts it at about limit bytes.
func (s Style) Format(t Type, v Value, limit int) string {
	f := formatter{Style: s, limit: limit}
	f.write(t, v, nil, 0)
	return text.Clip(f.String(), limit)
}

// Excerpt writes v whole if it is short, and else the part around a path.
func (s Style) Excerpt(t Type, v Value, path []int) string {
	if whole := s.Format(t, v, shortValue); len(path) == 0 || !strings.HasSuffix(whole, "…") {
		return whole
	}
	f := formatter{Style: s, limit: 4 * shortValue}
	f.write(t, v, path, 0)
	return text.Clip(f.String(), f.limit)
}

type formatter struct {
	Style
	strings.Builder
	limit int
}

func (f *formatter) write(t Type, v Value, path []int, depth int) {
	items, isCollection := Items(v)
	if !isCollection {
		if s, ok := v.(string); ok && len(path) > 0 {
			v = text.Around(s, path[0], 80)
		} else if ok {
			v = text.Clip(s, f.limit)
		}
		f.WriteString(f.scalar(t, v))
		return
	}
	declared := t
	if t.Kind == KindOptional {
		t = t.Args[0]
	}
	record, isRecord := v.(Record)
	if isRecord {
		f.writeRecord(t, record, path)
		return
	}
	if f.Node != nil && t.IsNodes() {
		f.WriteString(f.nodeCode(t, v))
		return
	}
	open, closing, joint := f.brackets(declared, v, depth)
	separator := ", "
	if KindOf(v) == KindLinked {
		separator = " → "
	}
	first := 0
	end := len(items)
	if len(path) > 0 {
		first = max(0, min(path[0], end)-neighbours)
		end = min(end, path[0]+neighbours+1)
	}
	f.WriteString(open)
	if first > 0 {
		f.WriteString("…" + separator)
	}
	for i := first; i < end && f.Len() <= f.limit; i++ {
		if i > first {
			f.WriteString(separator)
		}
		pair, _ := items[i].(Tuple)
		switch {
		case items[i] == nil && KindOf(v) == KindTree:
			f.WriteString(f.scalar(t, nil))
		case joint != "" && len(pair) == 2:
			f.write(t.Item(i).Item(0), pair[0], nil, depth+1)
			f.WriteString(joint)
			var rest []int
			if len(path) > 1 && i == path[0] && path[1] == 1 {
				rest = path[2:]
			}
			if len(path) > 0 && i != path[0] {
				f.WriteString(f.Format(t.Item(i).Item(1), pair[1], 60))
			} else {
				f.write(t.Item(i).Item(1), pair[1], rest, depth+1)
			}
		case len(path) == 0:
			f.write(t.Item(i), items[i], nil, depth+1)
		case i == path[0]:
			f.write(t.Item(i), items[i], path[1:], depth+1)
		default:
			f.WriteString(f.Format(t.Item(i), items[i], 60))
		}
	}
	if end < len(items) {
		f.WriteString(separator + "…")
	}
	f.WriteString(closing)
}

func (s Style) brackets(t Type, v Value, depth int) (open, closing, joint string) {
	// No language has a literal for these two.
	switch v.(type) {
	case Linked:
		return "[", "]", ""
	case Tree:
		return "tree[", "]", ""
	}
	if s.Brackets != nil {
		return s.Brackets(t, v, depth)
	}
	switch v.(type) {
	case Map:
		return "{", "}", ": "
	case Set:
		return "{", "}", ""
	case Tuple:
		if t.Kind != KindSequence {
			return "(", ")", ""
		}
	}
	return "[", "]", ""
}

func (s Style) scalar(t Type, v Value) string {
	if s.Scalar != nil {
		if written := s.Scalar(t, v); written != "" {
			return written
		}
	}
	switch v := v.(type) {
	case nil:
		return "null"
	case float64:
		return formatFloat(v)
	case string:
		return strconv.Quote(v)
	case Other:
		return v.Text
	}
	return fmt.Sprint(v)
}

// IsFinite reports whether v is anything but an infinity or NaN.
func IsFinite(v Value) bool {
	f, ok := v.(float64)
	return !ok || !math.IsNaN(f) && !math.IsInf(f, 0)
}

func (s Style) kindName(kind Kind) string {
	if name, ok := s.Names[kind]; ok {
		return name
	}
	switch kind {
	case KindSequence:
		return s.kindName(KindList)
	case KindBigInt:
		return "an integer"
	case KindLinked:
		return "a ListNode"
	case KindTree:
		return "a TreeNode"
	}
	return article(string(kind))
}

// typeName names a declared type: "a list", "a Point".
func (s Style) typeName(t Type) string {
	if t.Name != "" {
		return article(t.Name)
	}
	return s.kindName(t.Kind)
}

// describe names the type of a value: "a tuple".
func (s Style) describe(v Value) string {
	switch v := v.(type) {
	case nil:
		return s.scalar(Type{}, nil)
	case Other:
		return article(v.Type)
	case Record:
		return article(v.Name)
	}
	return s.kindName(KindOf(v))
}

func article(noun string) string {
	if strings.IndexAny(noun, "aeiouAEIOU") == 0 {
		return "an " + noun
	}
	return "a " + noun
}
