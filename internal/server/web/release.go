package web

import (
	"net/http"
	"slices"

	"github.com/judge/judge/internal/server/contest"
)

// releaseState says whether students see the manual marks. It is the zero value under "judge mark".
type releaseState struct {
	IsReleased bool
	// IsOpen says that someone can still hand in.
	IsOpen bool
}

func (v *visit) releaseState(d *desk) (state releaseState, err error) {
	if e := d.Event(); e != nil {
		state.IsOpen = !e.IsOver(v.now)
		state.IsReleased, err = v.Storage.IsReleased(e.ID)
	}
	return state, err
}

func (v *visit) release() error {
	d, err := v.desk()
	if err != nil {
		return err
	}
	isReleased := v.r.PostFormValue("released") == "true"
	if err := v.Storage.SetReleased(d.Event().ID, isReleased, v.now); err != nil {
		return err
	}
	v.Log.Info("release of marks", "user", v.user.Login, "event", d.Event().ID, "released", isReleased)
	return v.redirect(d.Base)
}

type markingHomePage struct {
	Events []markedEvent
	// Orphans has the ids of events that have manual marks, and are no longer in the course.
	Orphans []string
}

type markedEvent struct {
	*contest.Event
	IsReleased bool
	Requests   int
}

func (v *visit) markingHome() error {
	var body markingHomePage
	for _, e := range v.course.Events {
		line := markedEvent{Event: e}
		requests, err := v.Storage.Regrades(e.ID, 0)
		if err != nil {
			return err
		}
		line.Requests = len(slices.DeleteFunc(requests, isAnswered))
		if line.IsReleased, err = v.Storage.IsReleased(e.ID); err != nil {
			return err
		}
		body.Events = append(body.Events, line)
	}
	marked, err := v.Storage.MarkedEvents()
	if err != nil {
		return err
	}
	body.Orphans = slices.DeleteFunc(marked, func(id string) bool { return v.course.Event(id) != nil })
	return v.render(http.StatusOK, "marking", "Marking", body)
}
