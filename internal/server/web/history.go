package web

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

const pageLength, mostSimilar = 50, 10

// listed is a submission with the names that go with it.
type listed struct {
	model.Submission
	Title   string
	Owner   model.User
	Event   *contest.Event
	Bearing contest.Bearing
	// NeedsRejudge says that the result is out of date. Only staff are told.
	NeedsRejudge bool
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
	entry = entry.At(l.Owner, s.Time)
	l.Title = entry.Title
	l.Event = entry.Event
	l.NeedsRejudge = v.isStaff() && s.Status == model.Done && entry.IsOutOfDate(s)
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
	// Similar has some users whose names are like the login that was asked for.
	Similar   []model.User
	OutOfDate []outOfDate
}

// filter reads the fields that pick submissions, to list or to rejudge. The field "user" picks the user with that
// login, or else everyone whom a search for it finds. Similar has those whom a search finds besides the login's owner.
func (v *visit) filter() (f storage.Filter, similar []model.User, err error) {
	f.Verdict = result.Verdict(v.r.FormValue("verdict"))
	if id := v.r.FormValue("problem"); id != "" {
		f.Problems = []string{id}
	}
	if !v.isStaff() {
		return f, nil, nil
	}
	f.OutOfDate = v.r.FormValue("outdated") != ""
	query := v.r.FormValue("user")
	if query == "" {
		return f, nil, nil
	}
	users, err := v.Storage.Users()
	if err != nil {
		return f, nil, err
	}
	found := model.Search(users, query)
	if len(found) == 0 {
		return f, nil, refusef(http.StatusNotFound, "There is no user with %q in their name or login.",
			text.Clip(query, 60))
	}
	owner := slices.IndexFunc(found, func(u model.User) bool { return model.Fold(u.Login) == model.Fold(query) })
	if owner >= 0 {
		f.User = found[owner].ID
		return f, slices.Delete(found, owner, owner+1), nil
	}
	for _, user := range found {
		f.Users = append(f.Users, user.ID)
	}
	return f, nil, nil
}

func (v *visit) submissionList() error {
	if err := v.followChanges(0); err != nil {
		return err
	}
	filter, similar, err := v.filter()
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
		result.AC, result.WA, result.TLE, result.MLE, result.OLE, result.RE, result.CE, result.JE, result.HandedIn,
	}}
	if body.Problems, err = v.readable(); err != nil {
		return err
	}
	body.Similar = similar[:min(len(similar), mostSimilar)]
	if v.isStaff() {
		if body.OutOfDate, err = v.outOfDate(slices.Sorted(maps.Keys(v.course.Problems))); err != nil {
			return err
		}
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
