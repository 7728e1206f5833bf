package gradebook

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
)

// Join returns one list of a roster's people and the sheet's. Someone in both has the roster's
// name and id, and the aliases of both. Two rows are one person if they share an id or an
// e-mail address, or else a name, and no other row competes.
func (s *Sheet) Join(roster []class.Person) []class.Person {
	ids, names, rosterNames := map[string][]int{}, map[string][]int{}, map[string]int{}
	for i, m := range s.members {
		for _, id := range ownIDs(m.Person) {
			ids[id] = append(ids[id], i)
		}
		names[nameKey(m.Name)] = append(names[nameKey(m.Name)], i)
	}
	numbers := map[string][]int{}
	for i, m := range s.members {
		numbers[m.number] = []int{i}
	}
	people := slices.Clone(roster)
	for i, p := range people {
		rosterNames[nameKey(p.Name)]++
		// A roster that is itself a sheet may have another assignment's numbers.
		people[i].Aliases = slices.DeleteFunc(slices.Clone(p.Aliases), func(id string) bool { return id == p.Listing.Number })
		people[i].Listing = class.Listing{}
	}
	sharing := func(index map[string][]int, p class.Person) (found []int) {
		for _, id := range ownIDs(p) {
			found = append(found, index[id]...)
		}
		slices.Sort(found)
		return slices.Compact(found)
	}
	taken, settled := map[int]bool{}, map[int]bool{}
	for _, find := range []func(class.Person) []int{
		func(p class.Person) []int { return sharing(ids, p) },
		// The platform's number may equal another student's id by chance, so the name must agree, if there is one.
		func(p class.Person) []int {
			return slices.DeleteFunc(sharing(numbers, p), func(m int) bool {
				return nameKey(p.Name) != nameKey(s.members[m].Name) && (p.Name != p.ID || s.platform != class.Canvas)
			})
		},
		func(p class.Person) []int {
			if rosterNames[nameKey(p.Name)] > 1 {
				return nil
			}
			return names[nameKey(p.Name)]
		},
	} {
		claims := map[int][]int{}
		for i, p := range people {
			if settled[i] {
				continue
			}
			found, named := find(p), names[nameKey(p.Name)]
			if settled[i] = len(found) > 0; len(found) == 1 && !taken[found[0]] && (named == nil || slices.Contains(named, found[0])) {
				claims[found[0]] = append(claims[found[0]], i)
			}
		}
		for at, claimants := range claims {
			if p, m := &people[claimants[0]], s.members[at]; len(claimants) == 1 {
				addIDs(p, append([]string{m.ID}, m.Aliases...)...)
				p.Listing, taken[at] = m.Listing, true
			}
		}
	}
	for i, p := range s.People() {
		if !taken[i] {
			p.Listing.OffRoster = true
			people = append(people, p)
		}
	}
	return people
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
