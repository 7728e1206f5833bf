package web

import (
	"bytes"
	"net/http"
	"time"

	"github.com/judge/judge/internal/server/contest"
)

func boardRoutes() []route {
	return []route{
		get("/events/{event}/board", users, (*visit).boardRegion),
		get("/events/{event}/public", anyone, (*visit).publicBoardPage),
		get("/events/{event}/public/board", anyone, (*visit).publicBoardRegion),
		get(revealForm, instructors, (*visit).revealPage),
		post(revealForm, instructors, (*visit).revealStep, revealForm),
		post(revealForm+"/all", instructors, (*visit).revealAll, revealForm),
		get("/api/v1/events/{event}/scoreboard", programs, (*visit).apiScoreboard),
		post("/api/v1/problems/{problem}/open", programs, (*visit).apiOpen, ""),
	}
}

// boardView says whom a scoreboard is for.
type boardView int

const (
	studentsView boardView = iota
	fullView
	publicView
)

// withBoard puts the scoreboard into a page, with the user's own row marked. It returns parts, since copying a large
// board through the template would cost more than the rest of the page.
func (v *visit) withBoard(page []byte) (parts [][]byte) {
	holder := []byte(`<div id="board-holder">`)
	top, bottom, hasHolder := bytes.Cut(page, holder)
	if v.shownBoard == nil || !hasHolder {
		return [][]byte{page}
	}
	region := v.shownBoard.html
	ownRow, hasRow := v.shownBoard.rowAt[v.user.ID]
	if !hasRow {
		return [][]byte{top, holder, region, bottom}
	}
	return [][]byte{top, holder, region[:ownRow], []byte(` aria-current="true"`), region[ownRow:], bottom}
}

func (v *visit) board(e *contest.Event, inFull bool) (*board, error) {
	if inFull {
		return v.quickBoard(boardKey{e, fullView})
	}
	return v.quickBoard(boardKey{e, studentsView})
}

// ownView is the view of a user who is signed in.
func (v *visit) ownView() boardView {
	if v.isStaff() && v.r.FormValue("as") != "student" {
		return fullView
	}
	return studentsView
}

func (v *visit) eventWithBoard() (*contest.Event, error) {
	e, err := v.event()
	if err == nil && !e.HasBoard() {
		return nil, refusef(http.StatusNotFound, "%s has no scoreboard.", e.Title)
	}
	return e, err
}

func (v *visit) boardRegion() error {
	e, err := v.eventWithBoard()
	if err != nil {
		return err
	}
	return v.sendRegion(boardKey{e, v.ownView()})
}

func (v *visit) sendRegion(key boardKey) error {
	b, err := v.currentBoard(key)
	if err != nil {
		return err
	}
	return v.sendShared(b.region())
}

// publicEvent answers alike for an event that is not public and for one that is not there.
func (v *visit) publicEvent() (*contest.Event, error) {
	if e := v.course.Event(v.r.PathValue("event")); e != nil && e.IsPublic {
		return e, nil
	}
	return nil, errNotFound
}

type publicBoardPage struct {
	// Times are the event's own, with nobody's extra time.
	Times eventTimes
	Board *board
}

func (v *visit) publicBoardPage() error {
	e, err := v.publicEvent()
	if err != nil {
		return err
	}
	body := publicBoardPage{Times: timesForAll(e, v.now)}
	if body.Board, err = v.quickBoard(boardKey{e, publicView}); err != nil {
		return err
	}
	return v.render(http.StatusOK, "public-board", e.Title, body)
}

func timesForAll(e *contest.Event, now time.Time) eventTimes {
	t := eventTimes{Event: e, Begun: e.HasBegun(now), End: e.End, HasTimes: !e.Start.IsZero() || !e.End.IsZero()}
	t.Open = t.Begun && now.Before(e.End)
	t.setClock(now)
	return t
}

func (v *visit) publicBoardRegion() error {
	e, err := v.publicEvent()
	if err != nil {
		return err
	}
	return v.sendRegion(boardKey{e, publicView})
}
