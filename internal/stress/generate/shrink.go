package generate

import (
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// maxRepairEdits bounds the search for a second edit, where the first breaks a condition.
const maxRepairEdits = 200

// Pass lists one kind of step from a call to smaller ones. A step gives nil if it would leave the bounds.
type Pass func(*problem.Call) []func() *problem.Call

// Passes returns every kind of step, the boldest first. Between them they have
// each single removal, and each decrease by one.
func Passes() []Pass {
	return []Pass{
		passOf(jumpsToLeast),
		pairedRemovals,
		passOf(removals),
		passOf(bulkEdits),
		passOf(deepRemovals),
		pairedDecreases,
		passOf(decreases),
	}
}

func passOf(edits editor) Pass {
	return func(call *problem.Call) (steps []func() *problem.Call) {
		f := call.Function
		used := formOf(call)
		args := call.Arguments()
		for i, param := range f.Params {
			if !used.passes(i) {
				continue
			}
			for _, e := range edits(param.Type, param.Bounds, args[i]) {
				steps = append(steps, func() *problem.Call { return repaired(f, used, with(args, i, e()), i) })
			}
		}
		return steps
	}
}

// pairedRemovals takes the same items out of lists that are equally long, and so may belong together.
func pairedRemovals(call *problem.Call) (steps []func() *problem.Call) {
	f := call.Function
	used := formOf(call)
	args := call.Arguments()
	byLength := map[int][]int{}
	var lengths []int
	for i, param := range f.Params {
		if !isRow(param.Type, args[i]) || !used.passes(i) {
			continue
		}
		n := length(args[i])
		byLength[n] = append(byLength[n], i)
		if len(byLength[n]) == 2 {
			lengths = append(lengths, n)
		}
	}
	for _, n := range lengths {
		for from, to := range cuts(n, 0) {
			steps = append(steps, func() *problem.Call {
				cut := slices.Clone(args)
				for _, i := range byLength[n] {
					items, _ := value.Items(args[i])
					cut[i] = value.Like(args[i], without(items, from, to))
				}
				return repaired(f, used, cut, byLength[n]...)
			})
		}
	}
	return steps
}

// pairedDecreases lowers two numbers by the same amount, as when a failure needs them to be equal.
func pairedDecreases(call *problem.Call) (steps []func() *problem.Call) {
	f := call.Function
	used := formOf(call)
	args := call.Arguments()
	for i, first := range args {
		for j, second := range args[:i] {
			a, isNumber := first.(int64)
			b, alsoNumber := second.(int64)
			if !isNumber || !alsoNumber || !used.passes(i) || !used.passes(j) || a <= 0 || b <= 0 {
				continue
			}
			for _, lower := range towards(0, min(a, b)) {
				by := min(a, b) - lower
				steps = append(steps, func() *problem.Call {
					return repaired(f, used, with(with(args, i, a-by), j, b-by), i, j)
				})
			}
		}
	}
	return steps
}

// Items counts the values in a call, at any depth.
func Items(call *problem.Call) (count int) {
	value.Find(value.List(call.Arguments()), func(value.Value) bool {
		count++
		return false
	})
	return count
}

// repaired returns the call if it is within the bounds. If it is not, as when a list no longer
// has the length that a number gives, it tries the least edit of another argument that mends that.
func repaired(f *problem.Function, used form, args []value.Value, edited ...int) *problem.Call {
	culprits, broken := violators(f, args)
	if !broken {
		return used.call(f, args)
	}
	for _, i := range culprits {
		if slices.Contains(edited, i) || !used.passes(i) {
			continue
		}
		param := f.Params[i]
		edits := removals(param.Type, param.Bounds, args[i])
		edits = append(edits, decreases(param.Type, param.Bounds, args[i])...)
		edits = edits[:min(len(edits), maxRepairEdits)]
		if _, isNumber := args[i].(int64); isNumber {
			slices.Reverse(edits)
		}
		for _, e := range edits {
			changed := with(args, i, e())
			if _, broken := violators(f, changed); !broken {
				return used.call(f, changed)
			}
		}
	}
	return nil
}
