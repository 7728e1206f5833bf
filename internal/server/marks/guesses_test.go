package marks

import (
	"strings"
	"testing"
)

func TestASecondSectionGetsItsOwnAccounts(t *testing.T) {
	t.Parallel()
	c := newCourse(t, "Number,Name,Username\n1,Student A,aa\n")
	added, present, err := enrol(c.db, c.file("Number,Name,Username\n1,Student B,bb\n2,Student A,aa\n"))
	if err != nil || present != 1 || len(added) != 1 || added[0].Login != "bb" {
		t.Error(added, present, err)
	}
}

func TestARowNumberThatIsAnothersLoginIsRefused(t *testing.T) {
	t.Parallel()
	c := newCourse(t, "ID,Name,Username\n1,Student A,aa\n")
	_, _, err := enrol(c.db, c.file("ID,Name,Username\n1,Student B,bb\n"))
	if err == nil || !strings.Contains(err.Error(), `"Student B" has the id 1, which is the login of "Student A"`) {
		t.Error(err)
	}
	// The same student, under another name or another heading, has an account.
	for _, roster := range []string{"ID,Name,Username\n1,A. Student,aa\n", "Number,Name,Username\n1,Student A,aa\n"} {
		if _, present, err := enrol(c.db, c.file(roster)); err != nil || present != 1 {
			t.Error(roster, present, err)
		}
	}
}

func TestFillListsEveryGuess(t *testing.T) {
	t.Parallel()
	c := newCourse(t, "id,name\ns1,Student A\ns2,Student B\n")
	c.send(1, 1, "AC", 100)
	c.send(2, 1, "AC", 100)
	sheet := c.file(`Identifier,Full name,ID number,Due date,Grade,Maximum Grade,Last modified (grade)
Participant 1,Student A,s9,2027-01-15 15:00,,10.000,-
Participant 2,Student B,,2027-01-19 15:00,,10.000,-
`)
	var out strings.Builder
	filled, err := Fill(&out, Upload{Path: sheet}, c.db, c.event, c.facts())
	warnings := filled.Warnings
	c.check(err)
	got := out.String() + strings.Join(warnings, "\n")
	for _, want := range []string{
		"Student A,s9,2027-01-15 15:00,,10.000",
		"Student B,,2027-01-19 15:00,10.00,10.000",
		`the gradebook:2: the maximum "10.000" is read as 10;`,
		"Student A (s1): not matched: the gradebook's row with this name has another id, s9",
		"Student B (s2): matched to the gradebook by name alone",
		"Student B (s2): has the due date 2027-01-19 15:00 in Moodle, but the mark counts work until 2027-01-15 15:00",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
}
