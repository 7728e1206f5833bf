package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/server/model"
)

// mostRegrades is how often a student may ask about one mark.
const mostRegrades = 5

func isAnswered(request model.Regrade) bool { return request.Answer != "" }

func (v *visit) askRegrade() error {
	e, err := v.event()
	if err != nil {
		return err
	}
	all, err := v.ownMarks(e)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all, func(own ownMark) bool { return own.Problem.ID == v.r.PostFormValue("problem") })
	if i < 0 {
		return errNotFound
	}
	request := model.Regrade{Time: v.now, Text: marking.CleanText(v.r.PostFormValue("text"))}
	request.MarkKey = model.MarkKey{User: v.user.ID, Problem: all[i].Problem.ID}
	switch {
	case !all[i].IsReleased:
		return refusef(http.StatusForbidden, "You can ask for a regrade once the marks are released.")
	case len(all[i].Requests) >= mostRegrades:
		return refusef(http.StatusForbidden, "You have asked about this mark %d times. Talk to your instructor.",
			mostRegrades)
	case request.Text == "":
		return refusef(http.StatusBadRequest, "Say what you think was marked wrongly.")
	}
	if err := marking.CheckText(request.Text); err != nil {
		return err
	}
	if err := v.Storage.AskRegrade(e.ID, request); err != nil {
		return err
	}
	return v.redirect(ownMarksPath(e) + "#" + url.PathEscape(request.Problem))
}

// openRequests returns the work on which a student waits for an answer, the longest wait first.
func (v *visit) openRequests(d *desk) (waiting []marking.Work, err error) {
	if d.stored == nil {
		return nil, nil
	}
	requests, err := v.Storage.Regrades(d.Event().ID, 0)
	students := d.studentsByKey()
	for _, request := range slices.DeleteFunc(requests, isAnswered) {
		s := students[d.stored.KeyOf(request.MarkKey).Student]
		if column := d.Column(request.Problem); s != nil && column >= 0 {
			waiting = append(waiting, d.WorkOf(s, column))
		}
	}
	return waiting, err
}

// requestsOn returns the requests on one mark, the oldest first.
func (v *visit) requestsOn(event string, key model.MarkKey) ([]model.Regrade, error) {
	requests, err := v.Storage.Regrades(event, key.User)
	return slices.DeleteFunc(requests, func(r model.Regrade) bool { return r.Problem != key.Problem }), err
}

// readAnswer returns the request that the marking form answers, or nil if it answers none.
func (v *visit) readAnswer(d *desk, w marking.Work) (*model.Regrade, error) {
	answer := marking.CleanText(v.r.PostFormValue("answer"))
	if d.stored == nil || answer == "" {
		return nil, nil
	}
	requests, err := v.requestsOn(d.Event().ID, d.stored.StoredKey(w.Key()))
	if err != nil {
		return nil, err
	}
	for _, request := range requests {
		if fmt.Sprint(request.ID) == v.r.PostFormValue("request") && !isAnswered(request) {
			request.Answer = answer
			request.AnsweredBy = v.user.Login
			request.Answered = v.now
			return &request, marking.CheckText(answer)
		}
	}
	return nil, marking.Conflict("Another marker has answered this request, so nothing was saved. Read their answer.")
}
