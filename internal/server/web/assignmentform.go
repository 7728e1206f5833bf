package web

import (
	"cmp"
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/text"
)

// assignmentPage is the form of an assignment or a contest.
type assignmentPage struct {
	// Event is nil for a new one.
	Event   *contest.Event
	Address string
	// Fields is what the form shows. Shown has the file's own settings, to notice if someone else changes them.
	Fields   contest.Settings
	Shown    string
	Problems []problemChoice

	Extensions      []extensionLine
	ShownExtensions string
	Students        []model.User

	// Sent names the form that has come back: "settings", "extension", or "withdraw" with a space and a login.
	// Confirmation is the value of the box that it needs ticked, if it needs one.
	Sent, Confirmation string
	// ReadOnly says why the file cannot be changed here.
	ReadOnly string
	Saved    bool
}

type problemChoice struct {
	ID, Title string
	// Place is from 1, and 0 for a problem that is not chosen.
	Place int
	// Elsewhere has the titles of the other events that hold it.
	Elsewhere string
}

type extensionLine struct {
	contest.Extension
	Name string
	// Deadline is the one in force.
	Deadline time.Time
}

// TimeInput returns the attributes of a time's field. A browser's own picker cannot hold an offset or seconds.
func (p assignmentPage) TimeInput(value string) map[string]string {
	picked, err := time.Parse("2006-01-02 15:04", strings.Replace(value, "T", " ", 1))
	switch {
	case err == nil:
		return map[string]string{"Type": "datetime-local", "Value": picked.Format("2006-01-02T15:04")}
	case value == "" && p.Fields["timezone"] != "":
		return map[string]string{"Type": "datetime-local", "Value": ""}
	}
	return map[string]string{"Type": "text", "Value": value}
}

// typedSettings reads the form. The problems are ordered by the places beside them, and those without one come last.
func (v *visit) typedSettings() contest.Settings {
	problems := slices.Clone(v.r.PostForm["problem"])
	placeOf := func(id string) int {
		place, err := strconv.Atoi(strings.TrimSpace(v.r.PostFormValue("place." + id)))
		if err != nil {
			return math.MaxInt
		}
		return place
	}
	slices.SortStableFunc(problems, func(a, b string) int { return cmp.Compare(placeOf(a), placeOf(b)) })
	return contest.NewSettings(func(key string) string {
		if key == "problems" {
			return strings.Join(problems, "\n")
		}
		return v.r.PostFormValue(key)
	})
}

// shownFields returns what the file had when the form was opened.
func (v *visit) shownFields() url.Values {
	shown, _ := url.ParseQuery(v.r.PostFormValue("shown")) // a damaged one is taken for a change by someone else
	return shown
}

func (v *visit) shownSettings() contest.Settings { return contest.NewSettings(v.shownFields().Get) }

func (v *visit) newAssignmentPage() error {
	zone := "UTC"
	for _, e := range v.course.Events {
		// A zone that has only an offset has no name.
		if e.Zone != nil && strings.Contains(e.Zone.String(), "/") {
			zone = e.Zone.String()
		}
	}
	body := assignmentPage{Address: newAssignmentForm}
	v.fillSettings(&body, contest.Settings{"timezone": zone})
	return v.render(http.StatusOK, "assignment", "New assignment", body)
}

func (v *visit) assignmentPage() error {
	e, file, err := v.eventFile()
	if err != nil {
		return err
	}
	settings, err := file.Settings()
	if err != nil {
		return faultInFile(err)
	}
	body := assignmentPage{Event: e, Address: assignmentAddress(e)}
	// The notice is true only while the file is the one that was saved.
	body.Saved = v.r.URL.Query().Get("saved") == fingerprint(string(file.Data))
	if catalog.IsReadOnly(file.Path) {
		body.ReadOnly = explainReadOnly(file.Path)
	}
	v.fillSettings(&body, settings)
	if err := v.fillExtensions(&body, file); err != nil {
		return err
	}
	return v.render(http.StatusOK, "assignment", e.Title, body)
}

// fillSettings shows a file's settings. If their form has come back, what the user changed is laid over them.
func (v *visit) fillSettings(body *assignmentPage, inFile contest.Settings) {
	shown := url.Values{}
	for key, value := range inFile {
		shown.Set(key, value)
	}
	body.Shown = shown.Encode()
	body.Fields = contest.NewSettings(shown.Get)
	if v.refused != nil {
		body.Sent = v.r.PostFormValue("form")
		if v.refused.status == statusUnconfirmed {
			body.Confirmation = v.confirmation()
		}
	}
	if body.Sent == "settings" {
		typed := v.typedSettings()
		for _, key := range v.shownSettings().Changed(typed) {
			body.Fields[key] = typed[key]
		}
	}
	body.Problems = v.problemChoices(body.Event, body.Fields.List("problems"))
}

// problemChoices has the chosen problems first, in their order.
func (v *visit) problemChoices(edited *contest.Event, chosen []string) (choices []problemChoice) {
	others := slices.SortedFunc(maps.Keys(v.course.Problems), text.CompareNatural)
	others = slices.DeleteFunc(others, func(id string) bool { return slices.Contains(chosen, id) })
	for _, id := range slices.Concat(chosen, others) {
		choice := problemChoice{ID: id, Title: id, Place: slices.Index(chosen, id) + 1}
		entry, found := v.course.Entry(id)
		if found {
			choice.Title = entry.Title
		}
		var titles []string
		for _, e := range entry.Uses {
			if e != edited && e.ID != contest.PracticeID {
				titles = append(titles, e.Title)
			}
		}
		choice.Elsewhere = strings.Join(titles, ", ")
		choices = append(choices, choice)
	}
	return choices
}

func (v *visit) fillExtensions(body *assignmentPage, file contest.File) error {
	extensions, err := file.Extensions()
	if err != nil {
		return faultInFile(err)
	}
	users, err := v.Storage.Users()
	if err != nil {
		return err
	}
	names := map[string]string{}
	for _, u := range users {
		names[model.Fold(u.Login)] = u.Name
		if u.Role == model.Student && !u.Disabled && body.Event.IsFor(u) {
			body.Students = append(body.Students, u)
		}
	}
	shown := url.Values{}
	for _, extension := range extensions {
		login := model.Fold(extension.Login)
		shown.Set(login, extension.Extra+extension.End)
		line := extensionLine{extension, names[login], body.Event.ForLogin(login).Deadline}
		body.Extensions = append(body.Extensions, line)
	}
	body.ShownExtensions = shown.Encode()
	return nil
}
