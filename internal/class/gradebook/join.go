package gradebook

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/util/text"
)

// Guess is something that the instructor should check about how a person on a roster was joined to a sheet.
type Guess struct {
	Person class.Person
	Note   string
	// IsUnmatched says that the person got no row, though one has their name.
	IsUnmatched bool
}

// String names the person before the note.
func (g Guess) String() string { return label(g.Person) + ": " + text.Line(g.Note) }

// Join returns one list of a roster's people and the sheet's. Someone in both has the roster's name and id, and the
// aliases of both. Two rows are one person if no other row competes, and they share an id or an e-mail address, or else
// have the same name and no ids that differ.
func (s *Sheet) Join(roster []class.Person) (people []class.Person, guesses []Guess) {
	people = slices.Clone(roster)
	for i, p := range people {
		// A roster that is itself a sheet may have another assignment's numbers.
		isNumber := func(id string) bool { return id == p.Listing.Number }
		people[i].Aliases = slices.DeleteFunc(slices.Clone(p.Aliases), isNumber)
		people[i].Listing = class.Listing{}
	}
	index := newMemberIndex(s, people)
	j := joining{index: index, people: people, taken: map[int]bool{}, settled: map[int]bool{}, shared: map[int]bool{}}
	for _, match := range j.match(index.byID) {
		j.join(match)
	}
	for _, match := range j.match(index.byNumber) {
		p := people[match.person]
		// With no name to go by, a student number may equal Canvas's number for someone else.
		if other := s.otherID(p, s.members[match.member], nil); other != "" && p.Name == p.ID {
			note := "matched to the gradebook by Canvas's number alone, though the row has the id " + other
			guesses = append(guesses, Guess{Person: p, Note: note})
		}
		j.join(match)
	}
	for _, match := range j.match(index.byName) {
		guess := Guess{Person: people[match.person], Note: "matched to the gradebook by name alone"}
		if other := s.otherID(guess.Person, s.members[match.member], j.shared); other != "" {
			guess.Note = "not matched: the gradebook's row with this name has another id, " + other
			guess.IsUnmatched = true
		} else {
			j.join(match)
		}
		guesses = append(guesses, guess)
	}
	for i, p := range s.People() {
		if !j.taken[i] {
			p.Listing.OffRoster = true
			people = append(people, p)
		}
	}
	return people, guesses
}

// joining is the state of a Join.
type joining struct {
	index  memberIndex
	people []class.Person
	// taken has the members who are joined to a person, and settled the people for whom a surer way has found a member.
	taken, settled map[int]bool
	// shared has the columns of the sheet in which someone who is joined has an id from the roster.
	shared map[int]bool
}

// match is a position on the roster and one in the sheet.
type match struct{ person, member int }

// match returns, in the roster's order, the people for whom find gives one member whom nobody else claims.
func (j *joining) match(find func(class.Person) []int) (matches []match) {
	claims := map[int]int{}
	for i, p := range j.people {
		if j.settled[i] {
			continue
		}
		found := find(p)
		j.settled[i] = len(found) > 0
		if len(found) == 1 && !j.taken[found[0]] && j.index.nameAllows(p, found[0]) {
			claims[found[0]]++
			matches = append(matches, match{person: i, member: found[0]})
		}
	}
	return slices.DeleteFunc(matches, func(m match) bool { return claims[m.member] > 1 })
}

func (j *joining) join(match match) {
	p := &j.people[match.person]
	m := j.index.sheet.members[match.member]
	for _, at := range j.index.sheet.idColumnsWithNumber() {
		if slices.Contains(ownIDs(*p), strings.ToLower(m.id(at))) {
			j.shared[at] = true
		}
	}
	addIDs(p, m.ID)
	addIDs(p, m.Aliases...)
	p.Listing = m.Listing
	j.taken[match.member] = true
}

// idColumnsWithNumber returns the columns that may hold an id from a roster. Canvas's own number comes last.
func (s *Sheet) idColumnsWithNumber() []int {
	return append(columns(s.header, sheetIDHeadings...), columns(s.header, "id")...)
}

// otherID returns an id of a member which shows that they are not a person, or "". The two have no id in common, but
// that says nothing if, say, the roster has only student numbers and the sheet only e-mail addresses. So the id must
// be in a column by which others were joined, or look like one of the person's.
func (s *Sheet) otherID(p class.Person, m member, shared map[int]bool) string {
	for _, at := range s.idColumnsWithNumber() {
		id := m.id(at)
		isOwn := slices.Contains(ownIDs(m.Person), strings.ToLower(id))
		looksAlike := slices.ContainsFunc(ownIDs(p), func(other string) bool { return kindOf(other) == kindOf(id) })
		if isOwn && looksAlike || shared[at] && (isOwn || id == m.number) {
			return id
		}
	}
	return ""
}

// kindOf says what an id looks like.
func kindOf(id string) string {
	switch {
	case strings.Contains(id, "@"):
		return "address"
	case strings.Trim(id, "0123456789") == "":
		return "number"
	}
	return "login"
}
