package web

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/htmlreport"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
)

const ownMarksForm = "/events/{event}/marks"

func ownMarksPath(e *contest.Event) string { return "/events/" + url.PathEscape(e.ID) + "/marks" }

// ownMark is a student's mark on one problem, with what markers wrote, as far as the student may see that.
type ownMark struct {
	class.Mark
	Event    *contest.Event
	Problem  *problem.Problem
	Standing *standing
	Remarks  []htmlreport.Remark
	// IsReleased says that the student may ask for a regrade.
	IsReleased bool
	Requests   []model.Regrade
}

// IsWaiting reports whether a request has no answer yet.
func (m ownMark) IsWaiting() bool {
	return len(m.Requests) > 0 && !isAnswered(m.Requests[len(m.Requests)-1])
}

// releasedMarks returns the manual marks that a student may see. It is read once a request.
func (v *visit) releasedMarks(owner model.User, e *contest.Event) (marks releasedMarks, err error) {
	key := releasedKey{owner.ID, e.ID}
	marks, isKnown := v.released[key]
	if isKnown || e.WithholdsMarks(v.now) {
		return marks, nil
	}
	marks.ManualMarks, marks.isReleased, err = v.Storage.ReleasedMarks(e.ID, owner.ID)
	if err != nil {
		return marks, err
	}
	if v.released == nil {
		v.released = map[releasedKey]releasedMarks{}
	}
	v.released[key] = marks
	return marks, nil
}

type releasedKey struct {
	user  int64
	event string
}

type releasedMarks struct {
	model.ManualMarks
	isReleased bool
}

func (v *visit) ownMark(owner model.User, entry catalog.Entry) (own ownMark, err error) {
	own = ownMark{Event: entry.Event, Problem: entry.Problem}
	if own.Standing, err = v.standing(owner, entry); err != nil {
		return own, err
	}
	own.Mark = own.Standing.Mark
	own.IsReleased = own.Standing.IsReleased
	own.Requests, err = v.requestsOn(entry.Event.ID, model.MarkKey{User: owner.ID, Problem: entry.ID})
	if err != nil {
		return own, err
	}
	var handIn *submission.Submission
	if counted := own.Standing.Counted; counted != nil && len(own.Comments) > 0 {
		files, err := v.Storage.Files(counted.ID)
		if err != nil {
			return own, err
		}
		handIn = submission.FromFiles(counted.Name, files)
		own.Language = counted.Language
	}
	own.Remarks = htmlreport.Remarks(own.Comments, handIn, own.Language)
	return own, nil
}

// markedByHand returns nil unless the user is a student who may see that a marker has read their work.
func (v *visit) markedByHand(entry catalog.Entry) (*ownMark, error) {
	s, err := v.standing(v.user, entry)
	if err != nil || !s.IsReleased || s.Mark.Marking != manual.Marked {
		return nil, err
	}
	own, err := v.ownMark(v.user, entry)
	return &own, err
}

// ownMarks returns the user's marks in an event. Staff have none.
func (v *visit) ownMarks(e *contest.Event) (all []ownMark, err error) {
	if !e.HasBegun(v.now) {
		return nil, errNotFound
	}
	for _, id := range e.Problems {
		entry, err := v.problemIn(e, id)
		if errors.Is(err, errNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		own, err := v.ownMark(v.user, entry)
		if err != nil {
			return nil, err
		}
		if own.Standing.IsMarked {
			all = append(all, own)
		}
	}
	return all, nil
}

type ownMarksPage struct {
	Event *contest.Event
	Marks []ownMark
	// Total is nil unless every score is known.
	Total *float64
	Worth float64
}

func (v *visit) ownMarksPage() (err error) {
	var body ownMarksPage
	if body.Event, err = v.event(); err != nil {
		return err
	}
	if body.Marks, err = v.ownMarks(body.Event); err != nil {
		return err
	}
	var scores []float64
	for _, own := range body.Marks {
		body.Worth += own.Problem.Worth()
		if own.Score != nil {
			scores = append(scores, *own.Score)
		}
	}
	if len(scores) == len(body.Event.Problems) {
		body.Total = new(policy.Total(scores...))
	}
	return v.render(http.StatusOK, "own-marks", "Your marks for "+body.Event.Title, body)
}
