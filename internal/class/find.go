package class

import (
	"fmt"
	"slices"
	"strings"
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

// Find returns the one student with an id, or else with another id or a name, without regard to case.
func (c *Class) Find(id string) (*Student, error) {
	same := func(other string) bool { return id != "" && strings.EqualFold(id, other) }
	for _, matches := range []func(*Student) bool{
		func(s *Student) bool { return same(s.ID) },
		func(s *Student) bool { return slices.ContainsFunc(s.IDs(), same) || same(s.Name) },
	} {
		if i := slices.IndexFunc(c.Students, matches); i >= 0 && slices.ContainsFunc(c.Students[i+1:], matches) {
			return nil, fmt.Errorf("%q fits more than one student; use an id", id)
		} else if i >= 0 {
			return c.Students[i], nil
		}
	}
	return nil, fmt.Errorf("no student has the id %q", id)
}
