package generate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/stress/generate"
)

// shrunk takes the first step that fails until there is none, and counts the calls that it tried.
func shrunk(call *problem.Call, fails func([]value.Value) bool) (smallest string, tried int) {
	for _, pass := range slices.Concat(generate.Passes(), generate.LatePasses()) {
		for _, step := range pass(call) {
			if next := step(); next != nil && written(next) != written(call) {
				tried++
				if fails(next.Arguments()) {
					smallest, more := shrunk(next, fails)
					return smallest, tried + more
				}
			}
		}
	}
	return written(call), tried
}

func TestShrinkingGetsPastSingleSteps(t *testing.T) {
	century := func(args []value.Value) bool { return args[0].(int64)%100 == 0 && args[0].(int64)%400 != 0 }
	for _, test := range []struct {
		name, params, where, from, want string
		fails                           func([]value.Value) bool
		mostTried                       int
	}{
		{"round number", "{name: y, type: int, range: [101, 3000]}", "", "3000", "[200]", century, 300},
		{"negative", "{name: y, type: int, range: [-3000, -101]}", "", "-3000", "[-200]", century, 300},
		{"divisor", "{name: n, type: int, range: [1, 99999]}", "", "35369", "[113]",
			func(args []value.Value) bool { return args[0].(int64)%113 == 0 }, 200},
		{"count", "{name: xs, type: list<bool>}, {name: k, type: int, range: [1, 9]}", "k <= len(xs)",
			"[no, no, no, no, no, no, no], 6", "[[false,false,false],2]",
			func(args []value.Value) bool {
				return args[1].(int64) > 1 && len(args[0].(value.List)) == int(args[1].(int64))+1
			}, 300},
		{"sum", "{name: xs, type: list<int>, items: {range: [1, 10]}}", "sum(xs) == 20", "[6, 7, 7]", "[[10,10]]",
			func([]value.Value) bool { return true }, 20},
		{"number first", "{name: xs, type: list<bool>, length: [1, 500]}, {name: k, type: int, range: [1, 500]}", "",
			"[" + strings.Repeat("no, ", 498) + "no], 499", "[[false],1]",
			func(args []value.Value) bool { return len(args[0].(value.List))%int(args[1].(int64)) == 0 }, 20},
	} {
		t.Run(test.name, func(t *testing.T) {
			p, _ := load(t, test.params, test.where, "args: ["+test.from+"]")
			if got, tried := shrunk(p.Cases[0].Call, test.fails); got != test.want || tried > test.mostTried {
				t.Errorf("shrank to %s in %d tries; want %s in at most %d", got, tried, test.want, test.mostTried)
			}
		})
	}
}
