package generate

import (
	"math/bits"
	"slices"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

// A shape says how many of a subtree's n nodes go to the left of its root, which is depth levels down.
type shape func(d *sampler, n, depth int) int

func anyShape(d *sampler, n, _ int) int   { return d.IntN(n) }
func balanced(d *sampler, n, _ int) int   { return (n - d.IntN(2)) / 2 }
func leftChain(_ *sampler, n, _ int) int  { return n - 1 }
func rightChain(*sampler, int, int) int   { return 0 }
func zigzag(_ *sampler, n, depth int) int { return (n - 1) * (depth % 2) }

// lopsided gives each node one short branch, or none.
func lopsided(d *sampler, n, _ int) int {
	short := d.IntN(min(n, 2))
	return pick(d, []int{short, n - 1 - short})
}

var shapes = []shape{
	anyShape, anyShape, anyShape, anyShape, balanced, balanced, lopsided, leftChain, rightChain, zigzag,
}

// tree draws the values from left to right, and then a shape for them. So sorted values make a search tree.
func (d *sampler) tree(t value.Type, b bounds.Bounds) value.Tree {
	values := d.items(t, b)
	split := pick(d, shapes)
	nodes := make([]value.Node, len(values))
	// grow makes a subtree of the values in a stretch, and returns its root.
	var grow func(from, to, depth int) int
	grow = func(from, to, depth int) int {
		n := to - from
		if n == 0 {
			return value.NoChild
		}
		root := from + n/2
		hasLevelsToSpare := depth+bits.Len(uint(n)) < d.deepest
		if hasLevelsToSpare {
			root = from + split(d, n, depth)
		}
		nodes[root] = value.Node{Value: values[root], Left: grow(from, root, depth+1), Right: grow(root+1, to, depth+1)}
		return root
	}
	root := grow(0, len(values), 0)
	return value.TreeOf(nodes, root)
}

// members returns the items of a collection, without the gaps of a tree.
func members(v value.Value) []value.Value {
	tree, isTree := v.(value.Tree)
	if isTree {
		return tree.Values()
	}
	items, _ := value.Items(v)
	return items
}

// deepestIn counts the levels of the deepest tree in a value.
func deepestIn(v value.Value) (levels int) {
	tree, isTree := v.(value.Tree)
	if !isTree {
		items, _ := value.Items(v)
		for _, item := range items {
			levels = max(levels, deepestIn(item))
		}
		return levels
	}
	nodes := tree.Nodes()
	above := make([]int, len(nodes))
	for i, node := range nodes {
		levels = above[i] + 1
		for _, child := range children(node) {
			above[child] = levels
		}
	}
	return levels
}

func children(node value.Node) []int {
	return slices.DeleteFunc([]int{node.Left, node.Right}, func(child int) bool { return child == value.NoChild })
}

// treeRemovals lists the ways to cut off a subtree, or to lift a part of it into its place. Those that remove most come
// first, and least nodes must stay. A search tree stays one.
func treeRemovals(tree value.Tree, least int) (edits []edit) {
	nodes := tree.Nodes()
	sizes := map[int]int{value.NoChild: 0}
	for i, node := range slices.Backward(nodes) {
		sizes[i] = 1 + sizes[node.Left] + sizes[node.Right]
	}
	type graft struct{ old, with int }
	var grafts []graft
	for i, node := range nodes {
		for _, with := range append(children(node), value.NoChild) {
			grafts = append(grafts, graft{i, with})
		}
		// Without these, a long chain would lose one node at a time.
		if i > 1 && bits.OnesCount(uint(len(nodes)-i)) == 1 && !slices.Contains(children(nodes[0]), i) {
			grafts = append(grafts, graft{0, i})
		}
	}
	removed := func(g graft) int { return sizes[g.old] - sizes[g.with] }
	grafts = slices.DeleteFunc(grafts, func(g graft) bool { return len(nodes)-removed(g) < least })
	slices.SortStableFunc(grafts, func(a, b graft) int { return removed(b) - removed(a) })
	for _, g := range grafts[:min(len(grafts), MostSteps)] {
		edits = append(edits, func() value.Value { return replaceSubtree(nodes, g.old, g.with) })
	}
	return edits
}

// replaceSubtree returns the tree in which one node, or NoChild, has taken the place of another.
func replaceSubtree(nodes []value.Node, old, with int) value.Tree {
	if old == 0 {
		return value.TreeOf(nodes, with)
	}
	nodes = slices.Clone(nodes)
	for i, node := range nodes {
		if node.Left == old {
			nodes[i].Left = with
		}
		if node.Right == old {
			nodes[i].Right = with
		}
	}
	return value.TreeOf(nodes, 0)
}
