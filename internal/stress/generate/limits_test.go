package generate_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/stress/generate"
)

func TestConditionsDoNotWrapAround(t *testing.T) {
	const wide = "type: int, range: [-9223372036854775808, 9223372036854775807]"
	for condition, exact := range map[string]func(z, a, b *big.Int) *big.Int{
		"a * b":            (*big.Int).Mul,
		"a + b":            (*big.Int).Add,
		"a - b":            (*big.Int).Sub,
		"sum([a, b])":      (*big.Int).Add,
		"sum([a], # * b)":  (*big.Int).Mul,
		"abs(a) + 0 * b":   func(z, a, _ *big.Int) *big.Int { return z.Abs(a) },
		"0 * b + (-a) + 0": func(z, a, _ *big.Int) *big.Int { return z.Neg(a) },
	} {
		_, calls := load(t, "{name: a, "+wide+"}, {name: b, "+wide+"}", "'"+condition+" <= 9223372036854775807'",
			"args: [0, 0]")
		for i := range 500 {
			args := calls.Call(1, i).Args
			n := exact(new(big.Int), big.NewInt(args[0].(int64)), big.NewInt(args[1].(int64)))
			if n.Sign() > 0 && !n.IsInt64() {
				t.Errorf("%s is %v for %v", condition, n, args)
				break
			}
		}
	}
}

func TestALargeInputHasBoundedSteps(t *testing.T) {
	const most = 400_000
	p, _ := load(t, "{name: xs, type: list<int>}, {name: s, type: string}", "", "args: [[], a]")
	xs := make(value.List, 30_000)
	for i := range xs {
		xs[i] = int64(1<<40 + i/2)
	}
	call := &problem.Call{Function: p.Functions[0], Args: []value.Value{xs, strings.Repeat("z", 100_000)}}
	for i, pass := range generate.Passes() {
		if n := len(pass(call)); n > most {
			t.Errorf("pass %d has %d steps", i, n)
		}
	}
	input := strings.Repeat("1000000000000 1 1 1\n", 50_000)
	for i, pass := range generate.TextPasses() {
		if n := len(pass(input)); n > most {
			t.Errorf("text pass %d has %d steps", i, n)
		}
	}
}

func TestAConditionThatCannotBeMetIsGivenUp(t *testing.T) {
	_, calls := load(t, "{name: xs, type: list<int>, length: 50000, items: {range: [1000, 2000]}}", "'xs[0] < 0'",
		"args: [[]]")
	if allocations := testing.AllocsPerRun(1, func() { calls.Call(1, 0) }); allocations > 5e6 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestPermutationsAreMade(t *testing.T) {
	_, calls := load(t, "{name: xs, type: list<int>, length: 200, distinct: true, items: {range: [1, 200]}}", "",
		"args: [[]]")
	if calls.Call(1, 0) == nil {
		t.Error("no call was made")
	}
}
