package builtin_test

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/problem/value"
)

// drawReply makes JSON from the words of the drivers' dialects, in any arrangement.
func drawReply(t *rapid.T, depth int) any {
	items := func() []any {
		drawn := make([]any, rapid.IntRange(0, 4).Draw(t, "length"))
		for i := range drawn {
			drawn[i] = drawReply(t, depth-1)
		}
		return drawn
	}
	oneOf := func(words ...string) string { return rapid.SampledFrom(words).Draw(t, "word") }
	form := "scalar"
	if depth > 0 {
		form = oneOf("scalar", "array", "tagged", "broken", "record")
	}
	switch form {
	case "array":
		return items()
	case "tagged":
		return map[string]any{oneOf("tuple", "set", "map", "linked", "tree"): items()}
	case "broken":
		at := rapid.IntRange(-1, 4).Draw(t, "at")
		return map[string]any{"broken": oneOf("cycle", "shared", "endless"), "items": items(), "at": at}
	case "record":
		return map[string]any{"map": [][]any{{"x", drawReply(t, depth-1)}, {"y", drawReply(t, depth-1)}}}
	}
	return json.RawMessage(oneOf("null", "null", "1", "1.5", `"x"`, "true", "100000000000000000000", `{"other":"T"}`))
}

// A submission can write any reply. None may crash or hang the judge as it is compared and shown.
func TestAnyReplyIsComparedInEveryStyle(t *testing.T) {
	point := value.Type{
		Kind: value.KindRecord, Name: "Point", Fields: []string{"x", "y"},
		Args: []value.Type{{Kind: value.KindInt}, {Kind: value.KindTree, Args: []value.Type{{Kind: value.KindInt}}}},
	}
	var types []value.Type
	for _, name := range []string{
		"int", "bigint", "linked<int>", "tree<int>", "tree<list<int>>", "Point", "optional<Point>",
		"list<tree<int>>", "map<int,linked<int>>", "iterable<Point>", "tuple<bigint,Point>", "list<bigint>",
	} {
		declared, err := value.ParseType(name, point)
		if err != nil {
			t.Fatal(err)
		}
		types = append(types, declared)
	}
	rapid.Check(t, func(t *rapid.T) {
		reply, err := json.Marshal(drawReply(t, 3))
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range builtin.Languages() {
			if l.Calls == nil {
				continue
			}
			for _, declared := range types {
				got, err := l.Calls.Dialect.Decode(reply, declared)
				if err != nil {
					t.Fatal(err)
				}
				l.Calls.Style.Format(declared, got, 240)
				l.Calls.Style.Format(value.Type{}, got, 240)
				rules := value.Rules{AnyOrder: true}
				difference := value.Compare(declared, value.Zero(declared), got, rules, l.Calls.Style, "It")
				if difference == nil && !value.HasType(declared, got) {
					t.Fatalf("%s passes for %s in %s", reply, declared, l.ID)
				}
			}
		}
	})
}
