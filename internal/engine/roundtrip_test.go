package engine_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/testenv"
)

// identities has, for each language with a driver, what surrounds the functions, and the body of each.
var identities = map[string]struct{ file, prelude, body, end string }{
	"python":     {"mine.py", "", ": return v", ""},
	"go":         {"mine.go", "package main", " { return v }", ""},
	"cpp":        {"mine.cpp", "#include <bits/stdc++.h>\nusing namespace std;", " { return v; }", ""},
	"java":       {"Mine.java", "import java.util.*;\npublic class Solution {", " { return v; }", "}"},
	"javascript": {"mine.js", "", " { return v; }", ""},
}

// generator makes random types and values. The seed is fixed, so a failure repeats.
type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) typeName(depth int, key bool) string {
	item := func() string { return g.typeName(depth-1, false) }
	switch {
	case depth == 0 && key:
		return pick(g, "int", "bool", "string")
	case depth == 0:
		return pick(g, "int", "float", "bool", "string")
	case key:
		return pick(g, g.typeName(0, true), "tuple<"+g.typeName(0, true)+","+g.typeName(0, true)+">")
	default:
		return pick(g, "list<"+item()+">", "sequence<"+item()+">", "set<"+g.typeName(depth-1, true)+">",
			"map<"+g.typeName(depth-1, true)+","+item()+">", "tuple<"+item()+","+item()+">",
			"optional<list<"+item()+">>")
	}
}

var (
	edgeInts   = []int64{math.MinInt64, math.MaxInt64, 1<<53 + 1, -1<<53 - 1, 1 << 53, 1<<53 - 1, 1 << 31, 0, -1}
	edgeFloats = []float64{
		math.Inf(1), math.Inf(-1), math.MaxFloat64, math.SmallestNonzeroFloat64, 0.1, 3, 1e21, -1e-7, 0,
	}
	edgeStrings = []string{
		"", "NaN", "null", "é ß 日本語 😀", "\x00\x1e\x7f\r\n\t", `"\u0041\`, "\u2028\ufeff\ufffd",
		"__proto__", "%s{work}",
	}
)

func (g generator) value(t value.Type) value.Value {
	switch t.Kind {
	case value.KindInt:
		return pick(g, pick(g, edgeInts...), int64(g.Uint64()), g.Int64N(100))
	case value.KindFloat:
		return pick(g, pick(g, edgeFloats...), g.NormFloat64()*math.Pow10(g.IntN(60)-30))
	case value.KindBigInt:
		i := big.NewInt(pick(g, edgeInts...))
		return value.FromBig(i.Lsh(i, pick[uint](g, 0, 1, 100, 20_000)))
	case value.KindTree:
		tree := value.Tree{g.value(t.Args[0])}
		for open := 2; open > 0 && len(tree) < 12; open-- {
			child := pick(g, nil, g.value(t.Args[0]))
			tree = append(tree, child)
			if child != nil {
				open += 2
			}
		}
		return t.Collect(tree)
	case value.KindBool:
		return g.IntN(2) == 0
	case value.KindString:
		start := pick(g, edgeStrings...)
		return start + pick(g, "", string(rune(g.IntN(0xd800))), string(rune(0x10000+g.IntN(0x100000))))
	case value.KindOptional:
		return pick(g, nil, g.value(t.Args[0]), g.value(t.Args[0]))
	}
	size := g.IntN(5)
	items := []value.Value{}
	keys := map[string]bool{}
	if t.Kind == value.KindTuple || t.Kind == value.KindRecord {
		size = len(t.Args)
	}
	for i := range size {
		item := g.value(t.Item(i))
		key := item
		if t.Kind == value.KindMap {
			key = item.(value.Tuple)[0]
		}
		name := string(value.AppendJSON(nil, key))
		needsUniqueKeys := t.Kind == value.KindSet || t.Kind == value.KindMap
		if !keys[name] || !needsUniqueKeys {
			items = append(items, item)
			keys[name] = true
		}
	}
	// The choice is drawn for every kind, so that a kind does not shift the values that follow.
	sequence := pick[value.Value](g, value.List(items), value.Tuple(items))
	if t.Kind == value.KindSequence {
		return sequence
	}
	return t.Collect(items)
}

func listOf[T any](items []T) (list value.List) {
	for _, item := range items {
		list = append(list, item)
	}
	return list
}

// identityProblem has a function for each of many types, with cases that expect their argument back, exactly.
func identityProblem(t *testing.T) *problem.Problem {
	g := generator{rand.New(rand.NewPCG(1, 2))}
	p := problem.Plain("identity")
	p.Limits.Time *= 5
	edges := map[string]value.Value{
		"int":                  int64(math.MinInt64),
		"list<int>":            listOf(edgeInts),
		"list<float>":          listOf(edgeFloats),
		"list<string>":         listOf(edgeStrings),
		"optional<int>":        nil,
		"optional<list<bool>>": value.List{},
	}
	names := []string{
		"int", "float", "bool", "string", "list<int>", "list<float>", "list<string>", "optional<int>",
		"optional<list<bool>>", "sequence<bool>", "set<tuple<int,string>>", "map<string,list<int>>",
		"map<tuple<int,bool>,float>", "tuple<int,string,optional<float>>", "list<optional<tuple<bool,bool>>>",
	}
	for range 8 {
		names = append(names, g.typeName(2+g.IntN(2), false))
	}
	for i, name := range names {
		declared := need[value.Type](t)(value.ParseType(name))
		params := []problem.Param{{Name: "v", Type: declared}}
		f := &problem.Function{Name: fmt.Sprint("same", i), Params: params, Returns: declared}
		p.Functions = append(p.Functions, f)
		for n := range 3 {
			v, isEdge := edges[name]
			if n > 0 || !isEdge {
				v = g.value(declared)
			}
			call := &problem.Call{Function: f, Args: []value.Value{v}}
			p.Cases = append(p.Cases, &problem.Case{Name: name, Call: call, Returns: v})
		}
	}
	return p
}

func TestEveryDriverReturnsValuesUnchanged(t *testing.T) {
	t.Parallel()
	e := engineAt(t, "")
	p := identityProblem(t)
	for _, l := range builtin.Languages() {
		if l.Calls == nil || l.IsBuilt() {
			continue
		}
		t.Run(l.ID, func(t *testing.T) {
			if l.ID != "go" {
				testenv.Slow(t)
			}
			t.Parallel()
			form := identities[l.ID]
			lines := []string{form.prelude}
			for _, f := range p.Functions {
				lines = append(lines, l.Calls.Signature(p, problem.Translation{}, f)+form.body)
			}
			source := strings.Join(append(lines, form.end), "\n")
			wantVerdict(t, p, judge(t, e, p, submission.FromSource(form.file, source)), result.AC)
		})
	}
}
