package web

import (
	"errors"
	"net/http"
	"reflect"
	"strconv"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// A handler that students can reach gets its problems, submissions and results only through this file.

// opening returns when a user's clock on a problem started, or nil.
func (v *visit) opening(entry catalog.Entry, user model.User) (*model.Opening, error) {
	if entry.Event.Board != contest.Falling {
		return nil, nil
	}
	openings, err := v.Storage.Openings(entry.ID, user.ID, entry.Event.Start)
	if len(openings) == 0 {
		return nil, err
	}
	return &openings[0], err
}

// mayRead reports whether the user may know anything of a problem, even its name.
func (v *visit) mayRead(entry catalog.Entry) (bool, error) {
	e := entry.Event
	switch {
	case v.isStaff():
		return true, nil
	case !e.HasBegun(v.now) || !e.IsFor(v.user):
		return false, nil
	case e.Board == contest.Falling && !e.IsOver(v.now) && !e.ShowsSolutions(v.now):
		opening, err := v.opening(entry, v.user)
		return opening != nil, err
	}
	return true, nil
}

// problem returns one that the user may read, in the event that an attempt of theirs would belong to now.
func (v *visit) problem(id string) (catalog.Entry, error) {
	entry, found := v.course.Entry(id)
	if !found {
		return entry, errNotFound
	}
	return v.ifReadable(entry.At(v.user, v.now))
}

// problemIn returns one of an event's problems in that event, even if it has been used again since.
func (v *visit) problemIn(e *contest.Event, id string) (catalog.Entry, error) {
	entry, _ := v.course.Entry(id)
	entry.Event = e
	return v.ifReadable(entry)
}

func (v *visit) ifReadable(entry catalog.Entry) (catalog.Entry, error) {
	readable, err := v.mayRead(entry)
	if err != nil {
		return catalog.Entry{}, err
	}
	if !readable {
		return catalog.Entry{}, errNotFound
	}
	return entry, nil
}

// readable returns the problems that the user may know, by event.
func (v *visit) readable() (entries []catalog.Entry, err error) {
	for _, event := range v.course.Events {
		for _, id := range event.Problems {
			entry, err := v.problem(id)
			if err != nil && !errors.Is(err, errNotFound) {
				return nil, err
			}
			if entry.Event == event {
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}

// maySubmit returns the cap on the user's attempts at a readable problem, or why they cannot submit.
func (v *visit) maySubmit(entry catalog.Entry) (storage.Cap, error) {
	e := entry.Event
	isPractice := e.Practice && e.IsOver(v.now)
	switch {
	case v.isStaff() || isPractice && !entry.Uses.AnyRunning(v.now):
		return storage.Cap{}, nil
	case isPractice:
		// It would get a friend round the cap and the feedback rules of a resit.
		return storage.Cap{}, refusef(http.StatusForbidden,
			"Practice on this problem is paused while other students are being marked on it.")
	case e.IsOpenTo(v.user, v.now):
		return storage.Cap{Attempts: e.Attempts, Since: e.Start}, nil
	case e.IsMatch() && !e.IsOver(v.now):
		return storage.Cap{}, refusef(http.StatusForbidden,
			"Coding in %s ended at %s.", e.Title, when(e, e.ClosesFor(v.user)))
	case e.Practice:
		return storage.Cap{}, refusef(http.StatusForbidden,
			"%s ended at %s. Practice opens once it has ended for everyone.", e.Title, when(e, e.ClosesFor(v.user)))
	}
	return storage.Cap{}, refusef(http.StatusForbidden,
		"%s ended at %s, and takes no more submissions.", e.Title, when(e, e.ClosesFor(v.user)))
}

// removed has the rules for a problem that has left the course, whose own are no longer known.
var removed = &contest.Event{Board: contest.Falling, VerdictAlone: true}

// rulesFor returns the event that a submission belongs to, if the user may read its problem there.
func (v *visit) rulesFor(s model.Submission) (*contest.Event, error) {
	entry, found := v.course.Entry(s.Problem)
	if !found {
		return removed, nil
	}
	owner := v.user
	var err error
	if s.User != owner.ID && len(entry.Uses) > 1 {
		owner, err = v.Storage.User(s.User)
		if err != nil {
			return nil, err
		}
	}
	entry, err = v.ifReadable(entry.At(owner, s.Time))
	return entry.Event, err
}

// submissionID returns the one in the path, or 0.
func (v *visit) submissionID() int64 {
	id, _ := strconv.ParseInt(v.r.PathValue("submission"), 10, 64)
	return id
}

// submission returns one that is the user's own, or any to an instructor.
func (v *visit) submission(id int64) (model.Submission, *contest.Event, error) {
	s, err := v.Storage.Submission(id)
	if err != nil {
		return model.Submission{}, nil, err
	}
	if s.User != v.user.ID && !v.isStaff() {
		return model.Submission{}, nil, errNotFound
	}
	rules, err := v.rulesFor(s)
	if err != nil {
		return model.Submission{}, nil, err
	}
	return v.preview(s, rules), rules, nil
}

// preview removes from a submission what the rules do not let the user see yet.
func (v *visit) preview(s model.Submission, rules *contest.Event) model.Submission {
	if v.isStaff() {
		return s
	}
	return rules.Preview(s, v.now)
}

// submissions lists those that the user may see, as they may see them. Oldest is the id to go on from.
func (v *visit) submissions(filter storage.Filter) (visible []model.Submission, oldest int64, err error) {
	if !v.isStaff() {
		filter.User = v.user.ID
		filter.Verdict = "" // filtering by verdict would reveal one that is held back
	}
	var all []model.Submission
	isAllOfOneUsers := reflect.DeepEqual(filter, storage.Filter{User: filter.User, Problems: filter.Problems})
	if filter.User != 0 && isAllOfOneUsers {
		all, err = v.Storage.SubmissionsBy(filter.User, filter.Problems)
	} else {
		all, err = v.Storage.Submissions(filter)
	}
	if err != nil {
		return nil, 0, err
	}
	if len(all) > 0 && len(all) == filter.Limit {
		oldest = all[len(all)-1].ID
	}
	if v.isStaff() {
		return all, oldest, nil
	}
	visible, err = v.previews(all)
	return visible, oldest, err
}

// previews returns what a student may see of their own submissions.
func (v *visit) previews(own []model.Submission) (visible []model.Submission, err error) {
	type use struct {
		problem string
		event   *contest.Event
	}
	// Whether a problem may be read can take a query, so it is asked once.
	rules := map[use]*contest.Event{}
	for _, s := range own {
		key := use{problem: s.Problem}
		if entry, found := v.course.Entry(s.Problem); found {
			key.event = entry.Uses.At(v.user, s.Time)
		}
		if _, known := rules[key]; !known {
			rules[key], err = v.rulesFor(s)
			if err != nil && !errors.Is(err, errNotFound) {
				return nil, err
			}
		}
		if rules[key] != nil {
			visible = append(visible, v.preview(s, rules[key]))
		}
	}
	return visible, nil
}

// view returns what the user may see of a result, or nil until there is one.
func (v *visit) view(s model.Submission, rules *contest.Event) (*result.View, error) {
	if s.Status != model.Done {
		return nil, nil
	}
	r, err := v.Storage.Result(s)
	if err != nil {
		return nil, err
	}
	if v.isStaff() {
		return new(r.View(true)), nil
	}
	return new(rules.View(r, v.now)), nil
}
