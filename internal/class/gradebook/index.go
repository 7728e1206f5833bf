package gradebook

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
)

// memberIndex finds the members of a sheet that a person on a roster may be. It gives their positions in the sheet.
type memberIndex struct {
	sheet               *Sheet
	ids, numbers, names map[string][]int
	// rosterNames counts the people on the roster who have each name.
	rosterNames map[string]int
}

func newMemberIndex(s *Sheet, roster []class.Person) memberIndex {
	x := memberIndex{
		sheet:       s,
		ids:         map[string][]int{},
		numbers:     map[string][]int{},
		names:       map[string][]int{},
		rosterNames: map[string]int{},
	}
	for i, m := range s.members {
		for _, id := range ownIDs(m.Person) {
			x.ids[id] = append(x.ids[id], i)
		}
		x.numbers[m.number] = []int{i}
		name := nameKey(m.Name)
		x.names[name] = append(x.names[name], i)
	}
	for _, p := range roster {
		x.rosterNames[nameKey(p.Name)]++
	}
	return x
}

func (x memberIndex) byID(p class.Person) []int { return lookUpIDs(x.ids, p) }

// byNumber takes a person's ids for the platform's numbers. A number may equal
// another student's id by chance, so the name must agree, if there is one.
func (x memberIndex) byNumber(p class.Person) []int {
	found := lookUpIDs(x.numbers, p)
	if p.Name == p.ID && x.sheet.platform == class.Canvas {
		return found
	}
	return slices.DeleteFunc(found, func(at int) bool { return nameKey(p.Name) != nameKey(x.sheet.members[at].Name) })
}

func (x memberIndex) byName(p class.Person) []int {
	if x.rosterNames[nameKey(p.Name)] > 1 {
		return nil
	}
	return x.names[nameKey(p.Name)]
}

// nameAllows reports whether a person's name is that of a member, or else that of no member.
func (x memberIndex) nameAllows(p class.Person, at int) bool {
	named := x.names[nameKey(p.Name)]
	return named == nil || slices.Contains(named, at)
}

// lookUpIDs returns what an index has under any of a person's ids, without repeats.
func lookUpIDs(index map[string][]int, p class.Person) (found []int) {
	for _, id := range ownIDs(p) {
		found = append(found, index[id]...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// ownIDs returns a person's ids in lower case, less the platform's number.
func ownIDs(p class.Person) (ids []string) {
	for _, id := range append([]string{p.ID}, p.Aliases...) {
		if id != p.Listing.Number {
			ids = append(ids, strings.ToLower(id))
		}
	}
	return ids
}

// nameKey is the same for "Family, Given" and "given family".
func nameKey(name string) string {
	parts := strings.Fields(strings.ReplaceAll(name, ",", " "))
	for i := range parts {
		parts[i] = heading(parts[i])
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}
