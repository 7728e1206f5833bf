package value

import (
	"strings"
	"unicode/utf8"
)

// A tree is drawn only if it fits on a screen.
const (
	mostDrawnNodes  = 31
	mostDrawnLevels = 7
	widestDrawing   = 68
	widestLabel     = 12
)

// Draw draws a small tree, with each node in columns of its own. It returns "" for any other value.
//
//	┌─2───┐
//	1   ┌─4
//	    3
func (s Style) Draw(v Value) string {
	tree, isTree := v.(Tree)
	if !isTree || len(tree) == 0 || len(tree) > 2*mostDrawnNodes+1 {
		return ""
	}
	nodes := tree.Nodes()
	labels := make([]string, len(nodes))
	starts := make([]int, len(nodes))
	width := 0
	for _, i := range InOrder(nodes) {
		labels[i] = s.Format(Type{}, nodes[i].Value, widestLabel)
		starts[i] = width
		width += utf8.RuneCountInString(labels[i]) + 1
	}
	levels := levelsOf(nodes)
	height := levels[len(nodes)-1] + 1
	if len(nodes) > mostDrawnNodes || width > widestDrawing || height > mostDrawnLevels {
		return ""
	}

	rows := make([][]rune, height)
	for level := range rows {
		rows[level] = []rune(strings.Repeat(" ", width))
	}
	middle := func(i int) int { return starts[i] + (utf8.RuneCountInString(labels[i])-1)/2 }
	for i, node := range nodes {
		row := rows[levels[i]]
		if node.Left != NoChild {
			drawBranch(row, middle(node.Left), starts[i], '┌')
		}
		if node.Right != NoChild {
			drawBranch(row, middle(node.Right), starts[i], '┐')
		}
		copy(row[starts[i]:], []rune(labels[i]))
	}
	lines := make([]string, height)
	for level, row := range rows {
		lines[level] = strings.TrimRight(string(row), " ")
	}
	return strings.Join(lines, "\n")
}

// HasDrawing reports whether a text has a drawn tree, whose lines must then not be wrapped.
func HasDrawing(s string) bool { return strings.ContainsAny(s, "┌┐") }

// levelsOf returns how far each node is below the root.
func levelsOf(nodes []Node) []int {
	levels := make([]int, len(nodes))
	for i, node := range nodes {
		for _, child := range []int{node.Left, node.Right} {
			if child != NoChild {
				levels[child] = levels[i] + 1
			}
		}
	}
	return levels
}

// drawBranch draws a line from a node's column to a corner above its child.
func drawBranch(row []rune, child, parent int, corner rune) {
	for column := min(child, parent); column <= max(child, parent); column++ {
		row[column] = '─'
	}
	row[child] = corner
}
