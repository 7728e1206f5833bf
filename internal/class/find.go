package class

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// IDs returns all that identifies a student, apart from the name.
func (s *Student) IDs() []string {
	ids := append([]string{s.ID, s.Key}, s.Aliases...)
	if !s.Origin.IsGroup {
		ids = append(ids, s.Origin.Number)
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

// Participant returns the id that stands for a Moodle participant number, which may equal another student's own id.
func Participant(number string) string { return "participant " + number }

// HandInID returns an id that the hand-in alone gives, so that it stays the same when a roster is added. It is empty
// if there is no hand-in.
func (s *Student) HandInID() string {
	if s.Origin.Platform == Moodle && !s.Origin.IsGroup {
		return Participant(s.Origin.Number)
	}
	return s.KeyWithoutRoster
}

// FoldID returns the form in which logins are compared: without regard to case, or to how accents are encoded.
func FoldID(id string) string { return strings.ToLower(norm.NFC.String(strings.TrimSpace(id))) }

// Find returns the one student with an id, or else with another id or a name, without regard to case.
func (c *Class) Find(id string) (*Student, error) {
	same := func(other string) bool { return id != "" && strings.EqualFold(id, other) }
	var byID, byAnything, byRow, byHandIn []*Student
	for _, s := range c.Students {
		if same(s.ID) {
			byID = append(byID, s)
		} else if slices.ContainsFunc(s.IDs(), same) || same(s.Name) {
			byAnything = append(byAnything, s)
		} else if same(s.RowNumber) {
			byRow = append(byRow, s)
		} else if same(s.HandInID()) {
			byHandIn = append(byHandIn, s)
		}
	}
	found := byID
	if len(found) > 1 {
		// Two of Canvas's anonymous ids may differ only in their capitals.
		exact := slices.DeleteFunc(slices.Clone(byID), func(s *Student) bool { return s.ID != id })
		if len(exact) == 1 {
			return exact[0], nil
		}
	}
	if len(found) == 0 {
		found = byAnything
	}
	if len(found) == 0 {
		found = byRow
	}
	if len(found) == 0 {
		found = byHandIn
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("no student has the id %q", id)
	}
	if len(found) > 1 {
		return nil, fmt.Errorf("%q fits more than one student; use an id", id)
	}
	return found[0], nil
}
