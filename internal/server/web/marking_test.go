package web

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

func alias(login string) string { return marking.Alias(&class.Student{Key: login}) }

func workPath(event, problemID, login string) string {
	return fmt.Sprintf("/marking/%s/%s/work/%s", event, problemID, alias(login))
}

// fieldIn returns the value of the first field of some name on a page.
func fieldIn(page *httptest.ResponseRecorder, name string) string {
	match := regexp.MustCompile(`name="` + name + `" value="([^"]*)"`).FindStringSubmatch(page.Body.String())
	if match == nil {
		return ""
	}
	return html.UnescapeString(match[1])
}

// mark opens the page of some work, and saves it with some fields.
func (c *caller) mark(event, problemID, login string, fields ...string) *httptest.ResponseRecorder {
	path := workPath(event, problemID, login)
	version := fieldIn(c.get("%s", path), "version")
	return c.do(http.MethodPost, path, append(fields, "version", version)...)
}

// newMarkedSite has the assignment "essay", whose problem has 100 points from its cases and 10 from a rubric.
func newMarkedSite(t *testing.T) *site {
	t.Parallel()
	s := newSite(t)
	s.write("problems/essay.yaml", `{title: Essay, rubric: [{name: style, points: 10, title: Layout}],
samples: [{input: a, output: b}], hidden: [{input: c, output: d}]}`)
	s.write("assignments/essay.yaml", "{problems: [essay], start: 2027-03-01 11:00Z, end: 2027-03-01 13:00Z}")
	must(0, s.Reload())
	return s
}

func (s *site) wantGrades(event string, texts ...string) {
	s.t.Helper()
	s.want(s.as("teacher").get("/manage/marks/%s/grades.csv", event), http.StatusOK, texts...)
}

func (s *site) feedback(event string) string {
	data := s.as("teacher").get("/manage/marks/%s/feedback.zip", event).Body.Bytes()
	var all strings.Builder
	for _, file := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		all.Write(must(io.ReadAll(must(file.Open()))))
	}
	return all.String()
}

func TestManualMarksStayUnseenUntilTheyAreReleased(t *testing.T) {
	s := newMarkedSite(t)
	id := s.judged("owner", "essay", result.AC)
	s.wantGrades("essay", "owner,owner,,,", "not yet marked for style", "other,other,0,0")
	saved := s.as("assistant").mark("essay", "essay", "owner",
		"rubric.style", "7,5", "comment", "Name <b>this</b>.", "line", "1", "points", "-2", "reason", "No tests.")
	s.want(saved, http.StatusSeeOther)
	s.wantGrades("essay", "owner,owner,105.5,105.5", "Layout: 7.5 of 10")

	pages := []string{"/problems/essay", "/events/essay/marks", fmt.Sprint("/submissions/", id)}
	for _, page := range pages {
		s.want(s.as("owner").get("%s", page), http.StatusOK, "waits for a marker", "!105.5", "!Name &lt;b", "!No tests")
	}
	if feedback := s.feedback("essay"); strings.Contains(feedback, "No tests") || strings.Contains(feedback, "Name &") {
		t.Error("the feedback has manual marks before their release")
	}
	s.want(s.as("teacher").do(http.MethodPost, "/marking/essay/release", "released", "true"), http.StatusSeeOther)
	for _, page := range pages {
		s.want(s.as("owner").get("%s", page), http.StatusOK, "105.5", "Name &lt;b&gt;this", "line 1", "No tests.")
	}
	if feedback := s.feedback("essay"); !strings.Contains(feedback, "SOURCE") || !strings.Contains(feedback, "105.5") {
		t.Errorf("the feedback lacks the mark, or the line that a comment is on:\n%s", feedback)
	}
}

func TestAFaultyMarkComesBackAsItWasTyped(t *testing.T) {
	s := newMarkedSite(t)
	s.judged("owner", "essay", result.AC)
	for cause, fields := range map[string][]string{
		"takes from 0 to 10":     {"rubric.style", "11"},
		"not a number of points": {"rubric.style", "1,000"},
		"Choose whether to add":  {"adjust", "set", "points", "25", "reason", "Fine."},
		"needs a reason":         {"points", "5"},
		"no points to go with":   {"reason", "Late."},
		"from 0 to 110":          {"adjust", "score", "points", "111", "reason", "Fine."},
		"its file has 1 line":    {"line", "2"},
		"may have 5000":          {"points", "1", "reason", strings.Repeat("é", 5001)},
	} {
		answer := s.as("assistant").mark("essay", "essay", "owner", append(fields, "comment", "TYPED")...)
		s.want(answer, http.StatusBadRequest, cause, "TYPED")
	}
	s.wantGrades("essay", "owner,owner,,,")
}

func TestAnItemThatWasMadeSmallerIsMarkedAgain(t *testing.T) {
	s := newMarkedSite(t)
	s.judged("owner", "essay", result.AC)
	marker := s.as("assistant")
	marker.mark("essay", "essay", "owner", "rubric.style", "4")
	s.write("problems/essay.yaml",
		"{rubric: [{name: style, points: 3}], samples: [{input: a, output: b}], hidden: [{input: c, output: d}]}")
	must(0, s.Reload())
	s.wantGrades("essay", "owner,owner,,,")
	s.want(marker.get("%s", workPath("essay", "essay", "owner")), http.StatusOK, "was given 4, and is now worth 3")
}

func TestTwoMarkersDoNotOverwriteEachOther(t *testing.T) {
	s := newMarkedSite(t)
	s.judged("owner", "essay", result.AC)
	path := workPath("essay", "essay", "owner")
	slow := s.as("teacher")
	seen := fieldIn(slow.get("%s", path), "version")
	s.want(s.as("assistant").get("%s", path), http.StatusOK, "teacher has this work open too")
	s.as("assistant").mark("essay", "essay", "owner", "rubric.style", "3", "comment", "THEIRS")

	refused := slow.do(http.MethodPost, path, "version", seen, "rubric.style", "9", "comment", "MINE")
	s.want(refused, http.StatusConflict, "assistant changed this mark", "THEIRS", "MINE", `value="9"`,
		"Layout: 3 of 10")
	s.wantGrades("essay", "owner,owner,103,")
	again := slow.do(http.MethodPost, path, "version", fieldIn(refused, "version"), "rubric.style", "9")
	s.want(again, http.StatusSeeOther)
	s.want(slow.get("%s", path), http.StatusOK, "<b>103</b> marked by hand, by assistant",
		"<b>109</b> marked by hand, by teacher")
}

func TestAConflictKeepsTheChangesOfBothMarkers(t *testing.T) {
	s := newMarkedSite(t)
	s.judged("owner", "essay", result.AC)
	path := workPath("essay", "essay", "owner")
	slow, quick := s.as("teacher"), s.as("assistant")
	quick.mark("essay", "essay", "owner", "rubric.style", "3", "comment", "FIRST", "comment", "SECOND")
	seen := fieldIn(slow.get("%s", path), "version")
	quick.mark("essay", "essay", "owner", "rubric.style", "4", "comment", "SECOND", "comment", "THEIRS")

	refused := slow.do(http.MethodPost, path, "version", seen, "rubric.style", "3", "comment", "FIRST",
		"points", "1", "reason", "MINE")
	s.want(refused, http.StatusConflict, `value="4"`, `!value="3"`, "MINE", "THEIRS</textarea>",
		"!FIRST</textarea>", "!SECOND</textarea>")
}

func TestANewHandInInheritsNoMark(t *testing.T) {
	s := newMarkedSite(t)
	s.judged("owner", "essay", result.WA)
	s.judged("other", "homework", result.WA)
	marker := s.as("assistant")
	marker.mark("essay", "essay", "owner", "rubric.style", "8")
	marker.mark("homework", "homework", "other", "comment", "Off by one.")
	path := workPath("essay", "essay", "owner")
	seen := fieldIn(marker.get("%s", path), "version")
	s.judged("owner", "essay", result.AC)
	s.judged("other", "homework", result.AC)

	s.wantGrades("essay", "owner,owner,,,", "the hand-in changed after it was marked by hand")
	s.wantGrades("homework", "other,other,100,100", "its comments are left out")
	s.want(marker.get("/marking/essay"), http.StatusOK, "mark again", "!Marks that moved")
	s.want(marker.do(http.MethodPost, path, "version", seen), http.StatusConflict, "Another hand-in")
	s.want(marker.get("%s", path), http.StatusOK, "given to an earlier hand-in", `value="8"`)
	marker.mark("essay", "essay", "owner", "rubric.style", "8")
	s.wantGrades("essay", "owner,owner,108,108")
}

func TestAMistakeIsMarkedOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.judged("owner", "homework", result.WA)
	marker := s.as("assistant")
	const path = "/marking/homework/homework/mistakes"
	change := func(fields ...string) *httptest.ResponseRecorder { return marker.do(http.MethodPost, path, fields...) }
	create := []string{"do", "create", "comment", "Forgets the empty list.", "points", "40"}
	alone := fieldIn(marker.get(path), "group")
	s.judged("other", "homework", result.WA)
	s.want(change(append(create, "group", alone)...), http.StatusConflict, "group has changed", "Forgets the empty")
	s.want(change(append(create, "group", fieldIn(marker.get(path), "group"))...), http.StatusSeeOther)
	s.wantGrades("homework", "owner,owner,40,40", "other,other,40,40", "+40 by hand: Forgets the empty list.")

	edit := []string{"do", "edit", "name", "forgets-the-empty", "version", fieldIn(marker.get(path), "version")}
	s.want(change(append(edit, "comment", "Empty.", "points", "55")...), http.StatusSeeOther)
	s.want(change(append(edit, "comment", "Stale.", "points", "1")...), http.StatusConflict)
	s.wantGrades("homework", "owner,owner,55,55", "other,other,55,55")
	s.want(marker.get("%s", workPath("homework", "homework", "other")), http.StatusOK, "<b>40</b> marked",
		"<b>55</b> marked")

	s.judged("other", "homework", result.AC)
	s.wantGrades("homework", "owner,owner,55,55", "other,other,,,")
	s.want(change("do", "remove", "name", "forgets-the-empty", "version", fieldIn(marker.get(path), "version")),
		http.StatusSeeOther)
	s.wantGrades("homework", "owner,owner,0,0", "other,other,100,100")
}

func TestTheTableSaysWhoseMarksMoved(t *testing.T) {
	s := newMarkedSite(t)
	id := s.judged("owner", "homework", result.WA)
	s.now = noon.Add(90 * time.Minute)
	s.judged("other", "homework", result.AC)
	teacher := s.as("teacher")

	// Nobody has opened the table, and yet the marks before the rejudge are known.
	s.want(teacher.do(http.MethodPost, "/manage/rejudge", "submission", fmt.Sprint(id)), http.StatusSeeOther)
	s.want(teacher.get("/marking/homework"), http.StatusOK, "!Marks that moved")
	mended := must(s.Storage.Judgings(id))[0]
	mended.Round = 2
	mended.Result.Verdict = ""
	mended.Result.Cases[1].Verdict = result.AC
	mended.Result.Conclude(s.Catalog.Get().Problems["homework"])
	must(s.Storage.Finish(mended))
	s.want(teacher.get("/marking/homework"), http.StatusOK, "<td>0<td><b>100</b>", "rejudged; WA became AC", "was 0")

	s.write("assignments/homework.yaml", "{problems: [homework], start: 2027-03-01 11:00Z, end: 2027-03-01 13:00Z}")
	must(0, s.Reload())
	s.want(teacher.get("/marking/homework"), http.StatusOK, "<td>100<td><b>0</b>",
		"the rules changed; no attempt counts")
}

func TestFeedbackSaysWhyThereIsNoResult(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.want(s.as("other").submit("homework"), http.StatusAccepted)
	s.now = noon.Add(90 * time.Minute)
	s.judged("owner", "homework", result.AC)
	feedback := s.feedback("homework")
	for text, wanted := range map[string]bool{
		"still to be judged": true, "after the end": true, "judge failed": false, "No submission was found": false,
	} {
		if strings.Contains(feedback, text) != wanted {
			t.Errorf("has %q: %v", text, !wanted)
		}
	}
}

func TestMarkingIsDivided(t *testing.T) {
	s := newMarkedSite(t)
	s.judged("owner", "essay", result.AC)
	s.judged("other", "essay", result.WA)
	divide := s.as("teacher").do(http.MethodPost, "/marking/essay/divide", "marker", "teacher", "marker", "assistant")
	s.want(divide, http.StatusSeeOther)
	next := func(login string) string {
		return s.as(login).get("/marking/essay/essay/next").Header().Get("Location")
	}
	own := next("assistant")
	if theirs := next("teacher"); own == theirs || !strings.Contains(own, "/work/") ||
		!strings.Contains(theirs, "/work/") {
		t.Fatalf("the two markers are sent to %s and %s", own, theirs)
	}
	s.want(s.as("teacher").get("%s", own), http.StatusOK, "for assistant to mark")
	marker := s.as("assistant")
	marker.do(http.MethodPost, own, "version", fieldIn(marker.get("%s", own), "version"), "rubric.style", "1")
	s.want(marker.get("%s", next("assistant")), http.StatusOK, "no more work", "assistant: 1 marked, 0 to go")
	s.want(marker.get("/marking/essay?only=mine"), http.StatusOK, "1 student")
}

func TestARegradeIsAskedAndAnswered(t *testing.T) {
	s := newMarkedSite(t)
	s.judged("owner", "essay", result.AC)
	marker := s.as("assistant")
	marker.mark("essay", "essay", "owner", "rubric.style", "2")
	ask := func() *httptest.ResponseRecorder {
		return s.as("owner").do(http.MethodPost, "/events/essay/regrade", "problem", "essay", "text", "WHY SO LOW")
	}
	s.want(ask(), http.StatusForbidden, "once the marks are released")
	must(0, s.Storage.SetReleased("essay", true, noon))
	s.want(ask(), http.StatusSeeOther)
	s.want(ask(), http.StatusBadRequest, "no answer yet")
	s.want(marker.get("/marking/essay"), http.StatusOK, "1 regrade request")
	request := fieldIn(marker.get("%s", workPath("essay", "essay", "owner")), "request")
	answer := []string{"request", request, "answer", "You are right.", "rubric.style", "6"}
	s.want(marker.mark("essay", "essay", "owner", answer...), http.StatusSeeOther)
	s.want(marker.mark("essay", "essay", "owner", answer...), http.StatusConflict, "has answered")
	s.want(s.as("owner").get("/events/essay/marks"), http.StatusOK, "WHY SO LOW", "You are right.", "106")
	s.want(marker.get("/marking/essay"), http.StatusOK, "!regrade request", "!regrade asked")
}

func TestNamesCanBeHidden(t *testing.T) {
	s := newMarkedSite(t)
	account := &storage.Account{User: model.User{Login: "ab12", Name: "Student One", Role: model.Student},
		Password: password}
	must(0, s.Storage.AddUsers(account))
	s.users["ab12"] = account.User
	s.judged("ab12", "essay", result.WA)
	marker := s.as("assistant")
	marker.mark("essay", "essay", "ab12", "comment", "Fine.", "line", "1")
	for _, page := range []string{"/marking/essay", "/marking/essay/essay/mistakes",
		workPath("essay", "essay", "ab12")} {
		s.want(marker.get("%s", page), http.StatusOK, "Student One")
		s.want(marker.get("%s?names=hidden", page), http.StatusOK, "!Student One", "!ab12", "!/submissions/")
	}
}

func TestOnlyItsOwnUserCanDriveJudgeMark(t *testing.T) {
	s := newMarkedSite(t)
	s.judged("owner", "essay", result.WA)
	server, base := NewMarking(s.books.Of("essay"), "marker", s.Log)
	secret := path.Base(base)
	ask := func(method, address, origin, form string) *httptest.ResponseRecorder {
		r := httptest.NewRequest(method, address, strings.NewReader(form))
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		r.Header.Set("Origin", origin)
		w := httptest.NewRecorder()
		server.ServeHTTP(w, r)
		return w
	}
	const here = "http://127.0.0.1:8000"
	work := here + workPath(secret, "essay", "owner")
	page := ask(http.MethodGet, work, "", "")
	s.want(page, http.StatusOK, "SOURCE", "HIDDEN", "!Sign out")
	form := url.Values{"csrf": {fieldIn(page, "csrf")}, "version": {fieldIn(page, "version")}, "rubric.style": {"4"}}

	values := map[string][]string{
		"{$}": {""}, "{name}": {"site.css"}, "{problem}": {"essay"}, "{file}": {"0"}, "{student}": {alias("owner")},
		"{other}": {alias("other")},
		"{event}": {"essay", secret[:len(secret)-1]}, "{user}": {"1"}, "{image...}": {"a"}, "{submission}": {"1"},
		"{download}": {"grades.csv"},
	}
	for _, route := range routes() {
		method, pattern, found := strings.Cut(route.pattern, " ")
		if !found || strings.HasPrefix(pattern, "/static/") {
			continue
		}
		// Another user of the machine lacks the secret.
		for _, guess := range expand(t, pattern, values) {
			s.want(ask(method, here+guess, "", form.Encode()), http.StatusNotFound, "!"+secret, "!owner")
		}
	}
	// Another site is refused even if it has learnt the secret.
	s.want(ask(http.MethodGet, "http://elsewhere.test:8000"+base, "", ""), http.StatusNotFound, "!owner")
	s.want(ask(http.MethodPost, work, "http://elsewhere.test", form.Encode()), http.StatusForbidden)
	s.want(ask(http.MethodPost, work, "http://127.0.0.1:9000", form.Encode()), http.StatusForbidden)
	s.wantGrades("essay", "owner,owner,,,")
	saved := ask(http.MethodPost, work, here, form.Encode())
	s.want(saved, http.StatusSeeOther)
	s.wantGrades("essay", "owner,owner,4,4")
	if cookies := fmt.Sprint(page.Header()["Set-Cookie"], saved.Header()["Set-Cookie"]); strings.Contains(cookies,
		secret) {
		t.Errorf("the secret is in a cookie, which every port of the machine gets: %s", cookies)
	}
}
