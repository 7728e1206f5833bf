package usage

import (
	"slices"

	"github.com/judge/judge/internal/problem"
)

// call is a line at which one of the student's functions calls another, which has the name given.
type call struct {
	from, to   place
	name       string
	line       int
	isDoubtful bool
}

// findRecursion returns a use for each call that leads back to the function that makes it.
func findRecursion(calls []call) (uses []use) {
	possible := groupByCycle(calls)
	certain := groupByCycle(slices.DeleteFunc(slices.Clone(calls), func(c call) bool { return c.isDoubtful }))
	for _, c := range calls {
		if possible[c.from] != possible[c.to] {
			continue
		}
		detail := c.name + " calls itself"
		if c.from != c.to {
			detail = "the call of " + c.name + " leads back here"
		}
		uses = append(uses, use{
			file: c.from.file, line: c.line, construct: problem.ConstructRecursion, detail: detail,
			isDoubtful: c.isDoubtful || certain[c.from] != certain[c.to],
		})
	}
	return uses
}

// groupByCycle gives two functions the same value just where each can reach the other. It is Kosaraju's algorithm for
// strongly connected components.
func groupByCycle(calls []call) map[place]place {
	callees, callers := map[place][]place{}, map[place][]place{}
	for _, c := range calls {
		callees[c.from] = append(callees[c.from], c.to)
		callers[c.to] = append(callers[c.to], c.from)
	}

	var finished []place
	visited := map[place]bool{}
	var visit func(function place)
	visit = func(function place) {
		if visited[function] {
			return
		}
		visited[function] = true
		for _, callee := range callees[function] {
			visit(callee)
		}
		finished = append(finished, function)
	}
	for _, c := range calls {
		visit(c.from)
	}

	groups := map[place]place{}
	var assign func(function, group place)
	assign = func(function, group place) {
		if _, isAssigned := groups[function]; isAssigned {
			return
		}
		groups[function] = group
		for _, caller := range callers[function] {
			assign(caller, group)
		}
	}
	for _, function := range slices.Backward(finished) {
		assign(function, function)
	}
	return groups
}
