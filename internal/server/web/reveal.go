package web

import (
	"net/http"
	"net/url"
	"strconv"

	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/marks"
)

const revealForm = "/manage/reveal/{event}"

// revealPage is made for a projector, so it has the students' board and nothing that is held back.
type revealPage struct {
	Event          *contest.Event
	Board          *board
	IsOver, IsDone bool
	// Step is the number of the next one.
	Step int
}

func (v *visit) eventToReveal() (*contest.Event, error) {
	e, err := v.event()
	if err == nil && !e.HoldsFreeze {
		return nil, refusef(http.StatusNotFound, "There is no reveal, since the file of %s lacks that key.", e.Title)
	}
	return e, err
}

func (v *visit) revealPage() error {
	e, err := v.eventToReveal()
	if err != nil {
		return err
	}
	reveal, err := v.Storage.Reveal(e.ID, e.Closes())
	if err != nil {
		return err
	}
	body := revealPage{Event: e, IsOver: e.IsOver(v.now), IsDone: reveal.IsDone, Step: len(reveal.Shown)}
	if body.Board, err = v.quickBoard(boardKey{e, studentsView}); err != nil {
		return err
	}
	return v.render(http.StatusOK, "reveal", e.Title, body)
}

// revealStep reveals the next cell. After the last, one more step ends the reveal.
func (v *visit) revealStep() error {
	return v.changeReveal(func(e *contest.Event) error {
		facts, err := marks.Gather(v.Storage, e, v.course.Problems)
		if err != nil {
			return err
		}
		step := len(facts.Reveal.Shown)
		if facts.Reveal.IsDone || v.r.PostFormValue("step") != strconv.Itoa(step) {
			return refusef(http.StatusConflict, "That step was taken already, perhaps in another window.")
		}
		next, found := e.Standings(facts, v.now, false).NextToReveal()
		if !found {
			return v.Storage.EndReveal(e.ID, e.Closes())
		}
		if e.AwaitsVerdict(facts, next) {
			return refusef(http.StatusConflict, "The next cell is still being judged. Try again soon.")
		}
		return v.Storage.RevealCell(e.ID, e.Closes(), step, next)
	})
}

func (v *visit) revealAll() error {
	return v.changeReveal(func(e *contest.Event) error { return v.Storage.EndReveal(e.ID, e.Closes()) })
}

// changeReveal makes a change once the contest is over, and shows it on every board at once.
func (v *visit) changeReveal(change func(*contest.Event) error) error {
	e, err := v.eventToReveal()
	if err != nil {
		return err
	}
	if !e.IsOver(v.now) {
		return refusef(http.StatusConflict, "Nothing can be revealed until %s has ended for everyone.", e.Title)
	}
	if err := change(e); err != nil {
		return err
	}
	v.forgetBoards(e)
	return v.redirect("/manage/reveal/" + url.PathEscape(e.ID))
}
