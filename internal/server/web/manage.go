package web

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
)

type managePage struct {
	Events    []*contest.Event
	Stats     model.QueueStats
	Backlog   int
	Warnings  []string
	OutOfDate []outOfDate
	// Reloaded is the time of the reload that led here, or empty.
	Reloaded string
}

func (v *visit) manage() (err error) {
	body := managePage{Events: v.course.Events, Stats: v.Queue.Stats(), Reloaded: v.takeReloadNotice()}
	if body.Backlog, err = v.Storage.Backlog(); err != nil {
		return err
	}
	if body.OutOfDate, err = v.outOfDate(slices.Sorted(maps.Keys(v.course.Problems))); err != nil {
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
			warning := fmt.Sprintf("%s names logins that nobody has: %s.", e.Title, logins)
			body.Warnings = append(body.Warnings, warning)
		}
	}
	return v.render(http.StatusOK, "manage", "Manage", body)
}

// outOfDate counts a problem's results that are from before an edit that can change a verdict.
type outOfDate struct {
	ID, Title string
	Count     int
}

// outOfDate leaves out the problems that have no such result.
func (v *visit) outOfDate(problemIDs []string) (found []outOfDate, err error) {
	counts, err := v.Storage.OutOfDate()
	for _, id := range problemIDs {
		entry, isInCourse := v.course.Entry(id)
		if isInCourse && counts[id] > 0 {
			found = append(found, outOfDate{ID: id, Title: entry.Title, Count: counts[id]})
		}
	}
	return found, err
}

func (v *visit) reloadCourse() error {
	err := v.reloadIf(v.askAbout)
	if errors.Is(err, errUnconfirmed) {
		return err
	}
	if errors.Is(err, errScores) {
		return refusef(http.StatusServiceUnavailable, "%s The log says why. Reload it again.", sentence(err.Error()))
	}
	if err != nil {
		const message = "The course had a fault when it was read at %s, so nothing was changed.\n%v"
		return refusef(http.StatusUnprocessableEntity, message, when(nil, v.now), err)
	}
	return nil
}

func (v *visit) reload() error {
	if err := v.reloadCourse(); err != nil {
		return err
	}
	http.SetCookie(v.w, reloadedCookie(strconv.FormatInt(v.now.Unix(), 10), 60))
	return v.redirect("/manage")
}

// reloadedCookie takes the time of a reload to the next page, which removes it. A notice that the address asked for
// would come back whenever the page is loaded again.
func reloadedCookie(value string, seconds int) *http.Cookie {
	return &http.Cookie{
		Name: "judge_reloaded", Value: value, Path: "/manage", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteStrictMode,
	}
}

// takeReloadNotice returns the time of a reload that has not been announced yet, or "".
func (v *visit) takeReloadNotice() string {
	removal := reloadedCookie("", -1)
	cookie, err := v.r.Cookie(removal.Name)
	if err != nil || v.refused != nil {
		return ""
	}
	http.SetCookie(v.w, removal)
	seconds, err := strconv.ParseInt(cookie.Value, 10, 64)
	if err != nil {
		return ""
	}
	return when(nil, time.Unix(seconds, 0).In(v.now.Location()))
}

func manageRoutes() []route {
	return []route{
		get("/manage", instructors, (*visit).manage),
		post("/manage/reload", instructors, (*visit).reload, "/manage"),
		get("/manage/rejudge", instructors, (*visit).askToRejudge),
		post("/manage/rejudge", instructors, (*visit).rejudge, "/manage/rejudge"),
		get("/manage/marks/{event}/{download}", staff, (*visit).downloadMarks),
		upload("/manage/marks/{event}/gradebook", instructors, (*visit).fillGradebook, "/manage"),
		get("/manage/users", instructors, (*visit).userList),
		post("/manage/users", instructors, (*visit).addUser, "/manage/users"),
		upload("/manage/roster", instructors, (*visit).importRoster, "/manage/users"),
		upload("/manage/roster/confirm", instructors, (*visit).confirmRoster, "/manage/users"),
		post("/manage/passwords", instructors, (*visit).askToReset, "/manage/users"),
		post("/manage/passwords/confirm", instructors, (*visit).resetMany, "/manage/users"),
		get("/manage/users/{user}", instructors, (*visit).userPage),
		post("/manage/users/{user}", instructors, (*visit).editUser, "/manage/users/{user}"),
		post("/manage/users/{user}/reset", instructors, (*visit).resetOne, "/manage/users"),
		post("/manage/users/{user}/access", instructors, (*visit).setAccess, "/manage/users"),
	}
}
