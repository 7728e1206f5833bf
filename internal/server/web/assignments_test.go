package web

import (
	"cmp"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
)

// formOf returns the fields that a browser would send for the form of a page whose field "form" has a value.
func formOf(t *testing.T, page *httptest.ResponseRecorder, name string) url.Values {
	t.Helper()
	attribute := func(tag, key string) string {
		match := regexp.MustCompile(` ` + key + `="([^"]*)"`).FindStringSubmatch(tag)
		if match == nil {
			return ""
		}
		return html.UnescapeString(match[1])
	}
	controls := regexp.MustCompile(`(?s)<input [^>]*>|(<textarea [^>]*>)\n(.*?)</textarea>|<select .*?</select>`)
	selected := regexp.MustCompile(`<option[^>]* selected>`)
	for form := range strings.SplitSeq(page.Body.String(), "<form ") {
		fields := url.Values{}
		for _, match := range controls.FindAllStringSubmatch(form, -1) {
			tag := match[0]
			value := attribute(cmp.Or(selected.FindString(tag), tag), "value")
			if match[1] != "" {
				value = strings.ReplaceAll(html.UnescapeString(match[2]), "\n", "\r\n")
			}
			// The box that confirms is required, so a browser sends the form only with it.
			isTicked := strings.Contains(tag, " checked") || strings.Contains(tag, " required")
			if attribute(tag, "type") != "checkbox" || isTicked {
				fields.Add(attribute(tag, "name"), value)
			}
		}
		if fields.Get("form") == name {
			fields.Del("once")
			return fields
		}
	}
	t.Fatalf("there is no form %q in:\n%s", name, page.Body)
	return nil
}

// sendForm sends one of a page's forms to an address, with some fields changed.
func (c *caller) sendForm(
	page *httptest.ResponseRecorder, name, to string, typed ...string,
) *httptest.ResponseRecorder {
	c.t.Helper()
	form := formOf(c.t, page, name)
	for pair := range slices.Chunk(typed, 2) {
		form[pair[0]] = strings.Split(pair[1], "|")
	}
	var fields []string
	for key, values := range form {
		for _, value := range values {
			fields = append(fields, key, value)
		}
	}
	return c.do(http.MethodPost, to, fields...)
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got := string(must(os.ReadFile(path))); got != want {
		t.Errorf("%s has:\n%s\nwant:\n%s", path, got, want)
	}
}

const (
	homeworkForm = "/manage/assignments/homework"
	homeworkFile = `# Set in week 1.
title:    Homework   # as on the slides
description: |
  Read this.

  And this.
problems:
  - homework # the easy one
timezone: UTC
start: 2027-03-01 11:00
end: 2027-03-01 13:00 # agreed with the class
feedback: full
practice: true
`
)

func newTermSite(t *testing.T) (s *site, teacher *caller, path string) {
	s = newSite(t)
	s.write("assignments/homework.yaml", homeworkFile)
	must(0, s.Reload())
	return s, s.as("teacher"), filepath.Join(s.course, "assignments", "homework.yaml")
}

func TestAnAssignmentIsMadeInTheBrowser(t *testing.T) {
	s, teacher, _ := newTermSite(t)
	send := func(page *httptest.ResponseRecorder, typed ...string) *httptest.ResponseRecorder {
		return teacher.sendForm(page, "settings", newAssignmentForm, typed...)
	}
	page := send(teacher.get(newAssignmentForm), "id", "week-2", "title", "Week: 2 <b>",
		"problem", "practised|homework",
		"place.homework", "1", "start", "2027-03-01T12:30", "end", "2027-03-09T12:00", "attempts", "3",
		"late.penalty", "10%", "late.until", "2d", "only", "owner, other")
	s.want(page, http.StatusUnprocessableEntity, "takes work until 2027-03-01 13:00", "Week: 2 &lt;b&gt;")
	page = send(page, "start", "2027-03-02T12:00", "late.max", "half")
	s.want(page, http.StatusUnprocessableEntity, "percentage", "max: half")
	page = send(page, "late.max", "", "id", "Exam")
	s.want(page, http.StatusConflict, "is taken")
	for _, id := range []string{"../x", ".x", "new", "", strings.Repeat("x", 300)} {
		s.want(send(page, "id", id), http.StatusUnprocessableEntity, "The id")
	}
	if written, _ := filepath.Glob(filepath.Join(s.data, "*", "*.yaml")); len(written) > 0 {
		t.Fatalf("a refused form wrote %s", written)
	}
	saved := send(page, "id", "week-2")
	s.want(saved, http.StatusSeeOther)
	s.want(teacher.get("%s", saved.Header().Get("Location")), http.StatusOK, "It is saved")
	wantFile(t, filepath.Join(s.data, "assignments", "week-2.yaml"), `format: 1
title: 'Week: 2 <b>'
problems: [homework, practised]
timezone: UTC
start: 2027-03-02 12:00
end: 2027-03-09 12:00
late: {penalty: 10%, until: 2d}
attempts: 3
only: [owner, other]
`)
	s.want(s.as("owner").get("/"), http.StatusOK, "starts 2 Mar 2027, 12:00")
}

func TestAnEditKeepsTheFileAndOthersChanges(t *testing.T) {
	s, teacher, path := newTermSite(t)
	page := teacher.get(homeworkForm)
	s.want(teacher.sendForm(page, "settings", homeworkForm), http.StatusSeeOther)
	wantFile(t, path, homeworkFile)

	theirs := strings.Replace(homeworkFile, "Homework ", "Theirs ", 1)
	s.write("assignments/homework.yaml", theirs)
	page = teacher.sendForm(page, "settings", homeworkForm, "end", "2027-03-01T14:00", "problem", "homework|practised")
	s.want(page, http.StatusConflict, "title is now “Theirs”")
	wantFile(t, path, theirs)
	s.want(teacher.sendForm(page, "settings", homeworkForm), http.StatusSeeOther)
	wantFile(t, path, strings.NewReplacer("13:00", "14:00", "one\n", "one\n  - practised\n").Replace(theirs))
	s.want(s.as("owner").get("/events/homework"), http.StatusOK, "Theirs", "ends 1 Mar 2027, 14:00")
}

func TestAnEditThatCannotBeInForceIsNotMade(t *testing.T) {
	s, teacher, path := newTermSite(t)
	page := teacher.get(homeworkForm)
	s.write("problems/exam.yaml", "title: [")
	refused := teacher.sendForm(page, "settings", homeworkForm, "title", "New")
	s.want(refused, http.StatusUnprocessableEntity, "exam.yaml")
	wantFile(t, path, homeworkFile)
	must(0, os.Chmod(path, 0o444))
	s.want(teacher.get(homeworkForm), http.StatusOK, "may not change")
	s.want(teacher.sendForm(page, "settings", homeworkForm, "title", "New"), http.StatusConflict, "may not change")
	wantFile(t, path, homeworkFile)
	s.want(teacher.get("/manage/assignments/practice"), http.StatusNotFound)
}

func TestExtensionsAreGivenAndWithdrawn(t *testing.T) {
	s, teacher, path := newTermSite(t)
	const address = homeworkForm + "/extensions"
	page := teacher.get(homeworkForm)
	give := func(typed ...string) *httptest.ResponseRecorder {
		return teacher.sendForm(page, "extension", address, typed...)
	}
	s.want(give("login", "ownr", "extra", "1d"), http.StatusUnprocessableEntity, "No student", `value="ownr"`)
	s.want(give("login", "owner"), http.StatusUnprocessableEntity, "either")
	s.want(give("login", "owner", "until", "2027-03-01T12:30"), http.StatusUnprocessableEntity, "must be after")
	s.want(give("login", "OWNER", "extra", "1d"), http.StatusSeeOther)
	wantFile(t, path, homeworkFile+"students:\n  owner: {extra: 1d}\n")
	s.want(give("login", "owner", "extra", "2d"), http.StatusConflict, "now “1d”")

	s.now = noon.Add(5 * time.Hour)
	s.judged("owner", "homework", result.AC)
	page = teacher.sendForm(teacher.get(homeworkForm), "withdraw owner", address, "withdraw", "")
	s.want(page, statusUnconfirmed, "1 attempt would no longer count", "would change: owner")
	s.want(teacher.sendForm(page, "withdraw owner", address, "withdraw", ""), http.StatusSeeOther)
	wantFile(t, path, homeworkFile)
}

func TestLengtheningAsksFirst(t *testing.T) {
	s, teacher, path := newTermSite(t)
	const icpcForm = "/manage/assignments/icpc"
	page := teacher.sendForm(teacher.get(icpcForm), "settings", icpcForm, "end", "2027-03-01 13:10Z")
	s.want(page, statusUnconfirmed, "would show verdicts")

	s.now = noon.Add(2 * time.Hour)
	s.judged("owner", "homework", result.AC)
	page = teacher.sendForm(teacher.get(homeworkForm), "settings", homeworkForm, "end", "2027-03-01T15:00")
	s.want(page, statusUnconfirmed, "opens again", "1 earlier attempt", "would change: owner")
	// The tick was for another end.
	page = teacher.sendForm(page, "settings", homeworkForm, "end", "2027-03-01T16:00")
	s.want(page, statusUnconfirmed)
	wantFile(t, path, homeworkFile)
	s.want(teacher.sendForm(page, "settings", homeworkForm), http.StatusSeeOther)
	s.want(s.as("owner").get("/events/homework"), http.StatusOK, "16:00", "data-mark>100<")
}

func TestAChangeThatMovesOnlyRubricPointsAsksFirst(t *testing.T) {
	s := newMarkedSite(t)
	s.write("assignments/essay.yaml",
		"{problems: [essay], start: 2027-03-01 11:00Z, end: 2027-03-01 11:30Z, late: {penalty: 10%, until: 1d}}")
	must(0, s.Reload())
	s.judged("owner", "essay", result.WA) // late, and worth nothing to the judge
	s.judged("other", "essay", result.WA)
	const form = "/manage/assignments/essay"
	teacher := s.as("teacher")
	harsher := func() *httptest.ResponseRecorder {
		return teacher.sendForm(teacher.get(form), "settings", form, "late.penalty", "50%")
	}
	s.want(harsher(), statusUnconfirmed, "would change: other, owner")
	teacher.mark("essay", "essay", "owner", "rubric.style", "8")
	teacher.mark("essay", "essay", "other", "adjust", "score", "points", "5", "reason", "Agreed.")
	s.want(harsher(), statusUnconfirmed, "1 student would change: owner")
}
