package handin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
)

func rowsWhere(rows []int, test func(row int) bool) []int {
	return slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return !test(row) })
}

// hasName reports whether the roster gives a person a name apart from their id.
func hasName(p class.Person) bool { return p.Name != "" && p.Name != p.ID }

// agrees reports whether a hand-in's name allows its number to stand for a row.
func (r *roster) agrees(h *handIn, row int) bool {
	if named := r.allNamed(h.Name); len(named) > 0 {
		return slices.Contains(named, row)
	}
	person := r.people[row]
	isAnonymous := strings.HasSuffix(h.Name, h.Origin.Number) || strings.HasSuffix(h.Name, "-Participant")
	// Canvas puts a group's name beside a member's number.
	if isAnonymous || h.Origin.Platform == class.Canvas || !hasName(person) {
		return true
	}
	// A middle name may be missing, and older Moodles put the group's name first.
	own := words(unaccent(h.Name))
	listed := words(unaccent(cmp.Or(person.Listing.Name, person.Name)))
	within := func(some, all []string) bool {
		return !slices.ContainsFunc(some, func(word string) bool { return !slices.Contains(all, word) })
	}
	return within(own, listed) || within(listed, own)
}

// disputed returns the rows that a hand-in may be, if its name and number disagree with the platform's own sheet.
func (r *roster) disputed(h *handIn) []int {
	platform := h.Origin.Platform
	named := r.allNamed(h.Name)
	if platform == "" || h.Origin.IsGroup {
		return nil
	}
	listed := r.listed[string(platform)+h.Origin.Number]
	if len(listed) == 0 {
		return rowsWhere(named, func(row int) bool { return r.people[row].Listing.Platform == platform })
	}
	if r.agrees(h, listed[0]) {
		return nil
	}
	return slices.Concat(listed, named)
}

// byID returns the rows that have a hand-in's id, or the number that its platform gave it.
func (r *roster) byID(h *handIn) []int {
	platform := h.Origin.Platform
	number := h.Origin.Number
	if platform == "" {
		return firstNonEmpty(r.ids[fold(h.Name)], r.aliases[fold(h.Name)])
	}
	agreeing := func(rows []int) []int {
		return rowsWhere(rows, func(row int) bool { return r.people[row].Listing.Platform == "" && r.agrees(h, row) })
	}
	listed := r.listed[string(platform)+number]
	if platform == class.Canvas {
		// Moodle's worksheet may have Canvas's number as a student's own id.
		own := rowsWhere(r.ids[number], func(row int) bool {
			l := r.people[row].Listing
			return l.Platform != platform && l.Number != number && r.agrees(h, row)
		})
		return firstNonEmpty(listed, agreeing(r.aliases[number]), own)
	}
	// A participant number is no user id, so an equal id counts only if the name is the same.
	named := rowsWhere(r.ids[number], func(row int) bool { return slices.Contains(r.byName(h.Name), row) })
	participant := class.Participant(number)
	return firstNonEmpty(listed, r.aliases[participant], r.ids[participant], agreeing(r.aliases[number]), named)
}

// enrol gives hand-ins their rows, and returns the students who are left. It never guesses.
func (r *roster) enrol(handIns []*handIn) []*class.Student {
	if r.people == nil {
		return nil
	}
	taken := map[int]bool{}      // the rows that have a hand-in
	placed := map[*handIn]bool{} // the hand-ins that have a row
	fits := map[*handIn][]int{}  // the rows that each hand-in may be
	for _, h := range handIns {
		fits[h] = r.disputed(h)
		h.Disputed = len(fits[h]) > 0
	}
	byExactID := func(h *handIn) []int {
		if h.Origin.Platform != "" {
			return nil
		}
		return rowsWhere(r.ids[fold(h.Name)], func(row int) bool { return r.people[row].ID == h.Name })
	}
	byName := func(h *handIn) []int { return r.byName(h.Name) }
	// The surest way goes first, and a row goes only to a hand-in that alone claims it.
	for _, find := range []func(*handIn) []int{byExactID, r.byID, byName} {
		claims := map[int][]*handIn{}
		for _, h := range handIns {
			if len(fits[h]) > 0 || h.Origin.IsGroup {
				continue
			}
			rows := find(h)
			fits[h] = rows
			if len(rows) == 1 && !taken[rows[0]] {
				claims[rows[0]] = append(claims[rows[0]], h)
			}
		}
		for row, claimants := range claims {
			if len(claimants) == 1 {
				h := claimants[0]
				r.place(h, row)
				taken[row] = true
				placed[h] = true
			}
		}
	}
	doubts := map[int]string{}
	for _, h := range handIns {
		doubt := "a hand-in that could not be matched may be theirs"
		switch {
		case placed[h]:
			continue
		case h.Origin.IsGroup:
			h.note("a group, whose mark is not copied to its members")
			fits[h] = r.groups[loose(h.Name)]
			doubt = "handed in with the group " + h.Name
		case h.Disputed:
			h.note("not matched: the gradebook does not have this name with the number %s", h.Origin.Number)
		case len(fits[h]) > 0:
			h.note("not matched to the roster: the name or id is not unique")
		default:
			h.note("not on the roster")
		}
		for _, row := range fits[h] {
			doubts[row] = doubt
		}
	}
	return r.absentees(taken, doubts)
}

// absentees returns a student for each row that has no hand-in. Doubts says, by row, why there may be one after all.
func (r *roster) absentees(taken map[int]bool, doubts map[int]string) (absent []*class.Student) {
	for row, person := range r.people {
		if taken[row] || person.Listing.OffRoster {
			continue
		}
		person.Name = cmp.Or(person.Name, person.ID)
		s := &class.Student{Person: person, Doubt: doubts[row]}
		if s.Doubt == "" && person.Listing.Submitted {
			s.Doubt = "listed as submitted, but not in the download"
		}
		s.Notes = []string{cmp.Or(s.Doubt, "no hand-in")}
		absent = append(absent, s)
	}
	return absent
}

// place gives a hand-in its row, and notes what speaks against that.
func (r *roster) place(h *handIn, row int) {
	number := h.Origin.Number
	person := r.people[row]
	isNamed := slices.Contains(r.allNamed(h.Name), row)
	numbered := slices.Concat(r.ids[number], r.aliases[number])
	if len(numbered) > 0 && !slices.Contains(numbered, row) {
		h.note("matched by name, though the download's number %s is another's id on the roster", number)
	} else if number != "" && !isNamed && !strings.HasSuffix(h.Name, number) && hasName(person) {
		h.note("matched by the number %s, though the download has another name", number)
	}
	if person.Listing.OffRoster {
		h.note("not on the roster")
	}
	h.Person = person
	h.Name = cmp.Or(h.Name, h.ID)
}
