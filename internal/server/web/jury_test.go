package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/server/model"
)

func (c *caller) ask(event, problem, text string) *httptest.ResponseRecorder {
	return c.do(http.MethodPost, "/events/"+event+"/clarifications", "problem", problem, "text", text)
}

// answer sends the jury's form. Fields come first, and so take the place of the usual ones.
func (c *caller) answer(id int, text string, fields ...string) *httptest.ResponseRecorder {
	usual := []string{"question", fmt.Sprint(id), "answer", text, "version", "0", "to", "asker"}
	return c.do(http.MethodPost, "/jury/answer", append(fields, usual...)...)
}

func (c *caller) announce(about, text string) *httptest.ResponseRecorder {
	return c.do(http.MethodPost, "/jury/announce", "about", about, "answer", text)
}

func (s *site) openProblem(login, problem string) {
	must(0, s.Storage.OpenProblem(model.Opening{User: s.users[login].ID, Problem: problem, Time: noon}, noon))
}

func TestNoRouteGivesAClarificationAway(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.write("assignments/resit.yaml",
		"{problems: [practised], only: [owner], start: 2027-03-01 11:00Z, end: 2027-03-01 13:00Z}")
	must(0, s.Reload())
	s.openProblem("owner", "opened")
	owner, jury := s.as("owner"), s.as("assistant")
	const script = " <script>steal()</script>"
	for _, w := range []*httptest.ResponseRecorder{
		owner.ask("homework", "", "OWN-waiting"+script),
		owner.ask("icpc", "icpc", "OWN-question"),
		jury.answer(2, "OWN-answer"+script, "text", "JURY-unused-wording"),
		owner.ask("icpc", "icpc", "OWN-words"),
		jury.answer(3, "ALL-answer", "to", "all", "text", "ALL-wording"+script),
		owner.ask("fall", "opened", "OWN-opened"),
		jury.answer(4, "OWN-opened-answer", "to", "all", "problem", "opened", "text", "ALL-opened-wording"),
		owner.ask("fall", "", "OWN-refiled"),
		jury.answer(5, "JURY-refiled-answer", "to", "all", "problem", "unopened", "text", "JURY-refiled-wording"),
		jury.announce("fall/unopened", "JURY-unopened"),
		jury.announce("later/", "JURY-early"),
		jury.announce("resit/", "OWN-resit"),
		jury.announce("exam/", "JURY-withdrawn"),
		jury.answer(9, "JURY-withdrawn", "version", "1"),
		jury.announce("exam/exam", "ALL-announced"),
	} {
		s.want(w, http.StatusSeeOther)
	}
	values := map[string][]string{
		"{$}": {""}, "{problem}": problemIDs, "{event}": {"homework", "exam", "fall", "icpc", "later", "resit"},
		"{user}": {fmt.Sprint(s.users["owner"].ID)},
	}
	for _, route := range routes() {
		for _, name := range placeholder.FindAllString(route.pattern, -1) {
			if values[name] == nil {
				values[name] = []string{"1", "2"}
			}
		}
	}
	public := []string{"ALL-answer", "ALL-wording", "ALL-announced"}
	own := []string{"OWN-waiting", "OWN-question", "OWN-answer", "OWN-words", "OWN-opened-answer", "OWN-resit"}
	for _, test := range []struct {
		login        string
		secret, seen []string
	}{
		{"nobody", []string{"OWN-", "JURY-", "ALL-"}, nil},
		{"other", []string{"OWN-", "JURY-", "ALL-opened", "-opened", "-unopened"}, public},
		{"owner", []string{"JURY-", "-unopened"}, append(own, "OWN-refiled", "ALL-announced")},
		// The jury proves that the walk would find each secret.
		{"assistant", nil, append(own, "JURY-early", "JURY-unopened", "JURY-withdrawn", "JURY-refiled-answer")},
	} {
		var all strings.Builder
		for _, route := range routes() {
			method, path, found := strings.Cut(route.pattern, " ")
			if !found || method == http.MethodPost && (test.login == "assistant" || strings.HasSuffix(path, "/open")) {
				continue // it would change what there is to find
			}
			c := s.as(test.login)
			for _, path := range expand(t, path, values) {
				for _, query := range []string{"", "?question=2&all&user=owner&as=teacher&problem=opened"} {
					// A form that is refused comes back with its page.
					w := c.do(method, path+query, "question", "2", "place", "-1")
					body := w.Body.String()
					all.WriteString(body)
					for _, secret := range append(test.secret, "<script>steal") {
						if strings.Contains(body, secret) {
							t.Errorf("%s %s%s as %s has %s", method, path, query, test.login, secret)
						}
					}
				}
			}
		}
		for _, text := range test.seen {
			if !strings.Contains(all.String(), text) {
				t.Errorf("%s never saw %s", test.login, text)
			}
		}
	}

	other := s.as("other")
	s.want(other.get("/events/icpc/clarifications"), http.StatusOK, "ALL-wording", "!owner", "!assistant")
	s.want(other.answer(1, "mine"), http.StatusForbidden)
	s.want(other.announce("exam/", "mine"), http.StatusForbidden)
	s.openProblem("other", "opened")
	s.want(other.get("/problems/opened"), http.StatusOK, "ALL-opened-wording", "!OWN-opened<", "!JURY-")
	s.now = noon.Add(23 * time.Hour)
	s.want(other.get("/"), http.StatusOK, "JURY-early", "JURY-unopened", "!JURY-withdrawn")
}

func TestTwoOfTheJuryDoNotAnswerUnawares(t *testing.T) {
	s := newSite(t)
	owner, teacher := s.as("owner"), s.as("teacher")
	s.want(owner.ask("exam", "exam", "May n be 0?"), http.StatusSeeOther)
	s.want(teacher.get("/manage"), http.StatusOK, `data-waiting="1"`)
	s.want(s.as("assistant").answer(1, "FIRST"), http.StatusSeeOther)
	s.want(teacher.get("/manage"), http.StatusOK, `data-waiting="0"`)

	// A form that comes back for another fault must not count as having been told.
	s.want(teacher.answer(1, " "), http.StatusBadRequest, `name="version" value="0"`)
	s.want(teacher.answer(1, "SECOND"), http.StatusConflict, "FIRST", "SECOND</textarea>", `name="version" value="1"`)
	s.want(owner.get("/events/exam"), http.StatusOK, "FIRST", "!SECOND")
	s.want(teacher.answer(1, "SECOND", "version", "1"), http.StatusSeeOther)
	s.want(owner.get("/events/exam"), http.StatusOK, "!FIRST", "SECOND", "changed")
}

func TestQuestionsHaveLimits(t *testing.T) {
	s := newSite(t)
	c := s.as("owner")
	s.want(c.ask("later", "", "Early?"), http.StatusNotFound)
	s.want(c.ask("practice", "", "Practice?"), http.StatusNotFound)
	for _, problem := range []string{"unopened", "exam", "missing"} {
		s.want(c.ask("fall", problem, "TYPED"), http.StatusBadRequest, "Choose from the list", "TYPED</textarea>")
	}
	s.want(c.ask("exam", "", " \r\n"), http.StatusBadRequest, "is empty")
	s.want(c.ask("exam", "", strings.Repeat("é", 2001)), http.StatusBadRequest, "2000 characters, and has 2001")
	for range 5 {
		s.want(c.ask("exam", "", strings.Repeat("é", 2000)), http.StatusSeeOther)
	}
	s.want(c.ask("exam", "", "TYPED"), http.StatusTooManyRequests, "60 seconds", "TYPED</textarea>")
	s.now = s.now.Add(10 * time.Minute)
	for range 5 {
		s.want(c.ask("exam", "", "Again?"), http.StatusSeeOther)
	}
	s.now = s.now.Add(time.Minute)
	s.want(c.ask("exam", "", "TYPED"), http.StatusBadRequest, "10 questions that wait", "TYPED</textarea>")
	s.want(s.as("teacher").answer(1, strings.Repeat("x", 4001)), http.StatusBadRequest, "4000 characters")
	s.want(s.as("teacher").answer(1, "No."), http.StatusSeeOther)
	s.want(c.ask("exam", "", "One more?"), http.StatusSeeOther)
}
