package generate

import (
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// longestPaired is the longest sequence of which every pair of steps is tried, since the pairs are many.
const longestPaired = 24

// largeBlockParts is into how many parts a sequence is divided, of which any stretch is a large block.
const largeBlockParts = 8

// SequencePass lists one kind of edit of a sequence whose last step fails. Each result is yet to go through Tidy.
type SequencePass func(Sequence) []func() Sequence

// SequencePasses returns every kind of edit, the boldest first.
func SequencePasses() []SequencePass {
	passes := []SequencePass{
		dropMany, lowerSizes, dropBlocks, mergeObjects, joinSteps, lowerAll, lowerConstructors, lowerEqualValues,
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

// withoutUnused leaves out the steps that only make an object which nothing uses.
func (s Sequence) withoutUnused() (kept Sequence) {
	used := map[value.Ref]bool{}
	for i, call := range slices.Backward(s) {
		if call.Makes != "" && !used[call.Makes] && i < len(s)-1 {
			continue
		}
		for _, object := range call.Uses() {
			used[object] = true
		}
		kept = append(kept, call)
	}
	slices.Reverse(kept)
	return kept
}

func usesAny(call *problem.Call, objects map[value.Ref]bool) bool {
	return slices.ContainsFunc(call.Uses(), func(object value.Ref) bool { return objects[object] })
}

// withoutObject leaves out an object with all its uses, and so on for the objects that those make.
func (s Sequence) withoutObject(object value.Ref) Sequence {
	gone := map[value.Ref]bool{}
	return s.filter(func(call *problem.Call) bool {
		goes := call.Makes == object || usesAny(call, gone)
		if goes {
			gone[call.Makes] = true
		}
		return !goes
	})
}

// relatedToLast keeps the steps on the objects that can have had a bearing on the last step.
func (s Sequence) relatedToLast() (kept Sequence) {
	related := map[value.Ref]bool{}
	for i, call := range slices.Backward(s) {
		if i == len(s)-1 || related[call.Makes] || usesAny(call, related) {
			for _, object := range call.Uses() {
				related[object] = true
			}
			kept = append(kept, call)
		}
	}
	slices.Reverse(kept)
	return kept
}

// withoutBlock leaves out a stretch of steps. One that makes an object stays, or every later use of that would go too.
func (s Sequence) withoutBlock(from, to int) Sequence {
	makers := s[from:to].filter(func(call *problem.Call) bool { return call.Makes != "" })
	return slices.Concat(s[:from], makers, s[to:])
}

// dropMany leaves out objects, all the calls of a function, or a large block. The shortest results come first.
func dropMany(s Sequence) (edits []func() Sequence) {
	last := len(s) - 1
	results := []Sequence{s.relatedToLast()}
	seen := map[*problem.Function]bool{}
	for _, call := range s[:last] {
		f := call.Function
		if call.Makes != "" {
			results = append(results, s.withoutObject(call.Makes))
		} else if !seen[f] {
			seen[f] = true
			stays := func(other *problem.Call) bool { return other.Function != f || other == s[last] }
			results = append(results, s.filter(stays))
		}
	}
	for from := range largeBlockParts {
		for to := from + 1; to <= largeBlockParts; to++ {
			rest := s.withoutBlock(from*last/largeBlockParts, to*last/largeBlockParts)
			results = append(results, rest.withoutUnused())
		}
	}
	slices.SortStableFunc(results, func(a, b Sequence) int { return len(a) - len(b) })
	for _, result := range results {
		edits = append(edits, func() Sequence { return result })
	}
	return edits
}

// dropBlocks leaves out stretches of the steps before the last: long ones first, and then single steps.
func dropBlocks(s Sequence) (edits []func() Sequence) {
	for from, to := range cuts(len(s)-1, 0) {
		edits = append(edits, func() Sequence { return s.withoutBlock(from, to) })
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

// joinSteps moves the items of a list to the next call of the same method, and drops the step that had them.
func joinSteps(s Sequence) (edits []func() Sequence) {
	for i, first := range s {
		f := first.Function
		isAlike := func(call *problem.Call) bool { return call.Function == f && call.Object == first.Object }
		next := i + 1 + slices.IndexFunc(s[i+1:], isAlike)
		if next == i || first.Makes != "" {
			continue
		}
		used := formOf(s[next])
		for j, param := range f.Params {
			args := s[next].Arguments()
			if !used.passes(j) || !isRow(param.Type, args[j]) {
				continue
			}
			edits = append(edits, func() Sequence {
				joined := value.Like(args[j], slices.Concat(members(first.Arguments()[j]), members(args[j])))
				return without(s.withArguments(next, used.call(f, with(args, j, joined))), i, i+1)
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

// lowerSizes lowers the large numbers that constructors get. That comes early, since large objects slow every run.
func lowerSizes(s Sequence) (edits []func() Sequence) {
	for i, call := range s {
		if !makesLargeObject(call) {
			continue
		}
		for _, smaller := range passOf(decreases)(call) {
			edits = append(edits, func() Sequence { return s.withArguments(i, smaller()) })
		}
	}
	return edits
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
