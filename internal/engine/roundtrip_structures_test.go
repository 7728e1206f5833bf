package engine_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/testenv"
)

const longest = 100_000

// structuresProblem has a function for each of the types, with cases that expect their argument back.
func structuresProblem(t *testing.T, hasBigInts bool) *problem.Problem {
	types := []string{
		"linked<int>", "tree<int>", "linked<string>", "tree<float>", "linked<Point>", "tree<list<bool>>",
		"list<linked<int>>", "map<string,tree<int>>", "tuple<linked<int>,tree<int>>", "linked<optional<int>>",
		"Point", "Shape", "optional<Point>", "list<Shape>", "bigint", "list<bigint>",
	}
	spec := `limits: {time: 10s}
records:
  Point: {x: int, y: float}
  Shape: {short_name: string, corners: list<Point>, centre: optional<Point>, path: linked<int>}
functions:
  - {name: listed, params: [{name: v, type: list<Point>}], returns: iterable<Point>}
`
	for i, name := range types {
		spec += fmt.Sprintf("  - {name: same%d, params: [{name: v, type: %q}], returns: %[2]q}\n", i, name)
	}
	p := parseProblem(t, spec+"samples: [{call: listed, args: [[]], returns: []}]")
	add := func(f *problem.Function, v value.Value) {
		call := &problem.Call{Function: f, Args: []value.Value{v}}
		name := fmt.Sprint(f.Returns, " ", len(p.Cases))
		p.Cases = append(p.Cases, &problem.Case{Name: name, Call: call, Returns: v})
	}
	g := generator{rand.New(rand.NewPCG(3, 4))}
	for _, f := range p.Functions {
		for range 2 {
			v := g.value(f.Params[0].Type)
			if hasBigInts || !f.Returns.Has(value.KindBigInt) {
				add(f, v)
			}
		}
	}
	var list value.Linked
	var zigzag value.Tree
	for i := range int64(longest) {
		list = append(list, i)
		if i == 0 {
			zigzag = append(zigzag, i)
		} else if i%2 == 0 {
			zigzag = append(zigzag, i, nil)
		} else {
			zigzag = append(zigzag, nil, i)
		}
	}
	add(p.Functions[1], list)
	add(p.Functions[1], value.Linked{})
	add(p.Functions[2], zigzag)
	add(p.Functions[2], value.Tree{})
	return p
}

var unwrittenBody = regexp.MustCompile(`(raise|throw|panic)\b.*` + language.Unwritten + `.*`)

// The solution is the starter with each body filled in, so this also shows that starters declare the right types.
func TestEveryDriverReturnsStructuresUnchanged(t *testing.T) {
	t.Parallel()
	e := engineAt(t, "")
	for _, l := range builtin.Languages() {
		if l.Calls == nil || l.IsBuilt() {
			continue
		}
		t.Run(l.ID, func(t *testing.T) {
			if l.ID != "go" {
				testenv.Slow(t)
			}
			t.Parallel()
			p := structuresProblem(t, l.ID != "cpp")
			starter := l.Starter(p, problem.Translation{})
			source := unwrittenBody.ReplaceAllString(string(starter.Data), "return v;")
			wantVerdict(t, p, judge(t, e, p, submission.FromSource(starter.Name, source)), result.AC)
		})
	}
}
