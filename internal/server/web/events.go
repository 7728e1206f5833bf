package web

import (
	"errors"
	"html/template"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/markdown"
	"github.com/judge/judge/internal/util/text"
)

// eventTimes is an event's times for one user.
type eventTimes struct {
	Event                 *contest.Event
	Begun, Open, HasTimes bool
	// End is the user's own, and Closes is when their late hand-ins close. Left is the time until the start, or until
	// the next of these.
	End, Closes time.Time
	Left        time.Duration
	// IsLate says that the end has passed, and late work is still taken. PercentOff is what an attempt now would lose.
	IsLate     bool
	PercentOff float64
	Phase      contest.Phase
	// Next is nil except in a match, once the user's coding is over and until the match is. Left is then the time
	// until Next.At.
	Next *nextPhase
}

// nextPhase says what a match is waiting for, as in "Intermission · challenges start" at some time.
type nextPhase struct {
	Now, Then string
	At        time.Time
}

func matchPhase(e *contest.Event, phase contest.Phase) *nextPhase {
	switch phase {
	case contest.Coding: // others have extra time
		return &nextPhase{"Coding is over", "challenges start", e.ChallengeStart()}
	case contest.Intermission:
		return &nextPhase{"Intermission", "challenges start", e.ChallengeStart()}
	case contest.Challenging:
		return &nextPhase{"Challenge phase", "ends", e.ChallengeEnd()}
	}
	return nil
}

// IsCoding reports whether this is the coding phase of a match, for the user.
func (t eventTimes) IsCoding() bool { return t.Event.IsMatch() && t.Open }

// span writes the length of a phase.
func span(d time.Duration) string {
	if d%time.Minute == 0 {
		return text.Count(int(d.Minutes()), "minute")
	}
	return text.Count(int(d.Seconds()), "second")
}

// challengePoints is what a challenge earns or costs, for the rules on a page.
func challengePoints() map[string]int {
	return map[string]int{"Gain": contest.ChallengeGain, "Cost": contest.ChallengeCost}
}

// eventCard is an event as one user sees it. A template takes its problems from here, never from Event.
type eventCard struct {
	eventTimes
	Problems []problemLine
	// News is set on the home page and the event's own.
	News eventNews
}

// problemLine has no ID, Title or Standing until the user may know them.
type problemLine struct {
	ID, Title string
	Points    float64
	Standing  *standing
}

func (v *visit) times(e *contest.Event) eventTimes {
	t := eventTimes{Event: e, Begun: e.HasBegun(v.now), Open: e.IsOpenTo(v.user, v.now), End: e.EndFor(v.user)}
	t.HasTimes = !e.Start.IsZero() || !t.End.IsZero()
	terms := e.ForLogin(v.user.Login)
	t.Closes = terms.Closes
	if lateness := terms.Lateness(v.now); lateness != nil {
		t.IsLate = true
		t.PercentOff = lateness.PercentOff
	}
	t.setClock(v.now)
	return t
}

// setClock works out Phase, Next and Left from the other fields.
func (t *eventTimes) setClock(now time.Time) {
	t.Phase = t.Event.PhaseAt(now)
	if t.Event.IsMatch() && !t.Open {
		t.Next = matchPhase(t.Event, t.Phase)
	}
	switch {
	case t.Next != nil:
		t.Left = t.Next.At.Sub(now)
	case !t.Begun:
		t.Left = t.Event.Start.Sub(now)
	case t.IsLate && !t.Closes.IsZero():
		t.Left = t.Closes.Sub(now)
	case t.Open && !t.IsLate && !t.End.IsZero():
		t.Left = t.End.Sub(now)
	}
}

func (v *visit) card(e *contest.Event) (eventCard, error) {
	c := eventCard{eventTimes: v.times(e)}
	if !c.Begun && !v.isStaff() {
		return c, nil
	}
	for _, id := range e.Problems {
		line := problemLine{Points: v.course.Problems[id].Worth()}
		entry, err := v.problemIn(e, id)
		if err == nil {
			line.ID = id
			line.Title = entry.Title
			line.Standing, err = v.standing(v.user, entry)
		}
		if err != nil && !errors.Is(err, errNotFound) {
			return c, err
		}
		c.Problems = append(c.Problems, line)
	}
	return c, nil
}

func (v *visit) home() error {
	if err := v.followChanges(0); err != nil {
		return err
	}
	clarifications, err := v.clarifications()
	if err != nil {
		return err
	}
	var current, past []eventCard
	for _, e := range v.course.Events {
		if !e.IsFor(v.user) {
			continue
		}
		c, err := v.card(e)
		if err != nil {
			return err
		}
		c.News = v.newsOf(e, clarifications).latest(v.now)
		if e.IsOver(v.now) {
			past = append([]eventCard{c}, past...)
		} else {
			current = append(current, c)
		}
	}
	return v.render(http.StatusOK, "home", "Problems", append(current, past...))
}

type eventPage struct {
	Card        eventCard
	Description template.HTML
	// Board is nil if the user may see none. InFull says that it has what students do not see yet.
	Board  *board
	InFull bool
	// Summary is nil unless it is a match that is over.
	Summary       *contest.Summary
	IsChallenging bool
}

func (v *visit) event() (*contest.Event, error) {
	if e := v.course.Event(v.r.PathValue("event")); e != nil && e.IsFor(v.user) {
		return e, nil
	}
	return nil, errNotFound
}

func (v *visit) eventPage() (err error) {
	e, err := v.event()
	if err != nil {
		return err
	}
	if err := v.followChanges(0); err != nil {
		return err
	}
	body := eventPage{InFull: v.isStaff() && v.r.FormValue("as") != "student"}
	if body.Card, err = v.card(e); err != nil {
		return err
	}
	if body.Card.News, err = v.news(e); err != nil {
		return err
	}
	if body.Card.Begun || v.isStaff() {
		body.Description = template.HTML(markdown.HTML(e.Description, nil))
	}
	if body.Card.Begun && e.HasBoard() {
		if body.Board, err = v.board(e, body.InFull); err != nil {
			return err
		}
	}
	body.IsChallenging = e.PhaseAt(v.now) == contest.Challenging
	if body.Summary, err = v.matchSummary(e); err != nil {
		return err
	}
	return v.render(http.StatusOK, "event", e.Title, body)
}

// openProblem starts the user's clock. The problem goes by its place, since its name is not theirs to know yet.
func (v *visit) openProblem() error {
	e, err := v.event()
	if err != nil {
		return err
	}
	place, err := strconv.Atoi(v.r.PostFormValue("place"))
	if err != nil || place < 0 || place >= len(e.Problems) || e.Board != contest.Falling || !e.IsOpenTo(v.user, v.now) {
		return errNotFound
	}
	opening := model.Opening{User: v.user.ID, Problem: e.Problems[place], Time: v.now}
	if err := v.Storage.OpenProblem(opening, e.Start); err != nil {
		return err
	}
	v.openPages.wake(func(p *openPage) bool { return p.user == v.user.ID }) // it may have clarifications
	return v.redirect("/problems/" + url.PathEscape(e.Problems[place]))
}
