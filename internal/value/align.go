package value

import "slices"

// largestMatching bounds the search that pairs up inexact items, which is cubic at worst.
const largestMatching = 1000

// align puts the items of two lists in the order in which they should be compared.
func (c comparison) align(want, got Value) (sortedWant, sortedGot Value) {
	w, wantList := want.(List)
	g, gotList := got.(List)
	if !wantList || !gotList {
		return want, got
	}
	w, g = slices.SortedFunc(slices.Values(w), order), slices.SortedFunc(slices.Values(g), order)
	if len(w) != len(g) || c.matches(w, g) {
		return w, g
	}
	if _, inexact := Find(w, func(v Value) bool { return KindOf(v) == KindFloat }); !inexact {
		return w, g
	}
	// Floats that are within the tolerance of each other can sort either way,
	// and carry the rest of their items along.
	paired := slices.Clone(g)
	for start := 0; start < len(w); start += c.commonPrefix(w[start:], paired[start:]) {
		from, to := max(0, start-largestMatching/2), min(len(w), start+largestMatching)
		if !c.pair(w[from:to], paired[from:to], start-from) {
			return w, g
		}
	}
	return w, paired
}

// pair reorders got along an augmenting path, so that item i matches as well
// as all before it.
func (c comparison) pair(want, got List, i int) bool {
	tried := make([]bool, len(got))
	var place func(k int) bool
	place = func(k int) bool {
		for j := len(got) - 1; j >= 0; j-- {
			if tried[j] || !c.matches(want[k], got[j]) {
				continue
			}
			tried[j] = true
			if j >= i {
				got[i], got[j] = got[j], got[i]
				got[k], got[i] = got[i], got[k]
				return true
			}
			// The items that j gives up and takes both pass through slot i.
			if place(j) {
				got[k], got[i] = got[i], got[k]
				return true
			}
		}
		return false
	}
	return place(i)
}
