package gradebook

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
)

// place returns the students who match each member, and a warning for each student who has no one place.
func (s *Sheet) place(students []*class.Student) (placed [][]*class.Student, warnings []string) {
	x := s.index()
	placed = make([][]*class.Student, len(s.members))
	for _, student := range students {
		switch found := x.find(student, s.platform); {
		case len(found) == 1:
			placed[found[0]] = append(placed[found[0]], student)
		case len(found) > 1:
			warnings = append(warnings, label(student.Person)+" matches several rows of the gradebook; enter the mark by hand")
		case student.Origin.IsGroup:
			warnings = append(warnings, label(student.Person)+" is a group; enter its members' marks by hand")
		default:
			warnings = append(warnings, label(student.Person)+" is not in the gradebook")
		}
	}
	return placed, warnings
}

// index keeps the platform's numbers apart, since one may equal another student's id.
type index struct{ numbers, ids map[string][]int }

func (s *Sheet) index() index {
	x := index{map[string][]int{}, map[string][]int{}}
	for i, m := range s.members {
		x.numbers[m.number] = []int{i}
		for _, id := range append([]string{m.ID}, m.Aliases...) {
			if key := strings.ToLower(id); id != m.number {
				x.ids[key] = append(x.ids[key], i)
			}
		}
	}
	return x
}

// find returns the members that a student may be.
func (x index) find(student *class.Student, platform class.Platform) []int {
	origin := student.Origin
	if found := x.numbers[origin.Number]; found != nil && origin.Platform == platform && !origin.IsGroup {
		return found
	}
	var candidates []int
	for _, id := range append([]string{student.ID}, student.Aliases...) {
		if id == origin.Number {
			continue // a group's number, or another system's, names nobody here
		}
		found := x.ids[strings.ToLower(id)]
		if origin.Platform != platform {
			found = slices.Concat(found, x.numbers[id])
		}
		// Each further id narrows the choice.
		if candidates == nil {
			candidates = slices.Clone(found)
		} else if len(found) > 0 {
			both := slices.DeleteFunc(slices.Clone(candidates), func(i int) bool { return !slices.Contains(found, i) })
			if len(both) == 0 {
				return append(candidates, found...)
			}
			candidates = both
		}
	}
	return candidates
}
