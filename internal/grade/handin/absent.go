package handin

import (
	"cmp"
	"slices"

	"github.com/judge/judge/internal/class"
)

const (
	unmatchedMayBeTheirs = "a hand-in that could not be matched may be theirs"
	mayBeInAGroup        = "may have handed in with a group"
)

// applyRoster gives hand-ins their rows, and returns the students who have none. Such a student has a Doubt, and so
// does not get 0, wherever something in the download may be their work.
func (r *reader) applyRoster(handIns []*handIn) (absent []*class.Student) {
	if r.Roster == nil {
		return nil
	}
	e := r.roster.enrol(handIns)
	doubts := r.roster.explainUnplaced(e)
	sightings := r.roster.sightings(append(e.clues(), r.strays...))
	cited := r.noteSecondHandIns(e)
	for row, person := range r.Roster {
		if e.taken[row] != nil || person.Listing.OffRoster {
			continue
		}
		person.Name = cmp.Or(person.Name, person.ID)
		s := &class.Student{Person: person, Doubt: doubts[row]}
		seen, isSeen := sightings[row]
		switch {
		case s.Doubt != "":
		case isSeen:
			s.Doubt = seen.note()
			cited = append(cited, seen.file)
		case person.Listing.Submitted:
			s.Doubt = "listed as submitted, but not in the download"
		default:
			s.Doubt = e.generalDoubt(person)
		}
		s.Notes = []string{cmp.Or(s.Doubt, "no hand-in")}
		absent = append(absent, s)
	}
	r.warnOfSightings(cited)
	return absent
}

// explainUnplaced notes why each hand-in has no row, and returns a doubt for each row that it fits.
func (r *roster) explainUnplaced(e enrolment) map[int]string {
	doubts := map[int]string{}
	for _, h := range e.unplaced {
		doubt := unmatchedMayBeTheirs
		rows := e.fits[h]
		switch {
		case h.Origin.IsGroup:
			h.note("a group, whose mark is not copied to its members")
			rows = r.groups[loose(h.Name)]
			doubt = "handed in with the group " + h.Name
		case h.Disputed && h.login != "":
			h.note("not matched: the roster does not have this name with the id %s", h.login)
		case h.Disputed:
			h.note("not matched: the gradebook does not have this name with the number %s", h.Origin.Number)
		case len(rows) > 0:
			h.note("not matched to the roster: the name or id is not unique")
		case h.isAnonymous:
			h.note("anonymous, so not matched to the roster")
		default:
			h.note("not on the roster")
		}
		for _, row := range rows {
			doubts[row] = doubt
		}
	}
	return doubts
}

// generalDoubt says why a hand-in may be a person's though nothing in its name points to them, or returns "".
func (e enrolment) generalDoubt(person class.Person) string {
	strangers := 0
	for _, h := range e.unplaced {
		// Moodle's worksheet says who has handed in, so it leaves no doubt about the others.
		isListed := h.Origin.Platform == class.Moodle && person.Listing.Platform == class.Moodle
		switch {
		case isListed || len(e.fits[h]) > 0:
		case h.isAnonymous:
			return "an anonymous hand-in may be theirs"
		case h.Origin.IsGroup:
			return mayBeInAGroup
		case h.isNameGuessed && !isASCII(person.Name+person.ID):
			return "a hand-in whose name is not UTF-8 may be theirs"
		default:
			strangers++
		}
	}
	// Moodle's worksheet says who has handed in, and filling in Canvas's export lists those who get 0.
	if e.hasGroupNames && person.Listing.Platform == "" {
		return mayBeInAGroup
	}
	if len(e.taken) == 0 && strangers > 1 {
		return "no hand-in fits anyone on the roster, so one may be theirs"
	}
	return ""
}

// noteSecondHandIns looks for students who have a hand-in, and whose id or name is on a plain one that has no row.
// Where theirs lacks a problem, the other may have it, so they get a Doubt. It returns the files that gave one.
func (r *reader) noteSecondHandIns(e enrolment) (cited []string) {
	var entries []string
	for _, h := range e.unplaced {
		if h.Origin.Platform == "" {
			entries = append(entries, h.Origin.Entries...)
		}
	}
	for row, seen := range r.roster.sightings(entries) {
		h := e.taken[row]
		if h == nil {
			continue
		}
		if slices.ContainsFunc(h.Marks, func(m class.Mark) bool { return m.Submission == nil }) {
			h.doubt(seen.note())
			cited = append(cited, seen.file)
		} else {
			h.note("%s", seen.note())
		}
	}
	return cited
}
