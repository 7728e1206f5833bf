package marks

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/htmlreport"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

var start = time.Date(2027, 1, 15, 14, 0, 0, 0, time.UTC)

// course has one problem of 100 points, in an event of an hour.
type course struct {
	*testing.T
	db    *storage.DB
	event *contest.Event
}

func newCourse(t *testing.T, roster string) course {
	r, err := storage.Open(t.TempDir())
	rules := policy.Policy{Start: start, End: start.Add(time.Hour)}
	c := course{t, r, &contest.Event{Problems: []string{"a"}, Policy: rules}}
	c.check(err)
	t.Cleanup(func() { r.Close() })
	_, _, err = enrol(r, c.file(roster))
	c.check(err)
	return c
}

func (c course) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c course) file(content string) string {
	path := filepath.Join(c.TempDir(), "sheet.csv")
	c.check(os.WriteFile(path, []byte(content), 0o600))
	return path
}

// send submits the same source each time. With no verdict, it stays queued.
func (c course) send(user int64, minute time.Duration, verdict result.Verdict, score float64) int64 {
	name := fmt.Sprintf("by-%d.py", user)
	sent := model.Submission{User: user, Problem: "a", Name: name, Time: start.Add(minute * time.Minute)}
	id, err := c.db.Submit(sent, []submission.File{{Name: name, Data: []byte("the_source")}}, storage.Cap{})
	c.check(err)
	judged := &result.Result{Overall: result.Overall{Verdict: verdict, Submission: name}, Cases: []result.Case{
		{
			Measure: result.Measure{Name: "case-of-" + name, Hidden: true, Verdict: verdict},
			Detail:  result.Detail{Input: "hidden_input"},
		},
	}}
	if verdict != result.JE {
		judged.Score = &score
	}
	if verdict != "" {
		_, err = c.db.Finish(model.Judging{Submission: id, Round: 1, Result: judged})
		c.check(err)
	}
	return id
}

func (c course) facts() contest.Facts {
	f, err := Gather(c.db, c.event, map[string]*problem.Problem{"a": problem.Plain("a")})
	c.check(err)
	return f
}

func (c course) wantGrades(rows ...string) *class.Class {
	c.Helper()
	marked, err := Class(c.db, c.event, c.facts())
	c.check(err)
	var out strings.Builder
	c.check(gradebook.WriteGrades(&out, marked))
	if _, got, _ := strings.Cut(out.String(), "\r\n"); got != strings.Join(rows, "\r\n")+"\r\n" {
		c.Errorf("got\n%s", got)
	}
	return marked
}

func TestMarksWaitOnlyForWhatCouldChangeThem(t *testing.T) {
	c := newCourse(t, "id\ns1\ns2\ns3\ns4\ns5\ns6\ns7\n")
	c.send(1, 1, "AC", 100)
	c.send(1, 2, "", 0)
	c.send(2, 1, "JE", 0)
	c.send(2, 2, "WA", 40)
	c.send(3, 1, "", 0)
	c.send(4, 61, "AC", 100)
	c.send(5, 1, "WA", 70)
	c.send(5, 2, "WA", 30)
	c.send(5, 3, "CE", 0)
	_, err := c.db.Rejudge(storage.Filter{ID: c.send(6, 1, "AC", 100)})
	c.check(err)
	c.check(c.db.SetDisabled(7, true))
	const queued, late, again = `s3,s3,,,"a: submission 5 is still to be judged, so there is no score"`, "s4,s4,0,0,",
		`s6,s6,,,"a: submission 10 is still to be judged, so there is no score"`
	marked := c.wantGrades("s1,s1,100,100,",
		`s2,s2,,,"a: submission 3 had a judge error and needs a rejudge, so there is no score (without it, 40)"`,
		queued, late, "s5,s5,70,70,", again)
	c.check(htmlreport.WriteReport(new(bytes.Buffer), marked))
	c.check(WriteFeedback(new(bytes.Buffer), marked))
	c.event.LastCounts = true
	c.wantGrades(`s1,s1,,,"a: submission 2 is still to be judged, so there is no score (without it, 100)"`,
		"s2,s2,40,40,", queued, late, "s5,s5,30,30,", again)
}

func TestFallingMarks(t *testing.T) {
	c := newCourse(t, "id\ns1\ns2\n")
	c.event.Board = contest.Falling
	c.event.UseFallingScore()
	c.check(c.db.OpenProblem(model.Opening{User: 1, Problem: "a", Time: start.Add(10 * time.Minute)}, start))
	c.send(1, 40, "AC", 100)
	c.send(2, 1, "WA", 90)
	c.wantGrades(`s1,s1,50,50,"falling score, after 30 min 0 s"`,
		`s2,s2,0,0,"with a falling score, only an accepted solution earns points"`)
}

func TestPages(t *testing.T) {
	c := newCourse(t, "id,name\n../s,A\n_s,B\ns3,C\n")
	c.send(1, 1, "WA", 10)
	c.send(2, 1, "WA", 10)
	c.send(3, 1, "TLE", 10)
	marked := c.wantGrades("A,../s,10,10,", "B,_s,10,10,", "C,s3,10,10,")
	var report, zipped bytes.Buffer
	c.check(htmlreport.WriteReport(&report, marked))
	if !strings.Contains(report.String(), "the_source") || !strings.Contains(report.String(), "hidden_input") {
		t.Error("the report lacks the source or the hidden case")
	}
	if !strings.Contains(report.String(), "case-of-by-3.py") || strings.Contains(report.String(), "case-of-by-2.py") {
		t.Error("the same files should share a result in the report only where they share an outcome")
	}
	c.check(WriteFeedback(&zipped, marked))
	archive, err := zip.NewReader(bytes.NewReader(zipped.Bytes()), int64(zipped.Len()))
	c.check(err)
	for i, name := range []string{"_s~1.html", "_s.html", "s3.html"} {
		page, err := fs.ReadFile(archive, name)
		hasOwnResult := bytes.Contains(page, fmt.Appendf(nil, "case-of-by-%d.py", i+1))
		if err != nil || !hasOwnResult || bytes.Contains(page, []byte("hidden_input")) {
			t.Errorf("%s should have its own result, and no hidden case: %v", name, err)
		}
	}
}

func TestFill(t *testing.T) {
	c := newCourse(t, "id,email\ns1,\ns2,s2@example.edu\ns3,\ns4,\n")
	c.send(1, 1, "WA", 45)
	c.send(2, 1, "AC", 100)
	const head = "Student,ID,SIS Login ID,Section,Week 1 (7)\nPoints Possible,,,,20.00\n"
	var out strings.Builder
	sheet := c.file(head + "B,11,s2@example.edu,x,\nA,12,S1,x,\nC,13,s3,x,\nE,14,s5,x,\n")
	filled, err := Fill(&out, Upload{Path: sheet}, c.db, c.event, c.facts())
	warnings := filled.Warnings
	want := head + "B,11,s2@example.edu,x,20.00\nA,12,S1,x,9.00\nC,13,s3,x,0.00\nE,14,s5,x,\n"
	if err != nil || out.String() != want {
		t.Error(out.String(), err)
	}
	if len(warnings) != 2 || !strings.HasPrefix(warnings[0], "s4 matches no") ||
		!strings.HasPrefix(warnings[1], "E (s5) was not graded") {
		t.Error(warnings)
	}
}

func TestEnrolAddsOnlyTheNew(t *testing.T) {
	c := newCourse(t, "id,name,email\ns1,A,a@example.edu\ns2,B,shared@example.edu\ns3,C,\n")
	roster := c.file("id,name,username,email\na@example.edu,A,,\ns4,=1+1,,shared@example.edu\n77,C,S3,\n")
	added, present, err := enrol(c.db, roster)
	if err != nil || present != 2 || len(added) != 1 {
		t.Fatal(added, present, err)
	}
	_, err = c.db.Authenticate("s4", added[0].Password)
	c.check(err)
	var out strings.Builder
	c.check(WritePasswords(&out, added))
	if !strings.HasSuffix(out.String(), "login,name,password\r\ns4,'=1+1,"+added[0].Password+"\r\n") {
		t.Error(out.String())
	}
}
