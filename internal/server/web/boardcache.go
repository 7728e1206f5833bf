package web

import (
	"net/http"
	"sync"
	"time"

	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/marks"
)

// A scoreboard is made once for all who see it, and kept until the database or the stage of its event changes.
// While changes keep coming, making it takes at most one part in boardShare of the time, however many people watch.
// It may run boardCredit ahead of that, so a small board, or one that seldom changes, is never behind.
const (
	boardShare  = 20
	boardCredit = time.Second
)

type boardKey struct {
	event *contest.Event
	view  boardView
}

type keptBoard struct {
	mutex    sync.Mutex
	board    *board
	revision int64
	stage    contest.Stage
	// paidUntil is when the time that went into making boards is down to its share again.
	paidUntil time.Time
}

// latestBoard returns a board that has all up to a revision. If it is too soon to make one, it returns an older one
// with how long to wait. A board of another stage is never returned.
func (v *visit) latestBoard(key boardKey, revision int64) (b *board, wait time.Duration, err error) {
	stored, found := v.boards.Load(key)
	if !found {
		stored, _ = v.boards.LoadOrStore(key, &keptBoard{})
	}
	kept := stored.(*keptBoard)
	kept.mutex.Lock()
	defer kept.mutex.Unlock()
	if kept.board != nil && kept.stage == key.event.Stage(v.Now()) {
		if kept.revision >= revision {
			return kept.board, 0, nil
		}
		if wait := time.Until(kept.paidUntil) - boardCredit; wait > 0 {
			return kept.board, wait, nil
		}
	}
	start := time.Now()
	err = v.remakeBoard(key, kept)
	if kept.paidUntil.Before(start) {
		kept.paidUntil = start
	}
	kept.paidUntil = kept.paidUntil.Add(boardShare * time.Since(start))
	return kept.board, 0, err
}

func (v *visit) remakeBoard(key boardKey, kept *keptBoard) error {
	// The revision is read first and the clock last, so that the board lacks nothing of that revision.
	revision, err := v.Storage.Revision()
	if err != nil {
		return err
	}
	facts, err := marks.Gather(v.Storage, key.event, v.course.Problems)
	if err != nil {
		return err
	}
	now := v.Now()
	made, err := newBoard(key, facts, now)
	if err != nil {
		return err
	}
	kept.board = made
	kept.revision = revision
	kept.stage = key.event.Stage(now)
	return nil
}

// quickBoard is for a whole page, which must not wait. If the board is behind, the open page soon fetches a newer.
func (v *visit) quickBoard(key boardKey) (*board, error) {
	revision, err := v.Storage.Revision()
	if err != nil {
		return nil, err
	}
	v.shownBoard, _, err = v.latestBoard(key, revision)
	return v.shownBoard, err
}

// currentBoard returns one that is no older than the request. A script that has just seen its verdict finds it
// there, and an open page waits for the next board in place of asking again and again.
func (v *visit) currentBoard(key boardKey) (*board, error) {
	revision, err := v.Storage.Revision()
	if err != nil {
		return nil, err
	}
	for {
		shared, wait, err := v.latestBoard(key, revision)
		if wait == 0 {
			return shared, err
		}
		v.endTurn()
		select {
		case <-time.After(wait):
		case <-v.closing:
			return shared, nil
		case <-v.r.Context().Done():
			return nil, refusef(http.StatusRequestTimeout, "The request was broken off.")
		}
	}
}

// forgetBoards has an event's boards made anew at once, whatever that costs.
func (v *visit) forgetBoards(e *contest.Event) {
	for _, view := range []boardView{studentsView, fullView, publicView} {
		v.boards.Delete(boardKey{e, view})
	}
}
