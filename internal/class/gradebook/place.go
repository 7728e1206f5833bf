package gradebook

import "github.com/judge/judge/internal/class"

// place returns the student of each row by its number, and a warning for each student who has no row.
// It goes by the row that the hand-in was matched to, so that a mark cannot land beside another name.
func place(students []*class.Student) (placed map[string]*class.Student, warnings []string) {
	placed = map[string]*class.Student{}
	for _, student := range students {
		switch {
		case student.Listing.Number != "":
			placed[student.Listing.Number] = student
		case student.Origin.IsGroup:
			warnings = append(warnings, label(student.Person)+" is a group; enter its members' marks by hand")
		case student.Disputed:
			warnings = append(warnings, label(student.Person)+" has another name or number in the gradebook; is it this assignment's?")
		default:
			warnings = append(warnings, label(student.Person)+" matches no one row of the gradebook; enter the mark by hand")
		}
	}
	return placed, warnings
}
