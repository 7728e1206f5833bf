package highlight

import (
	"regexp"
	"sync"
)

// drawnNode matches a node as value.Style.Draw draws it: its left branch, its label and its right branch.
// Two nodes of one row are at least three spaces apart.
var drawnNode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(┌─*)?([^\s─┌┐]+(?: {1,2}[^\s─┌┐]+)*)(─*┐)?`)
})

// markTrees marks each node that the other drawing does not have at that place in the tree. Comparing words would not
// do, since one longer label moves every branch. It reports false unless both are trees, and one has branches.
func markTrees(a, b []Text) bool {
	aLabels, bLabels := readTree(a), readTree(b)
	if aLabels == nil || bLabels == nil || len(aLabels) == 1 && len(bLabels) == 1 {
		return false
	}
	markMissing(aLabels, bLabels)
	markMissing(bLabels, aLabels)
	return true
}

func markMissing(labels, others map[string]Text) {
	for route, label := range labels {
		if !isSame(label, others[route]) {
			label.mark()
		}
	}
}

// readTree returns each label by its route from the root, such as "LR". It returns nil if the rows are no tree.
func readTree(rows []Text) map[string]Text {
	labels := map[string]Text{}
	// Nodes come in the order of the branches that lead to them.
	awaited := []string{""}
	for _, row := range rows {
		for _, places := range drawnNode().FindAllStringSubmatchIndex(row.text, -1) {
			if len(awaited) == 0 {
				return nil
			}
			route := awaited[0]
			awaited = awaited[1:]
			left, labelStart, labelEnd, right := places[2], places[4], places[5], places[6]
			labels[route] = row.slice(labelStart, labelEnd)
			if left >= 0 {
				awaited = append(awaited, route+"L")
			}
			if right >= 0 {
				awaited = append(awaited, route+"R")
			}
		}
	}
	if len(awaited) > 0 {
		return nil
	}
	return labels
}
