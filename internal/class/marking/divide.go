package marking

import (
	"slices"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/manual"
)

// Divide shares out the work in some columns that still needs a marker, and returns the place of each piece's marker.
// A student's problems go to one marker. Those who have handed in nothing yet are shared out too, for when they do.
func (sheet *Sheet) Divide(columns []int, markers int) map[manual.Key]int {
	type share struct {
		keys    []manual.Key
		waiting int
	}
	var shares []share
	for _, s := range sheet.Ordered(true) {
		var own share
		for _, column := range columns {
			w := sheet.WorkOf(s, column)
			if w.Mark.Marking != manual.Marked {
				own.keys = append(own.keys, w.Key())
			}
			if w.Mark.Marking.NeedsMarker() {
				own.waiting++
			}
		}
		shares = append(shares, own)
	}
	// The largest shares go first, each to the marker who has the least so far.
	slices.SortStableFunc(shares, func(a, b share) int { return b.waiting - a.waiting })
	loads := make([]int, markers)
	divided := map[manual.Key]int{}
	for turn, own := range shares {
		marker := slices.Index(loads, slices.Min(loads))
		if own.waiting == 0 {
			marker = turn % markers
		}
		loads[marker] += own.waiting
		for _, key := range own.keys {
			divided[key] = marker
		}
	}
	return divided
}

// Next returns the first work after a student's that needs a marker and passes a test. It goes round the class once.
// With an alias that nobody has, it starts at the top.
func (sheet *Sheet) Next(alias string, column int, hidesNames bool, test func(Work) bool) (next Work, found bool) {
	students := sheet.Ordered(hidesNames)
	start := 1 + slices.IndexFunc(students, func(s *class.Student) bool { return Alias(s) == alias })
	for i := range students {
		w := sheet.WorkOf(students[(start+i)%len(students)], column)
		if w.Mark.Marking.NeedsMarker() && test(w) && Alias(w.Student) != alias {
			return w, true
		}
	}
	return Work{}, false
}
