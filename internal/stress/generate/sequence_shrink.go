package generate

import (
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// longestPaired is the longest sequence of which every pair of steps is tried, since the pairs are many.
const longestPaired = 24

// SequencePass lists one kind of edit of a sequence whose last step fails. Each result is yet to go through Tidy.
type SequencePass func(Sequence) []func() Sequence

// SequencePasses returns every kind of edit, the boldest first.
func SequencePasses() []SequencePass {
	passes := []SequencePass{
		dropObjects, dropMethods, dropBlocks, mergeObjects, lowerAll, lowerConstructors, lowerEqualValues,
	}
	for _, pass := range slices.Concat(Passes(), LatePasses()) {
		passes = append(passes, inEachStep(pass))
	}
	return append(passes, dropPairs)
}

// DropSteps lists the sequence without each one of its steps.
func DropSteps(s Sequence) (edits []func() Sequence) {
	for i := range s {
		edits = append(edits, func() Sequence { return without(s, i, i+1) })
	}
	return edits
}

func (s Sequence) filter(keep func(*problem.Call) bool) Sequence {
	return slices.DeleteFunc(slices.Clone(s), func(call *problem.Call) bool { return !keep(call) })
}

// dropObjects first keeps only the objects that have to do with the last step, and then leaves out each one in turn.
func dropObjects(s Sequence) (edits []func() Sequence) {
	edits = append(edits, func() Sequence {
		related := map[value.Ref]bool{}
		isRelated := func(call *problem.Call) bool {
			return related[call.Makes] || slices.ContainsFunc(call.Uses(), func(o value.Ref) bool { return related[o] })
		}
		last := s[len(s)-1]
		for _, call := range slices.Backward(s) {
			if call == last || isRelated(call) {
				for _, object := range call.Uses() {
					related[object] = true
				}
			}
		}
		return s.filter(func(call *problem.Call) bool { return call == last || isRelated(call) })
	})
	for i, call := range s {
		if call.Makes != "" {
			edits = append(edits, func() Sequence { return without(s, i, i+1) })
		}
	}
	return edits
}

// dropMethods leaves out all the calls of one function, but for the last step.
func dropMethods(s Sequence) (edits []func() Sequence) {
	seen := map[*problem.Function]bool{}
	last := s[len(s)-1]
	for _, first := range s {
		f := first.Function
		if !seen[f] && !f.IsConstructor() {
			seen[f] = true
			edits = append(edits, func() Sequence {
				return s.filter(func(call *problem.Call) bool { return call.Function != f || call == last })
			})
		}
	}
	return edits
}

// dropBlocks leaves out stretches of the steps before the last: long ones first, and then single steps.
func dropBlocks(s Sequence) (edits []func() Sequence) {
	for from, to := range cuts(len(s)-1, 0) {
		edits = append(edits, func() Sequence {
			// A step that makes an object stays, or every later use of that would go too.
			makers := s[from:to].filter(func(call *problem.Call) bool { return call.Makes != "" })
			return slices.Concat(s[:from], makers, s[to:])
		})
	}
	return edits
}

// dropPairs leaves out two steps that may undo one another, such as a push and a pop.
func dropPairs(s Sequence) (edits []func() Sequence) {
	if len(s) > longestPaired {
		return nil
	}
	for second := range len(s) - 1 {
		for first := range second {
			edits = append(edits, func() Sequence { return without(without(s, second, second+1), first, first+1) })
		}
	}
	return edits
}

// mergeObjects lets an earlier object of the same class stand in for a later one.
func mergeObjects(s Sequence) (edits []func() Sequence) {
	for i, later := range s {
		for _, earlier := range s[:i] {
			sameClass := later.Function.Returns.Name == earlier.Function.Returns.Name
			if later.Makes == "" || earlier.Makes == "" || !sameClass || len(edits) >= MostSteps {
				continue
			}
			rename := func(object value.Ref) value.Ref {
				if object == later.Makes {
					return earlier.Makes
				}
				return object
			}
			edits = append(edits, func() (merged Sequence) {
				for _, call := range without(s, i, i+1) {
					merged = append(merged, call.WithObjects(rename))
				}
				return merged
			})
		}
	}
	return edits
}

// inEachStep shrinks the arguments of one step at a time.
func inEachStep(pass Pass) SequencePass {
	return func(s Sequence) (edits []func() Sequence) {
		for i, call := range s {
			if len(edits) >= MostSteps {
				break
			}
			for _, smaller := range pass(call) {
				edits = append(edits, func() Sequence { return s.withArguments(i, smaller()) })
			}
		}
		return edits
	}
}

// withArguments gives a step the arguments of another call. It returns nil if there is no such call.
func (s Sequence) withArguments(i int, call *problem.Call) Sequence {
	if call == nil {
		return nil
	}
	s = slices.Clone(s)
	s[i] = withObjectsOf(s[i], call)
	return s
}

// withObjectsOf makes a new call take the place of a step: it is called on the same object, and makes the same one.
func withObjectsOf(step, call *problem.Call) *problem.Call {
	call.Object = step.Object
	call.Makes = step.Makes
	return call
}

// lowerConstructors takes one from a number that a constructor gets, together with a step or an item, or two steps.
// A container with less room takes fewer calls to fill, and neither edit would keep the failure without the other.
func lowerConstructors(s Sequence) (edits []func() Sequence) {
	if len(s) > longestPaired {
		return nil
	}
	for i, call := range s {
		used := formOf(call)
		args := call.Arguments()
		for j, arg := range args {
			n, isInt := arg.(int64)
			if !call.Function.IsConstructor() || !used.passes(j) || !isInt || n <= 0 {
				continue
			}
			lowered := repaired(call.Function, used, with(args, j, n-1), j)
			if lowered == nil {
				continue
			}
			tighter := s.withArguments(i, lowered)
			edits = slices.Concat(edits, DropSteps(tighter), inEachStep(passOf(removals))(tighter), dropPairs(tighter))
		}
	}
	return edits
}
