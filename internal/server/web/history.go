package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

const pageLength = 50

// listed is a submission with the names that go with it.
type listed struct {
	model.Submission
	Title   string
	Owner   model.User
	Event   *contest.Event
	Bearing contest.Bearing
}

func (v *visit) list(s model.Submission, owners map[int64]model.User) (l listed, err error) {
	l = listed{Submission: s, Title: s.Problem, Owner: owners[s.User]}
	if l.Owner.ID == 0 {
		l.Owner, err = v.Storage.User(s.User)
		owners[s.User] = l.Owner
	}
	entry, found := v.course.Entry(s.Problem)
	if !found || err != nil {
		l.Bearing = contest.Bearing{Brief: "does not count", Sentence: "Its problem has left the course."}
		return l, err
	}
	l.Title = entry.Title
	l.Event = entry.Event
	standing, err := v.standing(l.Owner, entry)
	if err != nil {
		return l, err
	}
	l.Bearing = entry.Event.BearingOf(s, l.Owner, standing.OwnMark)
	return l, nil
}

type submissionList struct {
	Rows     []listed
	Problems []catalog.Entry
	Verdicts []result.Verdict
	Query    url.Values
	Older    string
	Pending  bool
}

// filter reads the fields that pick submissions, to list or to rejudge.
func (v *visit) filter() (f storage.Filter, err error) {
	f.Verdict = result.Verdict(v.r.FormValue("verdict"))
	if id := v.r.FormValue("problem"); id != "" {
		f.Problems = []string{id}
	}
	if login := v.r.FormValue("user"); login != "" && v.isStaff() {
		user, err := v.Storage.UserByLogin(login)
		f.User = user.ID
		if errors.Is(err, storage.ErrNotFound) {
			return f, refusef(http.StatusNotFound, "There is no user %q.", text.Clip(login, 60))
		}
		return f, err
	}
	return f, nil
}

func (v *visit) submissionList() error {
	filter, err := v.filter()
	if err != nil {
		// The form stays, with what was typed, above a list of none.
		v.refused = v.explain(err)
		filter.ID = -1
	}
	filter.Limit = pageLength
	filter.Before, _ = strconv.ParseInt(v.r.FormValue("before"), 10, 64)
	found, oldest, err := v.submissions(filter)
	if err != nil {
		return err
	}
	body := submissionList{Query: v.r.Form, Verdicts: []result.Verdict{
		result.AC, result.WA, result.TLE, result.MLE, result.OLE, result.RE, result.CE, result.JE,
	}}
	if body.Problems, err = v.readable(); err != nil {
		return err
	}
	owners := map[int64]model.User{v.user.ID: v.user}
	for _, s := range found {
		row, err := v.list(s, owners)
		if err != nil {
			return err
		}
		body.Rows = append(body.Rows, row)
		body.Pending = body.Pending || s.Status != model.Done
	}
	if oldest != 0 {
		older := v.r.URL.Query()
		older.Set("before", fmt.Sprint(oldest))
		body.Older = "/submissions?" + older.Encode()
	}
	return v.render(http.StatusOK, "submissions", "Submissions", body)
}
