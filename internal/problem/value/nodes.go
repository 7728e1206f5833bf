package value

import (
	"fmt"
	"slices"
	"strings"
)

// Linked is the values of a linked list, from its head on.
type Linked []Value

// Tree is a binary tree, level by level. Each node is followed, in its turn, by a place for each of its two children,
// and nil stands for a child that is not there. The last item is never nil.
type Tree []Value

// NoChild is a Node's Left or Right where it has no such child.
const NoChild = -1

// Node is one node of a tree. Left and Right are the indexes of its children among all the nodes.
type Node struct {
	Value       Value
	Left, Right int
}

// Nodes returns the nodes level by level, so the root is the first.
func (t Tree) Nodes() []Node {
	var nodes []Node
	for place, item := range t {
		if item == nil {
			continue
		}
		nodes = append(nodes, Node{Value: item, Left: NoChild, Right: NoChild})
		if place == 0 {
			continue
		}
		parent := &nodes[(place-1)/2]
		if place%2 == 1 {
			parent.Left = len(nodes) - 1
		} else {
			parent.Right = len(nodes) - 1
		}
	}
	return nodes
}

// TreeOf returns the tree that hangs from one of some nodes, which may be in any order. NoChild gives the empty tree.
func TreeOf(nodes []Node, root int) Tree {
	tree := Tree{}
	queue := []int{root}
	for next := 0; next < len(queue); next++ {
		if queue[next] == NoChild {
			tree = append(tree, nil)
			continue
		}
		node := nodes[queue[next]]
		tree = append(tree, node.Value)
		queue = append(queue, node.Left, node.Right)
	}
	return tree.trimmed()
}

// InOrder returns the indexes of the nodes from left to right. It does not recurse, since a tree may be very deep.
func InOrder(nodes []Node) []int {
	if len(nodes) == 0 {
		return nil
	}
	var order, waiting []int
	current := 0
	for current != NoChild || len(waiting) > 0 {
		for current != NoChild {
			waiting = append(waiting, current)
			current = nodes[current].Left
		}
		last := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		order = append(order, last)
		current = nodes[last].Right
	}
	return order
}

// Values returns the values of the nodes from left to right.
func (t Tree) Values() []Value {
	nodes := t.Nodes()
	values := make([]Value, 0, len(nodes))
	for _, i := range InOrder(nodes) {
		values = append(values, nodes[i].Value)
	}
	return values
}

// trimmed leaves out the gaps after the last node.
func (t Tree) trimmed() Tree {
	for len(t) > 0 && t[len(t)-1] == nil {
		t = t[:len(t)-1]
	}
	return t
}

// orphan returns the first place that has a node although no node is left to be its parent, or -1.
func (t Tree) orphan() int {
	nodes := 0
	for place, item := range t {
		if item == nil {
			continue
		}
		if place > 2*nodes {
			return place
		}
		nodes++
	}
	return -1
}

// longestRoute is how many turns are spelt out in the name of a place.
const longestRoute = 8

// route names a place by the way to it, as in "root.left.right". Only the items before the place matter.
// The tree must have no orphan, which could count as its own parent.
func (t Tree) route(place int) string {
	var nodePlaces []int
	for i, item := range t[:min(place, len(t))] {
		if item != nil {
			nodePlaces = append(nodePlaces, i)
		}
	}
	var turns []string
	for place > 0 {
		parent := (place - 1) / 2
		if parent >= len(nodePlaces) {
			return "a node"
		}
		if place%2 == 1 {
			turns = append(turns, ".left")
		} else {
			turns = append(turns, ".right")
		}
		place = nodePlaces[parent]
	}
	slices.Reverse(turns)
	if len(turns) <= longestRoute {
		return "root" + strings.Join(turns, "")
	}
	first := strings.Join(turns[:longestRoute/2], "")
	last := strings.Join(turns[len(turns)-longestRoute/2:], "")
	return fmt.Sprintf("root%s…%s (%d levels down)", first, last, len(turns))
}

// explainTree says where two trees first differ. Up to there they are the same, so the place is the same in both.
func (c comparison) explainTree(want, got Tree) (fault string, advice remark) {
	itemAt := func(t Tree, place int) Value {
		if place < len(t) {
			return t[place]
		}
		return nil
	}
	place := 0
	for c.matches(itemAt(want, place), itemAt(got, place)) {
		place++
	}
	wanted := itemAt(want, place)
	found := itemAt(got, place)
	route := want.route(place)
	switch {
	case len(got) == 0:
		return "is an empty tree; it should have " + c.brief(wanted) + " at its root.", remark{}
	case found == nil:
		return fmt.Sprintf("has no node at %s; it should have %s there.", route, c.brief(wanted)), remark{}
	case wanted == nil:
		return fmt.Sprintf("has %s at %s; it should have no node there.", c.brief(found), route), remark{}
	}
	fault = fmt.Sprintf("has %s at %s; it should have %s there.", c.brief(found), route, c.brief(wanted))
	return fault, c.remarkOn(wanted, found)
}
