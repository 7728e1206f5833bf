package web

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
)

type managePage struct {
	Events   []*contest.Event
	Stats    model.QueueStats
	Backlog  int
	Warnings []string
	Reloaded bool
}

func (v *visit) manage() (err error) {
	body := managePage{Events: v.course.Events, Stats: v.Queue.Stats(), Reloaded: v.r.URL.Query().Has("reloaded")}
	if body.Backlog, err = v.Storage.Backlog(); err != nil {
		return err
	}
	users, err := v.Storage.Users()
	if err != nil {
		return err
	}
	body.Warnings = slices.Clone(v.course.Warnings)
	for _, e := range body.Events {
		body.Warnings = append(body.Warnings, e.Warnings...)
		if unknown := e.UnknownStudents(users); len(unknown) > 0 {
			logins := strings.Join(unknown, ", ")
			warning := fmt.Sprintf("%s gives extra time to logins that nobody has: %s.", e.Title, logins)
			body.Warnings = append(body.Warnings, warning)
		}
	}
	return v.render(http.StatusOK, "manage", "Manage", body)
}

func (v *visit) reloadCourse() error {
	err := v.Reload()
	if errors.Is(err, errScores) {
		return refusef(http.StatusServiceUnavailable, "%s The log says why. Reload it again.", sentence(err.Error()))
	}
	if err != nil {
		return refusef(http.StatusUnprocessableEntity, "The course has a fault, so nothing was changed.\n%v", err)
	}
	return nil
}

func (v *visit) reload() error {
	if err := v.reloadCourse(); err != nil {
		return err
	}
	return v.redirect("/manage?reloaded")
}

// rejudge reloads first, since the usual reason for it is a case that was just mended.
func (v *visit) rejudge() error {
	filter, err := v.filter()
	if err != nil {
		return err
	}
	back := "/submissions?" + url.Values{"problem": v.r.Form["problem"], "user": v.r.Form["user"]}.Encode()
	if v.r.Form.Has("submission") {
		if filter.ID, err = strconv.ParseInt(v.r.FormValue("submission"), 10, 64); err != nil || filter.ID <= 0 {
			return errNotFound
		}
		back = fmt.Sprint("/submissions/", filter.ID)
	}
	if err := v.reloadCourse(); err != nil {
		return err
	}
	// One whose problem has left the course would only lose its result.
	current := v.Catalog.Get().Problems
	if filter.Problems == nil {
		filter.Problems = slices.Collect(maps.Keys(current))
	} else if current[filter.Problems[0]] == nil {
		return errNotFound
	}
	count, err := v.Storage.Rejudge(filter)
	if err != nil {
		return err
	}
	v.Queue.Wake()
	v.Log.Info("rejudge", "user", v.user.Login, "submissions", count)
	return v.redirect(back)
}

func manageRoutes() []route {
	return []route{
		get("/manage", instructors, (*visit).manage),
		post("/manage/reload", instructors, (*visit).reload, "/manage"),
		post("/manage/rejudge", instructors, (*visit).rejudge, "/submissions"),
		get("/manage/marks/{event}/{download}", instructors, (*visit).downloadMarks),
		upload("/manage/marks/{event}/gradebook", instructors, (*visit).fillGradebook, "/manage"),
		get("/manage/users", instructors, (*visit).userList),
		post("/manage/users", instructors, (*visit).addUser, "/manage/users"),
		upload("/manage/roster", instructors, (*visit).importRoster, "/manage/users"),
		post("/manage/users/{user}/reset", instructors, (*visit).resetPassword, "/manage/users"),
		post("/manage/users/{user}/access", instructors, (*visit).setAccess, "/manage/users"),
	}
}
