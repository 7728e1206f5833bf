package value

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/yamlnode"
)

// FromYAML reads a node as the declared type says, whatever YAML would guess.
// An error is recorded on the node.
func FromYAML(t Type, n yamlnode.Node) Value {
	switch t.Kind {
	case KindOptional:
		if n.IsNull() {
			return nil
		}
		return FromYAML(t.Args[0], n)
	case KindInt:
		return intFromYAML(n)
	case KindFloat:
		return floatFromYAML(n)
	case KindBool:
		return n.Bool()
	case KindString:
		return n.Scalar("a string")
	case KindBigInt:
		return bigIntFromYAML(n)
	case KindRecord:
		return recordFromYAML(t, n)
	case KindTree:
		return treeFromYAML(t, n)
	case KindObject:
		name, isRef := n.TaggedScalar(RefTag)
		if !isRef {
			n.Failf("%s is passed by its name, as in !ref other; a step names an object with as", article(t.Name))
		}
		return Ref(name)
	}
	return collectionFromYAML(t, n)
}

// RefTag marks the name of an object among a step's arguments.
const RefTag = "!ref"

func treeFromYAML(t Type, n yamlnode.Node) Value {
	if !n.IsList() {
		n.Expected("a tree, level by level, such as [1, null, 2]")
		return Tree{}
	}
	nodeOrGap := Type{Kind: KindOptional, Args: t.Args}
	tree := make(Tree, 0, n.Len())
	for _, item := range n.Items() {
		tree = append(tree, FromYAML(nodeOrGap, item))
	}
	place := tree.orphan()
	if place >= 0 {
		n.Failf("item %d of this tree has no parent; list the children of each node level by level, "+
			"and none for a null", place+1)
		return Tree{}
	}
	return tree.trimmed()
}

func intFromYAML(n yamlnode.Node) int64 {
	const what = "an int"
	s := strings.ReplaceAll(n.Scalar(what), "_", "")
	base := 10 // so that 010 is ten
	if strings.ContainsAny(s, "xob") {
		base = 0
	}
	i, err := strconv.ParseInt(s, base, 64)
	if errors.Is(err, strconv.ErrRange) {
		n.Expected("an int that fits in 64 bits")
	} else if err != nil || n.IsQuoted() {
		n.Expected(what)
	}
	return i
}

var dottedWord = lazy.Regexp(`(?i)^([-+]?)\.(inf|nan)$`)

func floatFromYAML(n yamlnode.Node) float64 {
	const what = "a float"
	s := strings.ReplaceAll(n.Scalar(what), "_", "")
	f, err := strconv.ParseFloat(s, 64)
	if err != nil {
		f, err = strconv.ParseFloat(dottedWord().ReplaceAllString(s, "$1$2"), 64)
	}
	if err != nil || n.IsQuoted() {
		n.Expected(what)
		return math.NaN()
	}
	return f
}

func collectionFromYAML(t Type, n yamlnode.Node) Value {
	kind := t.Kind
	switch tag := n.Tag(); {
	case tag == "":
	case tag != "!tuple":
		n.Failf("unknown tag %s; the only tag for a collection is !tuple", tag)
	case kind == KindSequence || kind == KindTuple:
		kind = KindTuple
	default:
		n.Failf("!tuple needs a sequence<T>, and the type here is %s", t)
	}
	items := []Value{}
	keys := map[string]bool{}
	add := func(item Value, at yamlnode.Node) {
		items = append(items, item)
		if kind != KindSet && kind != KindMap || at.Err() != nil {
			return
		}
		if kind == KindMap {
			item = item.(Tuple)[0]
		}
		key := string(AppendJSON(nil, item))
		if keys[key] {
			at.Failf("%s is in this %s twice", key, kind)
		}
		keys[key] = true
	}
	switch {
	case kind == KindMap && n.IsMapping():
		for _, entry := range n.Entries() {
			add(Tuple{FromYAML(t.Args[0], entry.Key), FromYAML(t.Args[1], entry.Value)}, entry.Key)
		}
	case !n.IsList():
		n.Expected("a " + t.String())
	case t.Kind == KindTuple && n.Len() != len(t.Args):
		n.Failf("a %s has %d items, and this has %d", t, len(t.Args), n.Len())
	default:
		items = make([]Value, 0, n.Len())
		for i, item := range n.Items() {
			add(FromYAML(t.Item(i), item), item)
		}
	}
	return Collect(kind, items)
}
