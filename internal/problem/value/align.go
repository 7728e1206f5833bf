package value

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// unpaired matches up the items of two lists in any order. It returns the index
// of a wanted item that is left without a partner, or else of one that was got.
//
// Sorting is not enough: floats within the tolerance of each other sort either
// way, and carry the rest of their items along. So this is a bipartite matching,
// in which sorting only narrows down who may be whose partner.
func (c comparison) unpaired(want, got List) (edit Edit, index int, found bool) {
	clusters := clusterFloats(List{want, got}, c.Tolerance)
	m := matching{
		comparison: c,
		want:       clusters.sort(want),
		got:        clusters.sort(got),
		owners:     make([]int, len(got)),
		taken:      skips{},
	}
	for i, w := range m.want {
		if !m.place(i, skips{}) {
			return Missing, w.index, true
		}
	}
	if j := m.taken.next(0); j < len(got) {
		return Extra, m.got[j].index, true
	}
	return Changed, 0, false
}

type matching struct {
	comparison
	want, got []member
	owners    []int // for each got item that is taken, the wanted one that has it
	taken     skips
}

// place finds wanted item i a partner, and moves others on if it must.
func (m *matching) place(i int, tried skips) bool {
	w := m.want[i]
	low, high := w, w
	if IsFinite(w.lead) {
		reach := 2 * m.Tolerance * max(1, math.Abs(w.lead))
		low.lead, high.lead = w.lead-reach, w.lead+reach
	}
	from := sort.Search(len(m.got), func(j int) bool { return m.got[j].compare(low) >= 0 })
	to := sort.Search(len(m.got), func(j int) bool { return m.got[j].compare(high) > 0 })
	for j := m.taken.next(from); j < to; j = m.taken.next(j + 1) {
		if m.matches(w.item, m.got[j].item) {
			m.taken.remove(j)
			m.owners[j] = i
			return true
		}
	}
	for j := tried.next(from); j < to; j = tried.next(j + 1) {
		if m.matches(w.item, m.got[j].item) {
			tried.remove(j)
			if m.place(m.owners[j], tried) {
				m.owners[j] = i
				return true
			}
		}
	}
	return false
}

// skips is a set of indexes to pass over, which keeps many equal items from taking quadratic time.
type skips map[int]int

func (s skips) remove(i int) { s[i] = i + 1 }

// next returns the first index from i on that is not removed.
func (s skips) next(i int) int {
	end := i
	for s[end] != 0 {
		end = s[end]
	}
	for i != end {
		i, s[i] = s[i], end
	}
	return end
}

// member is an item of a list. Two can match only if their keys are equal and their leads are close.
type member struct {
	item  Value
	index int
	key   Value   // the item, with the number of its cluster for each float
	lead  float64 // its first float
}

func (a member) compare(b member) int {
	return cmp.Or(Order(a.key, b.key), cmp.Compare(a.lead, b.lead))
}

// clusters has the least float of each run in which no gap is too wide for a match.
type clusters []float64

func clusterFloats(v Value, tolerance float64) (starts clusters) {
	var floats []float64
	Find(v, func(v Value) bool {
		if f, ok := v.(float64); ok {
			floats = append(floats, f)
		}
		return false
	})
	slices.Sort(floats)
	for i, f := range floats {
		if i == 0 || !Close(floats[i-1], f, 2*tolerance) && !Close(f, floats[i-1], 2*tolerance) {
			starts = append(starts, f)
		}
	}
	return starts
}

func (c clusters) key(v Value) Value {
	if f, ok := v.(float64); ok {
		return int64(sort.Search(len(c), func(i int) bool { return cmp.Less(f, c[i]) }))
	}
	items, isCollection := Items(v)
	if !isCollection {
		return v
	}
	keys := make(List, len(items))
	for i, item := range items {
		keys[i] = c.key(item)
	}
	return keys
}

func (c clusters) sort(items List) []member {
	members := make([]member, len(items))
	for i, item := range items {
		first, _ := Find(item, func(v Value) bool { return KindOf(v) == KindFloat })
		lead, _ := first.(float64)
		members[i] = member{item, i, c.key(item), lead}
	}
	slices.SortFunc(members, member.compare)
	return members
}
