package web

import (
	"fmt"
	"html/template"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/sqlite"
)

func TestDeadlinesAndCaps(t *testing.T) {
	s := newSite(t)
	owner := s.as("owner")
	other := s.as("other")
	s.want(owner.submit("embargoed"), http.StatusNotFound)
	s.want(owner.submit("homework"), http.StatusAccepted)
	s.want(owner.get("/problems/homework"), http.StatusOK, "1 attempt</b> left", "list&lt;int&gt;")
	s.want(owner.submit("homework"), http.StatusAccepted)
	s.want(owner.submit("homework"), http.StatusForbidden, "2 attempts")
	late := owner.do(http.MethodPost, "/problems/homework/submit", "source", "an hour's work")
	s.want(late, http.StatusForbidden, "an hour&#39;s work")

	s.now = noon.Add(time.Hour)
	s.want(owner.submit("exam"), http.StatusAccepted)
	s.now = s.now.Add(time.Millisecond)
	s.want(owner.submit("exam"), http.StatusForbidden, "ended")
	s.want(other.submit("homework"), http.StatusAccepted)
	s.now = noon.Add(2*time.Hour + time.Second)
	s.want(other.submit("homework"), http.StatusForbidden, "ended")
}

// What is held back must make no difference to anything that a student can fetch.
func TestHeldBackVerdictsChangeNoPage(t *testing.T) {
	varying := regexp.MustCompile(`name="once" value="\w+"|name="csrf" value="\w+"|data-me="\d+"|data-user="\d+"`)
	tests := []struct{ problem, reader string }{{"opened", "owner"}, {"opened", "other"}, {"icpc", "other"}}
	for _, test := range tests {
		var during, after []string
		for _, hidden := range []result.Verdict{result.AC, result.WA, result.JE} {
			s := newSite(t)
			s.want(s.as("owner").do(http.MethodPost, "/events/fall/open", "place", "0"), http.StatusSeeOther)
			s.judged("owner", test.problem, result.WA)
			s.judged("owner", test.problem, hidden)
			read := func() (all string) {
				s.boards.Clear()
				for _, path := range []string{
					"/", "/events/fall", "/events/icpc", "/problems/opened", "/problems/icpc", "/api/v1/problems",
					"/submissions", "/submissions?verdict=WA", "/submissions/2", "/api/v1/submissions/2",
				} {
					all += varying.ReplaceAllString(s.as(test.reader).get("%s", path).Body.String(), "")
				}
				return all
			}
			during = append(during, read())
			s.now = noon.Add(2 * time.Hour)
			after = append(after, read())
		}
		if during[0] != during[1] || during[0] != during[2] {
			t.Errorf("%s can tell the hidden verdict on %s", test.reader, test.problem)
		}
		if after[0] == after[1] {
			t.Errorf("%s cannot tell the verdict on %s after the end", test.reader, test.problem)
		}
	}
}

func TestFeedbackIsAsTheAssignmentSays(t *testing.T) {
	s := newSite(t)
	c := s.as("owner")
	s.want(c.get("/submissions/%d", s.judged("owner", "homework", result.WA)), http.StatusOK, "SMALLEST", "hidden-1")
	s.want(c.get("/submissions/%d", s.judged("owner", "homework", result.AC)), http.StatusOK, "!SMALLEST")
	s.want(c.get("/submissions/%d", s.judged("owner", "practised", result.WA)), http.StatusOK, "!SMALLEST", "hidden-1")
	exam := s.judged("owner", "exam", result.WA)
	s.want(c.get("/api/v1/submissions/%d", exam), http.StatusOK,
		`"verdict":"WA"`, `"score":null`, "!hidden-1", "!sample-1")
	s.now = noon.Add(2 * time.Hour)
	s.want(c.get("/api/v1/submissions/%d", exam), http.StatusOK, `"score":0`, "hidden-1", "!HIDDEN")
}

func TestTheClockStartsOnce(t *testing.T) {
	s := newSite(t)
	c := s.as("owner")
	s.want(c.submit("opened"), http.StatusNotFound)
	s.want(c.do(http.MethodPost, "/events/fall/open", "place", "0"), http.StatusSeeOther)
	s.now = noon.Add(12 * time.Minute)
	s.want(c.do(http.MethodPost, "/events/fall/open", "place", "0"), http.StatusSeeOther)
	s.want(c.get("/problems/opened"), http.StatusOK, "0:12:00")
	s.judged("owner", "opened", result.AC)
	s.want(c.get("/events/fall"), http.StatusOK, "93.64") // 100 × (0.3 + 0.7 × 120² ÷ (10 × 12² + 120²))
}

func TestUploadsAreBounded(t *testing.T) {
	s := newSite(t)
	c := s.as("owner")
	s.want(c.submit("practised", "file:a.py", strings.Repeat("x", 5<<20)), http.StatusRequestEntityTooLarge, "4 MiB")
	s.want(c.submit("practised", "file:a.py", strings.Repeat("x", 3<<20)), http.StatusRequestEntityTooLarge, "256 KiB")
	s.want(c.submit("practised", "file:a.py", "", "file:../b.py", ""), http.StatusBadRequest, "cannot be the name")
	s.want(c.submit("practised", "file:a", "", "file:a/b.py", ""), http.StatusBadRequest, "Two files")
	s.want(c.submit("practised", "file:a.py", "", "language", "cobol"), http.StatusBadRequest, "python")
	s.want(c.submit("practised", "source", "print()"), http.StatusBadRequest, "multipart")
	if backlog := must(s.Storage.Backlog()); backlog != 0 {
		t.Fatalf("%d refused submissions were kept", backlog)
	}
	s.want(c.submit("practised", `file:C:\work\a.py`, ""), http.StatusAccepted)
	if name := must(s.Storage.Submission(1)).Name; name != "a.py" {
		t.Errorf("the file is called %q", name)
	}
	for range s.Rate - 1 {
		s.want(c.submit("practised"), http.StatusAccepted)
	}
	s.want(c.submit("practised"), http.StatusTooManyRequests, "6 seconds")
	s.want(s.as("other").submit("practised"), http.StatusAccepted)
	s.now = noon.Add(6 * time.Second)
	s.want(c.submit("practised"), http.StatusAccepted)
}

func TestNothingIsAcknowledgedThatWasNotStored(t *testing.T) {
	s := newSite(t)
	c := s.as("owner")
	db := must(sqlite.Open(filepath.Join(s.data, storage.File), sqlite.Quick))
	defer db.Close()
	must(db.Exec("CREATE TRIGGER full BEFORE INSERT ON files BEGIN SELECT RAISE(FAIL, 'disk is full'); END"))
	s.want(c.submit("practised"), http.StatusServiceUnavailable, "nothing was saved", "!"+s.data)
	if backlog := must(s.Storage.Backlog()); backlog != 0 {
		t.Errorf("%d submissions were kept with no files", backlog)
	}
}

func TestGuessingIsSlowed(t *testing.T) {
	s := newSite(t)
	s.BehindProxy = true
	guesser := s.as("nobody")
	student := s.as("nobody")
	student.header.Set("X-Forwarded-For", "192.0.2.7")
	for i := range 5 {
		guesser.header.Set("X-Forwarded-For", strings.Repeat("192.0.2.7, ", i)+"192.0.2.9")
		s.want(guesser.signIn("OWNER", "wrong", ""), http.StatusUnauthorized)
	}
	s.want(guesser.signIn("owner", password, ""), http.StatusTooManyRequests)
	for next, want := range map[string]string{
		"/account?x=1": "/account?x=1", "": "/", "//elsewhere.test": "/", `/\elsewhere.test`: "/",
		"https://elsewhere.test": "/", "/\t/elsewhere.test": "/",
		`/#/../\elsewhere.test`: "/", "/#/../\t/elsewhere.test": "/",
	} {
		w := student.signIn("owner", password, next)
		cookie := w.Header().Get("Set-Cookie")
		if w.Header().Get("Location") != want || !strings.Contains(cookie, "HttpOnly; Secure; SameSite=Lax") {
			t.Errorf("after %q: %v", next, w.Header())
		}
	}
	s.now = noon.Add(time.Minute)
	s.want(guesser.signIn("owner", password, ""), http.StatusSeeOther)
}

func TestAnInstructorRunsTheClass(t *testing.T) {
	s := newSite(t)
	teacher := s.as("teacher")
	owner := s.as("owner")
	badRoster := teacher.do(http.MethodPost, "/manage/roster", "file:list.csv", "id,name\n,x\n")
	s.want(badRoster, http.StatusBadRequest, "list.csv:2")
	w := teacher.do(http.MethodPost, "/manage/roster", "file:list.csv", "id;name\n007;=student-7\nOWNER;student-1\n")
	s.want(w, http.StatusOK, "1 student")
	given := regexp.MustCompile(`<code>(.*?)</code>`).FindStringSubmatch(w.Body.String())[1]
	s.want(s.as("nobody").signIn("007", given, ""), http.StatusSeeOther)

	s.judged("owner", "homework", result.AC)
	grades := teacher.get("/manage/marks/homework/grades.csv")
	s.want(grades, http.StatusOK, "owner,owner,100,100", "'=student-7,007,0,0")
	sheet := "Student,ID,SIS Login ID,Section,Homework (7)\nPoints Possible,,,,10\nx,1,owner,A,\n"
	w = teacher.do(http.MethodPost, "/manage/marks/homework/gradebook", "file:export.csv", sheet, "open", "fill")
	filled := inlineFile([]byte(strings.TrimSuffix(sheet, "\n") + "10.00\n"))
	s.want(w, http.StatusOK, template.HTMLEscapeString(string(filled)))

	s.write("problems/homework.yaml", "title: [")
	s.want(teacher.do(http.MethodPost, "/manage/rejudge"), http.StatusUnprocessableEntity, "homework.yaml")
	s.want(owner.get("/problems/homework"), http.StatusOK, "TITLE-homework")
	s.write("problems/homework.yaml", "{title: Mended, samples: [{output: b}]}")
	s.want(teacher.do(http.MethodPost, "/manage/rejudge", "problem", "homework"), http.StatusSeeOther)
	s.want(owner.get("/submissions/1"), http.StatusOK, "Mended", "Queued")

	s.want(teacher.do(http.MethodPost, fmt.Sprintf("/manage/users/%d/reset", s.users["owner"].ID)), http.StatusOK)
	s.want(owner.get("/"), http.StatusSeeOther)
	s.want(owner.get("/api/v1/problems"), http.StatusUnauthorized)
	s.want(s.as("nobody").signIn("owner", password, ""), http.StatusUnauthorized)
}
