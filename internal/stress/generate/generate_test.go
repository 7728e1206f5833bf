package generate_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/stress/generate"
	"github.com/judge/judge/internal/util/testenv"
)

func load(t *testing.T, params, where, sample string) (*problem.Problem, *generate.Calls) {
	t.Helper()
	return loadSpec(t, "records: {Point: {x: int, y: int}}\nfunctions: [{name: f, returns: int, params: ["+params+
		"], where: ["+where+"]}]\nhidden: [{returns: 0, "+sample+"}]\n")
}

func loadSpec(t *testing.T, spec string) (*problem.Problem, *generate.Calls) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "p.yaml")
	if err := os.WriteFile(file, []byte(spec), 0o644); err != nil {
		t.Fatal(err)
	}
	p, err := problem.LoadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	calls, err := generate.NewCalls(p)
	if err != nil {
		t.Fatal(err)
	}
	return p, calls
}

func written(call *problem.Call) string {
	return string(value.Tagged.Append(nil, value.List(call.Arguments())))
}

func TestCallsStayWithinBoundsAndSurviveSaving(t *testing.T) {
	testenv.Slow(t)
	for _, test := range [][3]string{
		{"{name: n, type: int, range: [-9223372036854775808, 9223372036854775807]}", "", "args: [0]"},
		{"{name: x, type: float, range: [-1e308, 1e308]}, {name: y, type: float, range: [0.25, 0.3]}", "",
			"args: [0, 0.3]"},
		{`{name: s, type: list<optional<string>>, items: {alphabet: "\t\n -~é", length: [0, 4]}}`, "", "args: [[]]"},
		{`{name: m, type: "map<tuple<int,bool>,set<string>>", length: [2, 4], values: {length: [0, 3]}}`, "",
			"args: [[]]"},
		{"{name: xs, type: sequence<int>, length: [5, 9], distinct: true, sorted: true, items: {range: [1, 9]}}", "",
			"args: [[]]"},
		{"{name: n, type: int}, {name: a, type: list<int>}, {name: b, type: list<bool>}",
			"n == len(a), len(a) == len(b)", "args: [0, [], []]"},
		{`{name: n, type: int, range: [1, 9]}, {name: e, type: "list<tuple<int,int>>", ` +
			`items: {parts: [{range: [0, 8]}, {range: [0, 8]}]}}`,
			"'all(e, #[0] < n and #[1] < n)'", "args: [1, []]"},
		{"{name: t, type: tree<int>, length: [3, 20], sorted: true, distinct: true}, {name: k, type: int}",
			"k in t", "args: [[], 0]"},
		{"{name: l, type: linked<Point>, length: [1, 5], items: {fields: {y: {range: [4, 6]}}}}, " +
			"{name: t, type: tree<bigint>, length: [0, 5]}", "", "args: [[], []]"},
	} {
		t.Run(test[0], func(t *testing.T) {
			p, calls := load(t, test[0], test[1], test[2])
			var made []*problem.Case
			for i := range 200 {
				call := calls.Call(1, i)
				if call == nil {
					continue
				} else if again := calls.Call(1, i); written(again) != written(call) {
					t.Fatalf("call %d was %s, and then %s", i, written(call), written(again))
				}
				made = append(made, &problem.Case{Call: call, Returns: int64(0)})
				for _, pass := range slices.Concat(generate.Passes(), generate.LatePasses()) {
					for _, step := range pass(call)[:min(3, len(pass(call)))] {
						if smaller := step(); smaller != nil && i%10 == 0 {
							made = append(made, &problem.Case{Call: smaller, Returns: int64(0)})
						}
					}
				}
			}
			if _, err := casefile.Append(p, "made", made...); err != nil || len(made) < 190 {
				t.Fatal(len(made), err)
			}
			saved, err := p.Course.Load("p")
			if err != nil {
				t.Fatal(err)
			}
			for i, c := range saved.Cases[1:] {
				breach := p.Functions[0].Breach(c.Call.Arguments())
				if breach != "" || written(c.Call) != written(made[i].Call) {
					t.Fatalf("%s came back as %s: %s", written(made[i].Call), written(c.Call), breach)
				}
			}
		})
	}
}

func TestEndsAreReached(t *testing.T) {
	_, calls := load(t, "{name: xs, type: list<int>, length: [0, 300], "+
		"items: {range: [-9223372036854775808, 123456789]}}", "", "args: [[]]")
	missing := map[any]bool{0: true, 300: true, int64(math.MinInt64): true, int64(123456789): true, int64(0): true}
	for i := range 500 {
		xs := calls.Call(1, i).Args[0].(value.List)
		delete(missing, len(xs))
		for _, x := range xs {
			delete(missing, x)
		}
	}
	if len(missing) > 0 {
		t.Errorf("no length or item was %v", missing)
	}
}

func TestNoKeywordOrValueIsInvented(t *testing.T) {
	_, calls := load(t, "{name: s, type: string}, {name: k, type: int, default: 4}", "",
		"args: [SECRET], kwargs: {k: 1}")
	for i := range 300 {
		call := calls.Call(1, i)
		if len(call.Args) != 1 || len(call.Keywords) != 1 || strings.Contains(written(call), "SECRET") {
			t.Fatalf("made %+v", call)
		}
	}
}

func TestShrinkingKeepsArgumentsInStep(t *testing.T) {
	p, _ := load(t, "{name: n, type: int}, {name: a, type: list<int>}, {name: b, type: list<int>}",
		"n == len(a), len(a) == len(b)", "args: [5, [900, 8, 77, -3, 5], [1, 2, 640, 4, 5]]")
	fails := func(call *problem.Call) bool {
		i := slices.IndexFunc(call.Args[1].(value.List), func(v value.Value) bool { return v.(int64) == 77 })
		return i >= 0 && call.Args[2].(value.List)[i].(int64) > 99
	}
	call := p.Cases[0].Call
	for before := ""; before != written(call); {
		before = written(call)
		for _, pass := range generate.Passes() {
			for _, step := range pass(call) {
				if smaller := step(); smaller != nil && fails(smaller) && written(smaller) != before {
					call = smaller
					break
				}
			}
		}
	}
	if got := written(call); got != "[1,[77],[100]]" {
		t.Errorf("shrank to %s", got)
	}
}
