package web

import (
	"bytes"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/signin"
	"github.com/judge/judge/internal/server/storage"
)

// hiddenFields returns those of the page's form that posts to a path, as a browser would send them.
func hiddenFields(page *httptest.ResponseRecorder, path string) (fields []string) {
	_, form, _ := strings.Cut(page.Body.String(), `action="`+path+`"`)
	form, _, _ = strings.Cut(form, "</form>")
	hidden := regexp.MustCompile(`<input type="hidden" name="(\w+)" value="([^"]*)">`)
	for _, match := range hidden.FindAllStringSubmatch(form, -1) {
		fields = append(fields, match[1], html.UnescapeString(match[2]))
	}
	return fields
}

// press sends a page's form with some more fields, and returns the page that this leads to.
func (c *caller) press(page *httptest.ResponseRecorder, path string, fields ...string) *httptest.ResponseRecorder {
	c.t.Helper()
	next, _ := c.send(path, append(hiddenFields(page, path), fields...)...)
	return next
}

func (s *site) addUser(login, name string, role model.Role) {
	account := &storage.Account{User: model.User{Login: login, Name: name, Role: role}, Password: password}
	must(0, s.Storage.AddUsers(account))
	s.users[login] = account.User
}

func shownPasswords(page *httptest.ResponseRecorder) (passwords []string) {
	for _, match := range regexp.MustCompile(`<code>(.*?)</code>`).FindAllStringSubmatch(page.Body.String(), -1) {
		passwords = append(passwords, match[1])
	}
	return passwords
}

func TestARosterIsPreviewedAndAddedOnce(t *testing.T) {
	s := newSite(t)
	teacher := s.as("teacher")
	const roster = "id,name,email\nab12,\"Student \"\"1\"\" \xe9\",ab@example.edu\nOWNER,Student 2,\n"
	preview := teacher.press(teacher.get("/manage/users"), "/manage/roster", "file:list.csv", roster)
	s.want(preview, http.StatusOK, "1 new student", "ab@example.edu", "1 with an account", "Student 2", "guessed",
		"!<code>", "!"+s.Scratch)
	if _, err := s.Storage.UserByLogin("ab12"); err == nil {
		t.Fatal("the preview added a student")
	}
	first := shownPasswords(teacher.press(preview, "/manage/roster/confirm"))
	second := shownPasswords(teacher.press(preview, "/manage/roster/confirm"))
	if len(first) != 1 || !slices.Equal(first, second) {
		t.Fatalf("two clicks gave %q and %q", first, second)
	}
	s.now = s.now.Add(time.Hour)
	s.want(teacher.press(preview, "/manage/roster/confirm"), http.StatusConflict, "Nobody was added", "Add the class")
	added := must(s.Storage.Authenticate("ab12", first[0]))
	if added.Name != `Student "1" é` || !slices.Equal(added.Aliases, []string{"ab@example.edu"}) {
		t.Errorf("the account is %+v", added)
	}
	again := teacher.press(teacher.get("/manage/users"), "/manage/roster", "file:list.csv", roster)
	s.want(again, http.StatusOK, "nothing to do", "!/confirm")
}

func TestWithAProviderARosterGivesNoPasswords(t *testing.T) {
	s := newSite(t)
	s.Provider = new(signin.Provider)
	teacher := s.as("teacher")
	preview, _ := teacher.send("/manage/roster", "preview", "true", "file:list.csv", "id,name\nab12,Student 1\n")
	s.want(teacher.press(preview, "/manage/roster/confirm"), http.StatusOK, "Added 1 student", "!<code>", "!.csv")
	s.want(teacher.get("/manage/users"), http.StatusOK, "ab12", "/manage/sign-ins")
	if _, err := s.Storage.Authenticate("ab12", ""); err == nil {
		t.Error("the empty password opens the account")
	}
}

func TestManyPasswordsAreResetTogether(t *testing.T) {
	s := newSite(t)
	teacher := s.as("teacher")
	id := func(login string) string { return fmt.Sprint(s.users[login].ID) }
	for bad, status := range map[string]int{"999": http.StatusNotFound, id("teacher"): http.StatusBadRequest} {
		page, _ := teacher.send("/manage/passwords/confirm", "users", id("owner")+" "+bad)
		s.want(page, status, "Add the class")
	}
	users := teacher.get("/manage/users")
	s.want(users, http.StatusOK, `name="all" value="`+id("other")+" "+id("owner")+`"`)
	s.want(teacher.press(users, "/manage/passwords"), http.StatusBadRequest, "Tick the users")
	question := teacher.press(users, "/manage/passwords", "user", id("owner"), "user", id("other"), "user", id("owner"))
	s.want(question, http.StatusOK, "Reset 2 passwords?")
	must(s.Storage.Authenticate("owner", password))

	owner := s.as("owner")
	given := shownPasswords(teacher.press(question, "/manage/passwords/confirm"))
	teacher.press(question, "/manage/passwords/confirm")
	must(s.Storage.Authenticate("owner", given[0]))
	must(s.Storage.Authenticate("other", given[1]))
	s.want(owner.get("/"), http.StatusSeeOther)
}

const canvasExport = "Student,ID,SIS Login ID,Section,Homework (7)\nPoints Possible,,,,10\n"

func TestAGradebookLeavesAloneThoseWhoCanStillHandIn(t *testing.T) {
	s := newSite(t)
	s.judged("owner", "homework", result.AC)
	s.now = noon.Add(90 * time.Minute)
	fill := func(event, owner, other string, texts ...string) {
		t.Helper()
		const rows = canvasExport + "x,1,owner,A,%s\ny,2,other,A,%s\n"
		page, _ := s.as("teacher").send("/manage/marks/"+event+"/gradebook", "file:a.csv", fmt.Sprintf(rows, "", "3"))
		page.Body = bytes.NewBufferString(html.UnescapeString(page.Body.String()))
		s.want(page, http.StatusOK, append(texts, string(inlineFile(fmt.Appendf(nil, rows, owner, other)))+`"`)...)
	}
	s.judged("other", "homework", result.WA)
	fill("homework", "10.00", "3", "Homework (7)", "1 of 2 students", "100 here is 10 there",
		"other (other), whose deadline is 1 Mar 2027, 14:00")
	s.now = noon.Add(3 * time.Hour)
	fill("homework", "10.00", "0.00", "2 of 2 students", "!can still hand in")
	s.judged("other", "practised", result.AC)
	fill("practice", "0.00", "10.00", "!can still hand in")
}

func TestAFaultyTableReturnsToItsForm(t *testing.T) {
	teacher := newSite(t).as("teacher")
	page, _ := teacher.send("/manage/roster", "preview", "true", "file:list.csv", "id,name\n,x\n")
	teacher.want(page, http.StatusBadRequest, "list.csv:2", "Add the class")
	const twoColumns = "Student,ID,SIS Login ID,Section,A (7),B (8)\nPoints Possible,,,,10,10\nx,1,owner,A,,\n"
	page, _ = teacher.send("/manage/marks/exam/gradebook", "file:export.csv", twoColumns)
	teacher.want(page, http.StatusBadRequest, "export.csv", "B (8)", "<details open>", "!--column")
}

func TestRejudgeAsksFirstAndKeepsToItsCount(t *testing.T) {
	s := newSite(t)
	teacher := s.as("teacher")
	picked := s.judged("owner", "homework", result.WA)
	s.judged("owner", "homework", result.AC)
	s.judged("other", "exam", result.WA)
	// The button sends the filter's own form, so it has what is typed there.
	s.want(teacher.get("/submissions"), http.StatusOK, `<button>Filter</button> <button formaction="/manage/rejudge">`)
	whole := teacher.get("/manage/rejudge?problem=&verdict=&user=&outdated=")
	s.want(whole, http.StatusOK, "Rejudge 3 submissions?", "every problem")
	wrong := teacher.get("/manage/rejudge?verdict=WA")
	question := teacher.get("/manage/rejudge?problem=homework&verdict=WA&user=own")
	s.want(question, http.StatusOK, "Rejudge 1 submission?", "TITLE-homework", "By: owner")
	s.want(teacher.do(http.MethodPost, "/manage/rejudge", "user", "own"), http.StatusNotFound)

	s.judged("owner", "homework", result.WA) // too late for the question
	teacher.press(question, "/manage/rejudge")
	teacher.press(question, "/manage/rejudge")
	if backlog := must(s.Storage.Backlog()); backlog != 1 || must(s.Storage.Submission(picked)).Round != 2 {
		t.Errorf("%d are queued, and the one picked is %+v", backlog, must(s.Storage.Submission(picked)))
	}
	accepted := &result.Result{Overall: result.Overall{Verdict: result.AC}}
	must(s.Storage.Finish(model.Judging{Submission: picked, Round: 2, Result: accepted}))
	s.want(teacher.press(wrong, "/manage/rejudge"), http.StatusConflict, "none was rejudged", `name="count"`)
	if must(s.Storage.Backlog()) != 0 {
		t.Error("a question that is out of date was acted on")
	}
}

func TestOutOfDateResultsAreFlaggedAndRejudgedAlone(t *testing.T) {
	s := newSite(t)
	teacher := s.as("teacher")
	s.edit("homework", threeCases)
	must(s.Storage.Finish(s.startJudging()))
	s.judged("owner", "exam", result.WA)
	s.want(teacher.get("/manage"), http.StatusOK, "!out of date")
	s.edit("homework", strings.Replace(threeCases, "output: c", "output: d", 1))
	must(s.Storage.Finish(s.startJudging()))
	s.want(teacher.get("/manage"), http.StatusOK, "homework: 1 result<", "/manage/rejudge?outdated=true")
	s.want(teacher.get("/submissions?outdated=true"), http.StatusOK, "#1<", "out of date</small>", "!#2<", "!#3<")
	s.want(teacher.get("/submissions/1"), http.StatusOK, "This result is out of date")
	s.want(s.as("owner").get("/submissions?outdated=true"), http.StatusOK, "#3<", "!out of date")

	teacher.press(teacher.get("/manage/rejudge?outdated=true"), "/manage/rejudge")
	if must(s.Storage.Backlog()) != 1 || must(s.Storage.Submission(1)).Status != model.Queued {
		t.Error("not just the one that is out of date is queued")
	}
	s.want(teacher.get("/manage"), http.StatusOK, "!out of date")
}

func TestAReloadIsAnnouncedOnce(t *testing.T) {
	teacher := newSite(t).as("teacher")
	teacher.want(teacher.get("/manage?reloaded"), http.StatusOK, "!was reloaded")
	w := teacher.do(http.MethodPost, "/manage/reload", onceField, "x")
	cookie := w.Result().Cookies()[0]
	teacher.header.Set("Cookie", cookie.Name+"="+cookie.Value)
	page := teacher.get("%s", w.Header().Get("Location"))
	teacher.want(page, http.StatusOK, "was reloaded at 1 Mar 2027, 12:00 UTC")
	if removal := page.Result().Cookies()[0]; removal.Name != cookie.Name || removal.MaxAge >= 0 {
		t.Errorf("the notice would be shown again: %v", removal)
	}
}

func TestUsersAreFoundByNameAndToldApart(t *testing.T) {
	s := newSite(t)
	for login, name := range map[string]string{"ab12": "Élève One", "cd34": "Élève One", "one": "Student 3"} {
		s.addUser(login, name, model.Student)
		s.judged(login, "homework", result.AC)
	}
	teacher := s.as("teacher")
	s.want(teacher.get("/submissions?user=one,+ELEVE"), http.StatusOK, "(ab12)", "(cd34)", "!Student 3")
	s.want(teacher.get("/submissions?user=one"), http.StatusOK, "FILE-one", "!FILE-ab12", "Like it are", "(ab12)")
	s.want(teacher.get("/submissions?user=nobody"), http.StatusNotFound, `value="nobody"`, "!FILE-")
	s.want(teacher.get("/manage/users?q=eleve"), http.StatusOK, "2 of 7 users", "ab12", "!Student 3")
	s.want(s.as("owner").get("/submissions?user=eleve"), http.StatusOK, "!ab12")
}

func TestANameAndARoleCanBeChanged(t *testing.T) {
	s := newSite(t)
	teacher := s.as("teacher")
	owner := s.as("owner")
	path := fmt.Sprint("/manage/users/", s.users["owner"].ID)
	form := teacher.get("%s", path)
	s.want(teacher.press(form, path, "name", "a\nb", "role", "ta"), http.StatusBadRequest, `value="ta" selected`)
	s.want(teacher.press(form, path, "name", "Student 1", "role", "ta"), http.StatusOK, "Student 1", `">ta<`)
	own := fmt.Sprint("/manage/users/", s.users["teacher"].ID)
	s.want(teacher.do(http.MethodPost, own, "role", "student"), http.StatusBadRequest, "another instructor")
	last := s.users["teacher"]
	last.Role = model.Assistant
	if err := s.Storage.UpdateUser(last); err == nil {
		t.Error("the last instructor lost the role")
	}

	// The session that is open already is now an assistant's.
	s.want(owner.get("/submissions"), http.StatusOK, "All submissions", "!Rejudge")
	for _, route := range manageRoutes() {
		method, pattern, _ := strings.Cut(route.pattern, " ")
		path := strings.NewReplacer("{event}", "exam", "{download}", "grades.csv", "{user}", "1").Replace(pattern)
		want := http.StatusForbidden
		if strings.HasSuffix(path, "grades.csv") {
			want = http.StatusOK
		}
		if got := owner.do(method, path).Code; got != want {
			t.Errorf("%s gives an assistant %d, want %d", route.pattern, got, want)
		}
	}
}
