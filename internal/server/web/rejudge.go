package web

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

// A page's Rejudge button leads to a question, which says what would be judged. Its form has the count, and the
// latest submission that it counted. A script posts the filter alone, and is not asked.

type rejudgePage struct {
	Count  int
	Latest int64
	// Picks says in words what the filter picks, and Fields has it as a form.
	Picks  []string
	Fields url.Values
	Back   string
}

// rejudgeFilter reads what to judge again. It leaves out problems that have left the course, whose submissions would
// only lose their results.
func (v *visit) rejudgeFilter() (storage.Filter, error) {
	filter, _, err := v.filter()
	if err != nil {
		return filter, err
	}
	if v.r.Form.Has("submission") {
		filter.ID, err = strconv.ParseInt(v.r.FormValue("submission"), 10, 64)
		if err != nil || filter.ID <= 0 {
			return filter, errNotFound
		}
	}
	current := v.Catalog.Get().Problems
	if filter.Problems == nil {
		filter.Problems = slices.AppendSeq([]string{}, maps.Keys(current))
	} else if current[filter.Problems[0]] == nil {
		return filter, errNotFound
	}
	return filter, nil
}

// filterFields returns those of the request's fields that are set.
func (v *visit) filterFields(names ...string) url.Values {
	fields := url.Values{}
	for _, name := range names {
		if value := v.r.FormValue(name); value != "" {
			fields.Set(name, value)
		}
	}
	return fields
}

func (v *visit) askToRejudge() error {
	filter, err := v.rejudgeFilter()
	if err != nil && v.refused == nil {
		return v.redirect("/submissions?" + v.r.URL.RawQuery) // which has the form, and says what is wrong
	}
	if err != nil {
		return err
	}
	body := rejudgePage{Fields: v.filterFields("problem", "verdict", "user", "outdated", "submission")}
	body.Back = "/submissions?" + body.Fields.Encode()
	body.Count, body.Latest, err = v.Storage.Count(filter)
	if err != nil {
		return err
	}
	body.Picks, err = v.describeFilter(filter)
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "rejudge", "Rejudge", body)
}

func (v *visit) describeFilter(filter storage.Filter) (picks []string, err error) {
	if filter.ID != 0 {
		return []string{fmt.Sprint("Submission ", filter.ID)}, nil
	}
	problems := "every problem of the course"
	if entry, found := v.Catalog.Get().Entry(v.r.FormValue("problem")); found {
		problems = entry.Title
	}
	users, err := v.Storage.Users()
	if err != nil {
		return nil, err
	}
	var names []string
	for _, user := range users {
		if user.ID == filter.User || slices.Contains(filter.Users, user.ID) {
			names = append(names, nameAndLogin(user))
		}
	}
	picks = []string{
		"Problem: " + problems,
		"Verdict: " + cmp.Or(string(filter.Verdict), "any"),
		"By: " + cmp.Or(strings.Join(names, "; "), "everyone"),
	}
	if filter.OutOfDate {
		picks = append(picks, "Only results that are out of date")
	}
	return picks, nil
}

// rejudge reloads first, since the usual reason for it is a case that was just mended.
func (v *visit) rejudge() error {
	if err := v.reloadCourse(); err != nil {
		return err
	}
	filter, err := v.rejudgeFilter()
	if err != nil {
		return err
	}
	if v.r.PostForm.Has("count") {
		filter, err = v.asAsked(filter)
	} else if filter.Users != nil {
		// A script's mistyped login must not pick those whose names are like it.
		err = refusef(http.StatusNotFound, "There is no user %q.", text.Clip(v.r.FormValue("user"), 60))
	}
	if err != nil {
		return err
	}
	count, err := v.Storage.Rejudge(filter)
	if err != nil {
		return err
	}
	v.Queue.Wake()
	v.Log.Info("rejudge", "user", v.user.Login, "submissions", count)
	if filter.ID != 0 {
		return v.redirect(fmt.Sprint("/submissions/", filter.ID))
	}
	return v.redirect("/submissions?" + v.filterFields("problem", "user").Encode())
}

// asAsked holds a filter to the submissions that the question counted, and refuses if those are no longer as many.
func (v *visit) asAsked(filter storage.Filter) (storage.Filter, error) {
	latest, _ := strconv.ParseInt(v.r.PostFormValue("latest"), 10, 64) // without it, the count below is 0
	filter.Before = max(latest, 0) + 1
	count, _, err := v.Storage.Count(filter)
	if err == nil && strconv.Itoa(count) != v.r.PostFormValue("count") {
		err = refusef(http.StatusConflict, "The filter now picks other submissions, so none was rejudged. Check again.")
	}
	return filter, err
}
