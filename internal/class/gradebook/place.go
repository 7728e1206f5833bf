package gradebook

import "github.com/judge/judge/internal/class"

// studentsByRow returns the student of each row by its number, and a warning for each student who has no row.
// It goes by the row that the hand-in was matched to, so that a mark cannot land beside another name.
func studentsByRow(students []*class.Student) (placed map[string]*class.Student, warnings []string) {
	placed = map[string]*class.Student{}
	for _, student := range students {
		if student.Listing.Number != "" {
			placed[student.Listing.Number] = student
			continue
		}
		cause := "matches no one row of the gradebook; enter the mark by hand"
		if student.Origin.IsGroup {
			cause = "is a group; enter its members' marks by hand"
		} else if student.Disputed {
			cause = "has another name or number in the gradebook; is it this assignment's?"
		}
		warnings = append(warnings, label(student.Person)+" "+cause)
	}
	return placed, warnings
}
