package generate

import (
	"math"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

// maxCandidates bounds the further numbers that are tried for one argument.
const maxCandidates = 100

// LatePasses returns the kinds of step that seldom work, and so are for when Passes has none left.
func LatePasses() []Pass { return []Pass{countedRemovals, passOf(merges), passOf(likelyDecreases)} }

// jumpsToLeast takes a number straight to its least values. While it is large, it may block every removal.
func jumpsToLeast(_ value.Type, b bounds.Bounds, v value.Value) (edits []edit) {
	if n, isInt := v.(int64); isInt && b.Choices == nil {
		lower := towards(intRange(b).Clamp(0), n)
		for _, m := range lower[:min(len(lower), 3)] {
			edits = append(edits, constant(m))
		}
	}
	return edits
}

// countedRemovals takes items out of one argument, and lowers a number by as many.
func countedRemovals(call *problem.Call) (steps []func() *problem.Call) {
	f := call.Function
	used := formOf(call)
	args := call.Arguments()
	for j, arg := range args {
		count, isInt := arg.(int64)
		if !isInt || count <= 0 || !used.passes(j) {
			continue
		}
		for i, param := range f.Params {
			if !used.passes(i) {
				continue
			}
			edits := removals(param.Type, param.Bounds, args[i])
			edits = append(edits, merges(param.Type, param.Bounds, args[i])...)
			for _, e := range edits {
				steps = append(steps, func() *problem.Call {
					rest := e()
					if removed := int64(length(args[i]) - length(rest)); removed <= count {
						return repaired(f, used, with(with(args, i, rest), j, count-removed), i, j)
					}
					return nil
				})
			}
		}
	}
	return steps
}

func length(v value.Value) int {
	if s, isString := v.(string); isString {
		return len([]rune(s))
	}
	return len(members(v))
}

// merges removes a number and adds it to the next, so that the sum stays. What does not fit there goes to those after.
func merges(t value.Type, b bounds.Bounds, v value.Value) (edits []edit) {
	items, ok := value.Items(v)
	if !ok || len(items) <= max(1, lengthRange(b).Low) {
		return nil
	}
	if !isRow(t, v) || t.Item(0).Kind != value.KindInt {
		return nil
	}
	room := intRange(b.Item(t, 0))
	for i, item := range items {
		if item == int64(0) {
			continue
		}
		edits = append(edits, func() value.Value {
			rest := without(items, i, i+1)
			left := item.(int64)
			for k := 0; k < len(rest) && left != 0; k++ {
				at := (i + k) % len(rest)
				old := rest[at].(int64)
				if sum := old + left; (sum > old) == (left > 0) { // it has not wrapped around
					rest[at] = room.Clamp(sum)
					left = sum - room.Clamp(sum)
				}
			}
			return value.Like(v, rest)
		})
	}
	return edits
}

// likelyDecreases lists smaller numbers that halving passes over, for a failure that only a few numbers have.
func likelyDecreases(_ value.Type, b bounds.Bounds, v value.Value) (edits []edit) {
	n, isInt := v.(int64)
	if !isInt || b.Choices != nil || n == math.MinInt64 {
		return nil
	}
	sign := int64(1)
	if n < 0 {
		sign = -1
	}
	for _, m := range likelyNumbers(max(0, sign*intRange(b).Clamp(0)), sign*n) {
		edits = append(edits, constant(sign*m))
	}
	return edits
}

// likelyNumbers lists, from least and below n, all the numbers if they are few.
// Otherwise it has the first ones, round ones, powers of two and the divisors of n.
func likelyNumbers(least, n int64) (numbers []int64) {
	first := n - least
	if first > maxCandidates {
		first = 16
	}
	for i := range first {
		numbers = append(numbers, least+i)
	}
	for unit := int64(10); unit < n && unit <= 1e17; unit *= 10 {
		for i := range int64(9) {
			numbers = append(numbers, (least/unit+1+i)*unit)
		}
	}
	for two := int64(2); 0 < two && two < n; two *= 2 {
		numbers = append(numbers, two)
	}
	for divisor := int64(2); divisor <= min(n, 1000); divisor++ {
		if n%divisor == 0 {
			numbers = append(numbers, divisor, n/divisor)
		}
	}
	numbers = slices.DeleteFunc(numbers, func(m int64) bool { return m < least || m >= n })
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	return numbers[:min(len(numbers), maxCandidates)]
}
