package value

import "github.com/google/go-cmp/cmp"

// Edit is how one sequence first departs from the expected one.
type Edit int

// The ways in which an item can be at fault.
const (
	Changed Edit = iota
	Missing
	Extra
)

// editWindow is how many items go-cmp aligns. It takes microseconds an item,
// so it never gets a whole answer.
const editWindow = 32

// FirstEdit aligns two sequences whose first items differ, and tells whether
// that item was changed, left out or added.
func FirstEdit[T any](want, got []T, matches func(want, got T) bool) Edit {
	// go-cmp swaps its arguments to check for symmetry, so each knows its side.
	type side struct {
		Item     T
		IsWanted bool
	}
	window := func(items []T, wanted bool) (sides []side) {
		for _, item := range items[:min(len(items), editWindow)] {
			sides = append(sides, side{item, wanted})
		}
		return sides
	}
	if len(got) == 0 {
		return Missing
	}
	if len(want) == 0 {
		return Extra
	}
	var reporter editReporter
	cmp.Equal(window(want, true), window(got, false), cmp.Reporter(&reporter), cmp.Comparer(func(a, b side) bool {
		if b.IsWanted {
			a, b = b, a
		}
		return matches(a.Item, b.Item)
	}))
	return reporter.edit
}

// editReporter sums up the steps that go-cmp takes before the sequences agree again.
type editReporter struct {
	step   cmp.PathStep
	edit   Edit
	begun  bool
	agreed bool
}

func (r *editReporter) PushStep(step cmp.PathStep) { r.step = step }
func (r *editReporter) PopStep()                   {}

func (r *editReporter) Report(result cmp.Result) {
	index, ok := r.step.(cmp.SliceIndex)
	r.agreed = r.agreed || result.Equal()
	if r.agreed || !ok {
		return
	}
	edit := Changed
	if inWant, inGot := index.SplitKeys(); inGot < 0 {
		edit = Missing
	} else if inWant < 0 {
		edit = Extra
	}
	if r.begun && edit != r.edit {
		edit = Changed
	}
	r.edit, r.begun = edit, true
}
