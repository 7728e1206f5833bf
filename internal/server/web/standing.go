package web

import (
	"slices"
	"time"

	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// standing is a user's attempts at a problem, with the mark that they give. Every page takes a mark from here.
type standing struct {
	contest.OwnMark
	Points float64
	// IsMarked is false for an instructor.
	IsMarked bool
	// IsReleased says that the mark has what markers gave.
	IsReleased bool
	// Attempts has those that belong to the event, the latest first.
	Attempts []model.Submission
	// ever has those of the problem's other events too.
	ever   []model.Submission
	opened time.Time
}

type standingKey struct {
	user    int64
	problem string
	event   *contest.Event
}

// standing is read once a request. Only an instructor may ask for another user's.
func (v *visit) standing(owner model.User, entry catalog.Entry) (*standing, error) {
	key := standingKey{owner.ID, entry.ID, entry.Event}
	if v.standings[key] != nil {
		return v.standings[key], nil
	}
	s := &standing{Points: entry.Worth(), IsMarked: owner.Role == model.Student}
	var err error
	s.ever, _, err = v.submissions(storage.Filter{User: owner.ID, Problems: []string{entry.ID}})
	if err != nil {
		return nil, err
	}
	s.Attempts = belongingTo(entry, owner, s.ever)
	opening, err := v.opening(entry, owner)
	if err != nil {
		return nil, err
	}
	if opening != nil {
		s.opened = opening.Time
	}
	withheld := !v.isStaff() && entry.Event.WithholdsMarks(v.now)
	given, err := v.releasedMarks(owner, entry.Event)
	if err != nil {
		return nil, err
	}
	s.IsReleased = given.isReleased
	s.OwnMark = entry.Event.OwnMark(owner, entry.Problem, s.Attempts, s.opened, given.ManualMarks, withheld)
	if v.standings == nil {
		v.standings = map[standingKey]*standing{}
	}
	v.standings[key] = s
	return s, nil
}

// belongingTo returns those of a user's attempts at a problem that belong to the entry's event.
func belongingTo(entry catalog.Entry, owner model.User, attempts []model.Submission) []model.Submission {
	belongsElsewhere := func(s model.Submission) bool { return entry.Uses.At(owner, s.Time) != entry.Event }
	return slices.DeleteFunc(slices.Clone(attempts), belongsElsewhere)
}
