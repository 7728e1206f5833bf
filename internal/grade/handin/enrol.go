package handin

import (
	"cmp"
	"maps"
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

// disputed returns the rows that a hand-in may be, if its name disagrees with its login, or with the number in the
// platform's own sheet.
func (r *roster) disputed(h *handIn) []int {
	platform := h.Origin.Platform
	named := r.allNamed(h.Name)
	if platform == "" || h.Origin.IsGroup {
		return nil
	}
	if h.login != "" {
		return r.disputedLogin(h, named)
	}
	if platform == class.Canvas && h.isAnonymous {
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

func (r *roster) disputedLogin(h *handIn, named []int) []int {
	rows := r.withID(h.login)
	isNamed := func(row int) bool { return slices.Contains(named, row) }
	// A roster that has none of the download's logins keeps another kind of id, and so disputes none.
	if !r.hasLogins || len(named) == 0 || slices.ContainsFunc(rows, isNamed) {
		return nil
	}
	return slices.Concat(rows, named)
}

// byID returns the rows that have a hand-in's id, or the number that its platform gave it.
func (r *roster) byID(h *handIn) []int {
	platform := h.Origin.Platform
	number := h.Origin.Number
	if platform == "" {
		return r.withID(h.Name)
	}
	if h.login != "" {
		return r.withID(h.login)
	}
	if platform == class.Canvas && h.isAnonymous {
		// Only a list of the instructor's own can have an anonymous id, in which capitals matter.
		return rowsWhere(r.withID(number), func(row int) bool {
			p := r.people[row]
			return p.Listing.Platform == "" && (p.ID == number || slices.Contains(p.Aliases, number))
		})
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
	// Moodle's and Brightspace's numbers are their own, so an equal id counts only if the name is the same.
	named := rowsWhere(r.ids[number], func(row int) bool { return slices.Contains(r.byName(h.Name), row) })
	if platform == class.Brightspace {
		return firstNonEmpty(agreeing(r.aliases[number]), named)
	}
	participant := class.Participant(number)
	return firstNonEmpty(listed, r.aliases[participant], r.ids[participant], agreeing(r.aliases[number]), named)
}

// byRowNumber returns the rows that have a plain hand-in's name for their number in the list. A numbered folder may
// also be a section, so the students who are named inside it count too.
func (r *roster) byRowNumber(h *handIn) []int {
	numbered := r.rowNumbers[h.Name]
	if h.Origin.Platform != "" || numbered == nil {
		return nil
	}
	rows := slices.Concat(numbered, slices.Collect(maps.Keys(r.sightings(h.paths))))
	slices.Sort(rows)
	return slices.Compact(rows)
}

// enrolment is which hand-in is whose.
type enrolment struct {
	// taken has the hand-in of each row that has one, and unplaced the hand-ins that have no row.
	taken    map[int]*handIn
	unplaced []*handIn
	// fits has the rows that each hand-in may be.
	fits map[*handIn][]int
	// hasGroupNames says that some hand-in is named like a group.
	hasGroupNames bool
}

// enrol gives hand-ins their rows, where only one fits.
func (r *roster) enrol(handIns []*handIn) enrolment {
	r.hasLogins = slices.ContainsFunc(handIns, func(h *handIn) bool { return len(r.withID(h.login)) > 0 })
	hasGroupNames := slices.ContainsFunc(handIns, r.isNamedLikeGroup)
	taken := map[int]*handIn{}
	placed := map[*handIn]bool{}
	fits := map[*handIn][]int{}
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
	for _, find := range []func(*handIn) []int{byExactID, r.byID, byName, r.byRowNumber} {
		claims := map[int][]*handIn{}
		for _, h := range handIns {
			if len(fits[h]) > 0 || h.Origin.IsGroup {
				continue
			}
			rows := find(h)
			fits[h] = rows
			if len(rows) == 1 && taken[rows[0]] == nil {
				claims[rows[0]] = append(claims[rows[0]], h)
			}
		}
		for row, claimants := range claims {
			if len(claimants) == 1 {
				h := claimants[0]
				r.place(h, row)
				taken[row] = h
				placed[h] = true
			}
		}
	}
	unplaced := slices.DeleteFunc(slices.Clone(handIns), func(h *handIn) bool { return placed[h] })
	return enrolment{taken: taken, unplaced: unplaced, fits: fits, hasGroupNames: hasGroupNames}
}

// place gives a hand-in its row, and notes what speaks against that.
func (r *roster) place(h *handIn, row int) {
	number := h.Origin.Number
	person := r.people[row]
	isByName := !slices.Contains(r.byID(h), row)
	hasOtherName := hasName(person) && !slices.Contains(r.allNamed(h.Name), row)
	numbered := slices.Concat(r.ids[number], r.aliases[number])
	switch {
	case isByName && h.Name == person.RowNumber:
		h.note("matched by the row number %s on the roster", h.Name)
	case isByName && h.login == "" && len(numbered) > 0 && !slices.Contains(numbered, row):
		h.note("matched by name, though the download's number %s is another's id on the roster", number)
	case isByName:
		h.note(class.MatchedByName)
	case h.login != "" && hasOtherName && h.Name != h.login:
		h.note("matched by the id %s, though the download has another name", h.login)
	case h.login == "" && number != "" && hasOtherName && !strings.HasSuffix(h.Name, number):
		h.note("matched by the number %s, though the download has another name", number)
	case h.isAnonymous && h.Origin.Platform == class.Canvas:
		h.note("matched by the anonymous id %s", number)
	}
	if person.Listing.OffRoster {
		h.note("not on the roster")
	}
	h.Person = person
	h.Name = cmp.Or(h.Name, h.ID)
}
