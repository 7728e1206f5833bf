package gradebook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
)

const (
	canvas = `Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (71),Lab 2 (72)
,,,,,Manual Posting,
"    Points Possible",,,,,10.00,5.00
"A, Student",11,007,aa,S1,,3
"B, Student",12,11,bb,S1,4,
"C, Student",13,,cc,S1,EX,
"D, Student",14,,dd,S1,2,
`
	moodle = `Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (submission),Last modified (grade)
Participant 41,Student A,a@example.org,,"20,00","Monday, 5 October 2026, 3:04 PM",-
Participant 42,Student B,b@example.org,,"20,00",-,-
`
)

func save(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "in.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// expect compares a value in full, and an error by a part.
func expect(t *testing.T, got any, err error, want string) {
	t.Helper()
	if err != nil && !strings.Contains(err.Error(), want) || err == nil && fmt.Sprint(got) != want {
		t.Errorf("got %v, %v\nwant %s", got, err, want)
	}
}

func TestReadRoster(t *testing.T) {
	const one = "[{Student É 007 []}]"
	for content, want := range map[string]string{
		"name,id\nStudent É,007": one,
		"\ufeffClass, term 1\r\n\r\nID;Name\r\n;\r\n007;Student É\r\n": one,
		"First name\tLast name\tStudent ID\nStudent\t\xc9\t'007\n":     one,
		"Name;Vorname;Matrikelnummer\nE\u0301;Student;=\"007\"\n":      one,
		"\xff\xfei\x00d\x00\n\x007\x00":                                "[{7 7 []}]",
		"email,id,name\na@example.org,1,A\n,1,A":                       "[{A 1 [a@example.org]}]",
		"id,name\n1,A\n1,B":                                            `:3: "A" and "B" have the same id`,
		"id,name\n,A":                                                  ":2: the row has no id",
		"id,name\n1,\"A\n2,B":                                          ":2: a quotation mark",
		"name,id\nA, Student,1":                                        ":2: the row has more cells",
		"id,name\n1.2E+11,A":                                           "has rounded the id",
		"1,A\n2,B":                                                     "no header row",

		moodle: "[{Student A a@example.org [41]} {Student B b@example.org [42]}]",
		canvas: "[{A, Student 007 [aa 11]} {B, Student 11 [bb 12]} {C, Student cc [13]} {D, Student dd [14]}]",
	} {
		people, _, err := ReadRoster(save(t, content))
		var shown []string
		for _, p := range people {
			shown = append(shown, fmt.Sprintf("{%s %s %v}", p.Name, p.ID, p.Aliases))
		}
		expect(t, shown, err, want)
	}
}

func TestReadTimes(t *testing.T) {
	zone, _ := time.LoadLocation("Europe/Amsterdam")
	for written, want := range map[string]string{
		"2026-10-05 23:59":          "10-05 21:59",
		"2026-10-05T23:59:00Z":      "10-05 23:59",
		"2026-10-05 10:00:00 -0700": "10-05 17:00",
		"13/10/2026 9:00":           "10-13 07:00",
		"10/13/2026 9:00 pm":        "10-13 19:00",
		"2026-10-25T02:30+01:00":    "10-25 01:30",
		"05/10/2026 9:00":           "day or the month",
		"2026-10-05":                "time of day",
		"2026-10-25 02:30":          "change of the clocks",
		"2026-03-29 02:30":          "change of the clocks",
	} {
		times, err := ReadTimes(save(t, "id,time\nAB,"+written), zone)
		expect(t, times["ab"].UTC().Format("01-02 15:04"), err, want)
	}
	times, err := ReadTimes(save(t, moodle), time.UTC)
	expect(t, times, err, "map[a@example.org:2026-10-05 15:04:00 +0000 UTC "+
		"participant 41:2026-10-05 15:04:00 +0000 UTC]")
}

func student(id string, total *float64, origin class.Origin) *class.Student {
	return &class.Student{
		Person: class.Person{Name: "Student", ID: id}, Origin: origin, Total: total, TotalBeforePenalty: new(100.0),
	}
}

// listed is a student who was matched to the row with a number, and handed in.
func listed(number string, total *float64) *class.Student {
	s := student(number, total, class.Origin{})
	s.Listing.Number, s.Marks = number, []class.Mark{{Submission: submission.FromSource("a.py", "")}}
	return s
}

func TestJoin(t *testing.T) {
	sheet, err := OpenSheet(save(t, canvas), "71")
	if err != nil {
		t.Fatal(err)
	}
	for roster, want := range map[string]string{
		"name,id,login\nOther Name,x,AA":    "11", // by a shared id
		"name,id\nStudent C,14":             "13", // by name, since 14 is the platform's number for another
		"id\n14":                            "14",
		"name,id\nStudent C,aa":             "", // the id and the name disagree
		"name,id,login\nE,aa,bb":            "",
		"name,id\nStudent C,x\nStudent C,y": "",
	} {
		people, _, err := ReadRoster(save(t, roster))
		if err != nil {
			t.Fatal(err)
		}
		joined, _ := sheet.Join(people)
		expect(t, joined[0].Listing.Number, nil, want)
	}
}

func classOf(students ...*class.Student) *class.Class {
	return &class.Class{Problems: []*problem.Problem{{ID: "sum", Points: big.NewRat(100, 1)}}, Students: students}
}

func TestFill(t *testing.T) {
	fill := func(content, column string, beforePenalty bool, students ...*class.Student) (string, error) {
		sheet, err := OpenSheet(save(t, content), column)
		if err != nil {
			return "", err
		}
		var out strings.Builder
		warnings, err := sheet.Fill(&out, classOf(students...), beforePenalty)
		return out.String() + strings.Join(warnings, "\n"), err
	}
	got, err := fill(canvas, "lab 1", false,
		listed("11", new(10.05)), listed("12", nil), listed("13", new(0.0)),
		student("zz", new(1.0), class.Origin{}))
	changes := strings.NewReplacer("S1,,3", "S1,1.01,3", "\"B, Student\",12,11,bb,S1,4,\n", "")
	expect(t, got, err, changes.Replace(canvas)+
		`Student (zz) matches no one row of the gradebook; enter the mark by hand
B, Student (11) has no total, so the row is left out
C, Student (cc) is excused, so the row is as it was
D, Student (dd) was not graded, so the row is as it was`)

	got, err = fill(moodle, "", true, listed("41", new(50.0)),
		student("42", new(50.0), class.Origin{Platform: class.Moodle, Number: "42", IsGroup: true}))
	expect(t, got, err, strings.Replace(moodle, "a@example.org,,", `a@example.org,"20,00",`, 1)+
		"Student (42) is a group; enter its members' marks by hand\n"+
		"Student B (b@example.org) was not graded, so the row is as it was")

	absent := []*class.Student{
		listed("11", new(0.0)), listed("12", new(0.0)), listed("13", nil), listed("14", new(0.0)),
	}
	absent[0].Marks = nil
	absent[1].Marks = nil
	absent[2].Doubt = "a doubt"
	absent[3].Marks = []class.Mark{{Reasons: []string{"set by hand"}}}
	got, err = fill(canvas, "71", false, absent...)
	changes = strings.NewReplacer("S1,,3", "S1,0.00,3", "\"C, Student\",13,,cc,S1,EX,\n", "", "S1,2,", "S1,0.00,")
	expect(t, got, err, changes.Replace(canvas)+
		`B, Student (11) has nothing to grade, and keeps the mark 4
C, Student (cc) is left out: a doubt
Canvas lists group work under one member, so check these, who get 0 for no hand-in: A, Student (007)`)

	got, err = fill(canvas, "", false)
	expect(t, got, err, `--column: "Lab 1 (71)", "Lab 2 (72)"`)
}

func TestWriteGrades(t *testing.T) {
	s := student("@7", nil, class.Origin{})
	s.Name = "=1;+2"
	s.Notes = []string{"-x"}
	s.Marks = []class.Mark{{Score: new(2.5), Reasons: []string{"late"}}}
	var out strings.Builder
	err := WriteGrades(&out, classOf(s))
	expect(t, out.String(), err, "\ufeffstudent,id,sum,total,note\r\n'=1;'+2,'@7,2.5,,'-x; late\r\n")
}

func TestWriteFeedbackZip(t *testing.T) {
	c := classOf(
		student("a", nil, class.Origin{}),
		student("b", nil, class.Origin{Platform: class.Moodle, Number: "41"}),
		student("c", nil, class.Origin{
			Platform: class.Canvas, Number: "11", Entries: []string{"c_LATE_11_56_7_8_sol.py"},
		}),
	)
	c.Students[1].Name = "../B_42_"
	var out bytes.Buffer
	if err := WriteFeedbackZip(&out, c, func(io.Writer, *class.Student) error { return nil }); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	var names []string
	for _, file := range archive.File {
		names = append(names, file.Name)
	}
	expect(t, names, err, "[B_41_assignsubmission_file_feedback.html Student_11_56_feedback.py]")
}
