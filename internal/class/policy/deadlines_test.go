package policy

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// markOne marks student a, whose work has full marks. It returns the total, the notes and the warnings as one text.
func markOne(t *testing.T, file string, s *class.Student, times Times) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "marks.yaml")
	if err := os.WriteFile(path, []byte(file), 0o644); err != nil {
		t.Fatal(err)
	}
	p, err := ReadMarksFile(path, []string{"sum"})
	if err != nil {
		t.Fatal(err)
	}
	s.ID = "a"
	if s.Marks == nil {
		s.Marks = handIn(new(100.0))
		s.Marks[0].Verdict = result.AC
	}
	c := &class.Class{Problems: []*problem.Problem{problem.Plain("sum")}, Students: []*class.Student{s}}
	download, err := p.ForDownload(c, times)
	if err != nil {
		t.Fatal(err)
	}
	download.Mark()
	total := "empty"
	if s.Total != nil {
		total = fmt.Sprint(*s.Total)
	}
	return strings.ReplaceAll(fmt.Sprint(total, " ", s.Notes, download.Warnings), path, "")
}

// october returns noon on a day, or the zero time for day 0.
func october(day int) time.Time {
	if day == 0 {
		return time.Time{}
	}
	return time.Date(2026, 10, day, 12, 0, 0, 0, time.UTC)
}

func TestAStudentsOwnDueDate(t *testing.T) {
	t.Parallel()
	const file = "timezone: UTC\ndeadline: 2026-10-05 12:00:59\nlate: {penalty: 10%}\n"
	for _, test := range []struct {
		usual, due, extended int
		students, want       string
	}{
		{usual: 5, due: 5, want: "70 [] []"},
		{usual: 5, due: 9, want: "100 [has the due date 2026-10-09 12:00 in Moodle] []"},
		{usual: 5, due: 3, want: "50 [has the due date 2026-10-03 12:00 in Moodle] []"},
		{usual: 5, due: 3, extended: 4, want: "60 [has an extension in Moodle until 2026-10-04 12:00] []"},
		{usual: 5, due: 6, extended: 7, want: "90 [has an extension in Moodle until 2026-10-07 12:00] []"},
		{usual: 5, due: 0, want: "70 [has no due date in Moodle's worksheet, so the class's deadline counts] []"},
		{usual: 5, due: 9, students: "students: {a: {extension: 1d}}",
			want: "80 [] [:4: a has the due date 2026-10-09 12:00 in Moodle, but the earlier deadline here counts]"},
		{usual: 2, due: 2, want: "70 [] [the usual due date in Moodle's worksheet is 2026-10-02 12:00, but"},
		{usual: 2, due: 4, want: "70 [] [the usual due date"},
		{usual: 7, due: 7, want: "90 [has the due date 2026-10-07 12:00 in Moodle] [the usual due date"},
	} {
		times := Times{
			HandedIn: map[string]time.Time{"a": october(8)},
			Worksheet: []WorksheetRow{
				{IDs: []string{"a"}, Due: october(test.due), Extended: october(test.extended)},
				{IDs: []string{"b"}, Due: october(test.usual)},
			},
		}
		if got := markOne(t, file+test.students, &class.Student{}, times); !strings.HasPrefix(got, test.want) {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestWorkThatWasNotSubmittedIsNoted(t *testing.T) {
	t.Parallel()
	nothing := func() *class.Student { return &class.Student{Marks: make([]class.Mark, 1)} }
	draft := Times{Worksheet: []WorksheetRow{{IDs: []string{"a"}, IsDraft: true}}}
	reopened := Times{Worksheet: []WorksheetRow{{IDs: []string{"a"}, IsReopened: true}}}
	for want, got := range map[string]string{
		"100 [a draft in Moodle":    markOne(t, "{}", &class.Student{}, draft),
		"0 [has a draft in Moodle":  markOne(t, "{}", nothing(), draft),
		"100 [reopened in Moodle":   markOne(t, "{}", &class.Student{}, reopened),
		"empty [reopened in Moodle": markOne(t, "{}", nothing(), reopened),
	} {
		if !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheTimeInADownloadsNames(t *testing.T) {
	t.Parallel()
	const brussels = "timezone: Europe/Brussels\ndeadline: "
	for _, test := range []struct {
		file, named string
		given       time.Time
		want        string
	}{
		{file: brussels + "2026-10-05 12:00", named: "2026-10-05 11:59", want: "100 [] []"},
		{file: brussels + "2026-10-05 12:00", named: "2026-10-05 12:01", want: "90 [] []"},
		{file: brussels + "2026-10-05 12:00", named: "2026-10-05 12:01", given: october(4), want: "100 [] []"},
		{file: brussels + "2026-10-05 12:00\nstudents: {a: {handed_in: 2026-10-06 13:00}}",
			named: "2026-10-05 12:01", want: "80 [] []"},
		{file: "deadline: 2026-10-05 12:00+02:00", named: "2026-10-05 11:59", want: "100 [] [the times in the"},
		{file: brussels + "2026-10-25T01:00Z", named: "2026-10-25 02:30", want: "100 [handed in at 2026-10-25 02:30"},
		{file: brussels + "2027-03-28T01:00Z", named: "2027-03-28 02:30", want: "100 [handed in at 2027-03-28 02:30"},
	} {
		named, err := time.Parse("2006-01-02 15:04", test.named)
		if err != nil {
			t.Fatal(err)
		}
		s := &class.Student{Origin: class.Origin{Platform: class.Blackboard, HandedIn: named}}
		times := Times{HandedIn: map[string]time.Time{"a": test.given}}
		if got := markOne(t, test.file+"\nlate: {penalty: 10%}", s, times); !strings.HasPrefix(got, test.want) {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestATimeInAChangeOfTheClocksGetsAWarning(t *testing.T) {
	t.Parallel()
	for deadline, want := range map[string]string{
		"2027-03-28 02:30":       "skip 2027-03-28 02:30, so it is read as 2027-03-28 03:30+02:00",
		"2026-10-25 02:30":       "repeat 2026-10-25 02:30, so it is read as 2026-10-25 02:30+01:00",
		"2027-03-28 03:00":       "100 [] []",
		"2026-10-25 02:30+02:00": "100 [] []",
	} {
		file := "timezone: Europe/Brussels\nlate: {penalty: 10%}\ndeadline: " + deadline
		times := Times{HandedIn: map[string]time.Time{"a": october(1)}}
		if got := markOne(t, file, &class.Student{}, times); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", deadline, got)
		}
	}
}

func TestASmallDeductionIsNotRoundedAway(t *testing.T) {
	t.Parallel()
	for _, file := range []string{
		"deadline: 2026-10-05T11:00Z\nlate: {penalty: 0.001%}\nstudents: {a: {handed_in: 2026-10-05T12:00Z}}",
		"students: {a: {marks: {sum: {add: -0.001, reason: x}}}}",
	} {
		if got := markOne(t, file, &class.Student{}, Times{}); got != "99.99 [] []" {
			t.Errorf("%s: got %s", file, got)
		}
	}
}

func TestTimesMayNameAStudentByARowNumber(t *testing.T) {
	t.Parallel()
	c := &class.Class{}
	for _, p := range []class.Person{
		{ID: "a", RowNumber: "1"},
		{ID: "b", RowNumber: "2"}, {ID: "c", RowNumber: "2"},
		{ID: "d", RowNumber: "3"}, {ID: "e", Aliases: []string{"3"}},
	} {
		c.Students = append(c.Students, &class.Student{Person: p})
	}
	days := matchByID(c, map[string]int{"1": 5, "2": 6, "3": 7})
	for i, want := range []int{5, 0, 0, 0, 7} {
		if s := c.Students[i]; days[s] != want {
			t.Errorf("%s got day %d, want %d", s.ID, days[s], want)
		}
	}
}
