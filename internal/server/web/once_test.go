package web

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// send posts a form as a page does, and follows the redirect, which there must be.
func (c *caller) send(path string, fields ...string) (page *httptest.ResponseRecorder, address string) {
	c.t.Helper()
	w := c.do(http.MethodPost, path, append(fields, onceField, "from-one-page")...)
	c.want(w, http.StatusSeeOther)
	for _, cookie := range w.Result().Cookies() {
		if cookie.Name == sessionCookie {
			c.session = cookie.Value
		}
	}
	address, _, _ = strings.Cut(w.Header().Get("Location"), "#")
	return c.get("%s", strings.Replace(address, "wait=5", "", 1)), address
}

func (s *site) submitted() int { return len(must(s.Storage.Submissions(storage.Filter{}))) }

func TestEveryFormOfAPageIsSentOnce(t *testing.T) {
	for _, route := range routes() {
		isPagePost := strings.HasPrefix(route.pattern, "POST") && route.audience != programs
		if isPagePost && route.form == "" && !strings.HasSuffix(route.pattern, "/draft") {
			t.Errorf("%s names no form to return to", route.pattern)
		}
	}
	entries := must(assets.ReadDir("templates"))
	postForm := regexp.MustCompile(`(?s)<form[^>]*method="post".*?</form>`)
	for _, entry := range entries {
		for _, form := range postForm.FindAllString(string(must(assets.ReadFile("templates/"+entry.Name()))), -1) {
			if !strings.Contains(form, `template "csrf"`) && !strings.Contains(form, `template "once"`) {
				t.Errorf("%s has a form with no once field: %.80s", entry.Name(), form)
			}
		}
	}
}

func TestARepeatedFormDoesNothingTwice(t *testing.T) {
	s := newSite(t)
	owner := s.as("owner")
	var clicks sync.WaitGroup
	for i := range 4 {
		clicks.Go(func() {
			owner.do(http.MethodPost, "/problems/homework/submit", "source",
				"a", "typed", fmt.Sprint(i), onceField, "x")
		})
	}
	clicks.Wait()
	// What is in memory is lost in a restart, and the time may run out meanwhile.
	s.answers.kept = nil
	s.now = noon.Add(2 * time.Hour)
	again := owner.do(http.MethodPost, "/problems/homework/submit", "source", "a", onceField, "x")
	if s.submitted() != 1 || !strings.Contains(again.Header().Get("Location"), "attempt=1") {
		t.Fatalf("%d submissions, and the last click led to %v", s.submitted(), again.Header())
	}
	s.now = noon
	owner.do(http.MethodPost, "/problems/homework/submit", "source", "edited after Back", onceField, "x")
	if s.submitted() != 2 {
		t.Errorf("other source from the same page was not taken")
	}

	token := regexp.MustCompile(`JUDGE_TOKEN=(\w+)`)
	first, address := owner.send("/account/token")
	second, _ := owner.send("/account/token")
	owner.token = token.FindStringSubmatch(first.Body.String())[1]
	s.want(second, http.StatusOK, owner.token)
	s.want(owner.get("%s", address), http.StatusOK, owner.token)
	s.want(owner.get("/api/v1/problems"), http.StatusOK)
	s.want(s.as("other").get("%s", address), http.StatusOK, "!"+owner.token)
	s.now = noon.Add(answerLife + time.Second)
	s.want(owner.get("%s", address), http.StatusOK, "!"+owner.token)
}

func TestASecondClickSurvivesTheNewPassword(t *testing.T) {
	s := newSite(t)
	owner := s.as("owner")
	page, _ := owner.send("/account/password", "current", password, "password", "a new one", "again", "a new 1")
	s.want(page, http.StatusBadRequest, "differ")
	fields := []string{"current", password, "password", "a new one", "again", "a new one"}
	secondClick := *owner
	page, _ = owner.send("/account/password", fields...)
	s.want(page, http.StatusOK, "The password is changed")
	page, _ = secondClick.send("/account/password", fields...)
	s.want(page, http.StatusOK, "The password is changed")
}

func TestAnErrorReturnsToTheFormWithWhatWasTyped(t *testing.T) {
	s := newSite(t)
	page, _ := s.as("teacher").send("/manage/users", "login", "OWNER", "name", "TYPED", "role", "instructor")
	s.want(page, http.StatusBadRequest, `role="alert"`, `value="TYPED"`, "<option selected>instructor")
	page, _ = s.as("").send("/sign-in", "login", "TYPED", "password", "NOT-KEPT")
	s.want(page, http.StatusUnauthorized, `value="TYPED"`, "!NOT-KEPT")

	owner := s.as("owner")
	page, _ = owner.send("/problems/homework/submit", "source", "TYPED", "csrf", "stale")
	s.want(page, http.StatusForbidden, "earlier session", "TYPED</textarea>")
	page, _ = owner.send("/problems/homework/submit", "source", "TYPED", "file:a.py", "1", "file:b.go", "2")
	s.want(page, http.StatusBadRequest, "one language", "TYPED</textarea>", "!--language")
	signedOut := s.as("").do(http.MethodPost, "/problems/homework/submit", "source", "TYPED")
	s.want(signedOut, http.StatusForbidden, "signed out", "TYPED</textarea>")
	if s.submitted() != 0 {
		t.Errorf("%d submissions were taken", s.submitted())
	}
}

func TestAnIdempotencyKeyIsOneUsers(t *testing.T) {
	s := newSite(t)
	for i, login := range []string{"owner", "other"} {
		c := s.as(login)
		c.header.Set("Idempotency-Key", "k")
		for range 2 * s.Rate {
			s.want(c.submit("homework"), http.StatusAccepted, fmt.Sprintf(`{"id":%d}`, i+1))
		}
		s.want(c.submit("practised"), http.StatusUnprocessableEntity, "another problem")
	}
}

func TestKeptAnswersAreBounded(t *testing.T) {
	var all answers
	for i := range 2 * answersEach {
		a, _ := all.begin(fmt.Sprint(i), "one user", noon)
		all.finish(a)
	}
	if len(all.kept) != answersEach || all.kept[0].key != fmt.Sprint(answersEach) {
		t.Errorf("%d are kept, from %s on", len(all.kept), all.kept[0].key)
	}
}

func TestLargeAnswersPushOutOnlyTheirOwnersOthers(t *testing.T) {
	var all answers
	keep := func(owner string, size int) *answer {
		a, _ := all.begin(fmt.Sprint(owner, size), owner, noon)
		a.body.Write(make([]byte, size))
		all.finish(a)
		return a
	}
	passwords := keep("teacher", 100)
	keep("student", answerBytes/2)
	latest := keep("student", answerBytes/2+1)
	if len(all.kept) != 2 || all.kept[0] != passwords || all.kept[1] != latest {
		t.Errorf("%d are kept, and the first is the %s's", len(all.kept), all.kept[0].owner)
	}
}

func TestTooMuchTextIsNotHandedBack(t *testing.T) {
	s := newSite(t)
	owner := s.as("owner")
	w := owner.do(http.MethodPost, "/problems/homework/submit", "source", strings.Repeat("<", textRoom), onceField, "x")
	if w.Code != http.StatusRequestEntityTooLarge || w.Body.Len() > textRoom {
		t.Errorf("status %d, with %d bytes", w.Code, w.Body.Len())
	}
}

func TestAnUnreadFormKeepsNoTurn(t *testing.T) {
	s := newSite(t)
	must(s.Storage.Submit(model.Submission{User: s.users["owner"].ID, Problem: "homework", Time: noon},
		nil, storage.Cap{}))
	close(s.closing) // which ends the wait at once
	s.MaxUpload = 1
	w := s.as("owner").do(http.MethodPost, "/problems/homework/submit?wait=1",
		"source", strings.Repeat("a", 2*formRoom))
	s.want(w, http.StatusRequestEntityTooLarge)
	owner := visit{Server: s.Server, user: s.users["owner"]}
	if len(owner.share().requests) > 0 {
		t.Error("the request still has its turn")
	}
}

func TestTheLogHasTheStatusOfARefusedForm(t *testing.T) {
	s := newSite(t)
	var log strings.Builder
	s.Log = slog.New(slog.NewTextHandler(&log, nil))
	s.as("").send("/sign-in", "login", "owner", "password", "wrong")
	if !strings.Contains(log.String(), "method=POST path=/sign-in status=401") {
		t.Errorf("the log has\n%s", &log)
	}
}

func TestDraftsAreBoundedAndNeverStopAnAttempt(t *testing.T) {
	s := newSite(t)
	owner := s.as("owner")
	tooLarge := strings.Repeat("a", editorBytes+1)
	w := owner.do(http.MethodPost, "/problems/homework/submit", "shown", "python", "source", tooLarge, "file:a.py", "1")
	s.want(w, http.StatusSeeOther)

	// JSON takes six bytes for each of these.
	fields := []string{"shown", "python", "source", strings.Repeat("\x01", editorBytes)}
	for _, id := range []string{"practised", "homework", "homework"} {
		s.want(owner.do(http.MethodPost, "/problems/"+id+"/draft", fields...), http.StatusNoContent)
	}
	s.want(owner.do(http.MethodPost, "/problems/exam/draft", fields...),
		http.StatusRequestEntityTooLarge, "Your drafts")
	s.want(s.as("other").do(http.MethodPost, "/problems/exam/draft", fields...), http.StatusNoContent)
	s.want(owner.do(http.MethodPost, "/problems/exam/submit", fields...), http.StatusSeeOther)
	if s.submitted() != 2 {
		t.Errorf("%d submissions were taken", s.submitted())
	}
}

func TestAScriptCanPasteAsMuchAsItsProblemAllows(t *testing.T) {
	s := newSite(t)
	s.write("problems/practised.yaml", "limits: {source: 3MiB}\nsamples: [{input: a, output: b}]")
	must(0, s.Catalog.Reload())
	owner := s.as("owner")
	source := strings.Repeat("<", textRoom+1)
	s.want(owner.do(http.MethodPost, "/problems/practised/submit", "source", source), http.StatusSeeOther)
	refused := owner.do(http.MethodPost, "/problems/homework/submit", "source", source)
	if refused.Code != http.StatusRequestEntityTooLarge || refused.Body.Len() > textRoom {
		t.Errorf("a smaller problem answered %d, with %d bytes", refused.Code, refused.Body.Len())
	}
}
