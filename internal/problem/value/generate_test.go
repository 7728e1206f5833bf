package value

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/judge/judge/internal/util/yamlnode"
)

func mustType(t testing.TB, s string) Type {
	t.Helper()
	parsed, err := ParseType(s)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func fromYAML(t Type, source string) (Value, error) {
	n, err := yamlnode.Parse("f.yaml", strings.NewReader(source))
	if err != nil {
		return nil, err
	}
	v := FromYAML(t, n)
	return v, n.Err()
}

func drawType(t *rapid.T, depth int) Type {
	names := append(slices.Clone(kindNames), "record")
	names = slices.DeleteFunc(names, func(name string) bool { return name == "iterable" })
	if depth == 0 {
		names = names[:4]
	}
	typ := Type{Kind: Kind(rapid.SampledFrom(names).Draw(t, "kind"))}
	key := rapid.SampledFrom([]Type{{Kind: KindInt}, {Kind: KindString},
		{Kind: KindTuple, Args: []Type{{Kind: KindBool}, {Kind: KindInt}}}})
	switch typ.Kind {
	case KindList, KindSequence, KindOptional, KindLinked, KindTree:
		typ.Args = []Type{drawType(t, depth-1)}
	case KindTuple:
		typ.Args = []Type{drawType(t, depth-1), drawType(t, depth-1)}
	case KindRecord:
		typ.Name = "Pair"
		typ.Fields = []string{"first", "null"}
		typ.Args = []Type{drawType(t, depth-1), drawType(t, depth-1)}
		return typ
	case KindSet:
		typ.Args = []Type{key.Draw(t, "key")}
	case KindMap:
		typ.Args = []Type{key.Draw(t, "key"), drawType(t, depth-1)}
	}
	if typ.check() != nil {
		return typ.Args[0]
	}
	return typ
}

func drawValue(t *rapid.T, typ Type) Value {
	switch typ.Kind {
	case KindInt:
		return rapid.Int64().Draw(t, "int")
	case KindBigInt:
		i := big.NewInt(rapid.Int64().Draw(t, "int"))
		return FromBig(i.Lsh(i, rapid.UintRange(0, 200).Draw(t, "shift")))
	case KindTree:
		tree := Tree{}
		for open := 1; open > 0 && len(tree) < 9; open-- {
			if rapid.Bool().Draw(t, "gap") {
				tree = append(tree, nil)
			} else {
				tree = append(tree, drawValue(t, typ.Args[0]))
				open += 2
			}
		}
		return tree.trimmed()
	case KindFloat:
		return rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{3, 1e16, math.Inf(1), math.Inf(-1)})).Draw(t,
			"float")
	case KindBool:
		return rapid.Bool().Draw(t, "bool")
	case KindString:
		return rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"NaN", "\"\\\n\x00"})).Draw(t, "string")
	case KindOptional:
		if rapid.Bool().Draw(t, "null") {
			return nil
		}
		return drawValue(t, typ.Args[0])
	}
	length := len(typ.Args)
	if typ.Kind != KindTuple && typ.Kind != KindRecord {
		length = rapid.IntRange(0, 4).Draw(t, "length")
	}
	items, keys := []Value{}, map[string]bool{}
	for i := range length {
		item := drawValue(t, typ.Item(i))
		key := item
		if typ.Kind == KindMap {
			key = item.(Tuple)[0]
		}
		if s := string(AppendJSON(nil, key)); !keys[s] || typ.Kind != KindSet && typ.Kind != KindMap {
			items = append(items, item)
			keys[s] = true
		}
	}
	return typ.Collect(items)
}
