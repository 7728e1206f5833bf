package generate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/problem/value"
)

func height(tree value.Tree) int {
	nodes := tree.Nodes()
	var from func(int) int
	from = func(i int) int {
		if i == value.NoChild || len(nodes) == 0 {
			return 0
		}
		return 1 + max(from(nodes[i].Left), from(nodes[i].Right))
	}
	return from(0)
}

func TestStructuresShrink(t *testing.T) {
	hasFork := func(v value.Value) bool {
		return slices.ContainsFunc(v.(value.Tree).Nodes(), func(n value.Node) bool {
			return n.Left != value.NoChild && n.Right != value.NoChild
		})
	}
	for _, test := range []struct {
		name, param, start, want string
		fails                    func(value.Value) bool
	}{
		{"a tree", "type: tree<int>", "[9, null, 8, 7, null, 6, 5, 4, null, null, 3]", `[{"tree":[0,0,0]}]`, hasFork},
		{"a search tree", "type: tree<int>, sorted: true, distinct: true, items: {range: [0, 99]}",
			"[10, null, 50, 30, 80, 20, 40]", `[{"tree":[1,0,2]}]`, hasFork},
		{"a linked list of records", "type: linked<Point>", "[{x: 1, y: 2}, {x: 70, y: 80}, {x: 5, y: 3}]",
			`[{"linked":[{"map":[["x",0],["y",10]]}]}]`, func(v value.Value) bool {
				return slices.ContainsFunc(v.(value.Linked), func(p value.Value) bool {
					return p.(value.Record).Values[1].(int64) > 9
				})
			}},
		{"a bigint", "type: bigint", strings.Repeat("7", 50), "[9223372036854775808]",
			func(v value.Value) bool { return value.KindOf(v) == value.KindBigInt }},
	} {
		p, _ := load(t, "{name: a, "+test.param+"}", "", "args: ["+test.start+"]")
		got, _ := shrunk(p.Cases[0].Call, func(args []value.Value) bool { return test.fails(args[0]) })
		if got != test.want {
			t.Errorf("%s shrank to %s, and not to %s", test.name, got, test.want)
		}
	}
}

func TestTreesHaveManyShapesAndAFairDepth(t *testing.T) {
	_, calls := load(t, "{name: t, type: tree<int>, length: [255, 255]}", "", "args: [[]]")
	var heights []int
	for i := range 100 {
		heights = append(heights, height(calls.Call(1, i).Args[0].(value.Tree)))
	}
	isBetween := func(h int) bool { return h > 12 && h < 30 }
	if slices.Min(heights) != 8 || slices.Max(heights) != 100 || !slices.ContainsFunc(heights, isBetween) {
		t.Errorf("the heights are %v", heights)
	}
}

func TestOnlyABigIntWithNoRangeGoesBeyond64Bits(t *testing.T) {
	_, calls := load(t, "{name: a, type: bigint}, {name: b, type: bigint, range: [0, 50]}", "", "args: [0, 0]")
	beyond := [2]int{}
	for i := range 100 {
		for j, arg := range calls.Call(1, i).Args {
			if value.KindOf(arg) == value.KindBigInt {
				beyond[j]++
			}
		}
	}
	if beyond[0] < 20 || beyond[0] > 80 || beyond[1] != 0 {
		t.Errorf("of 100 calls, the two arguments are beyond 64 bits in %v", beyond)
	}
}
