package web

import (
	"bytes"
	"html/template"
	"sync"
	"time"

	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/marks"
)

// A scoreboard is cached for boardLife times as long as it took to make. So scoreboards
// never take more than a small part of the server's time, however many people watch them.
const boardLife = 20

// board is a scoreboard, the same for all who see it. Its rows name no problem.
type board struct {
	Frozen, Provisional bool
	Figures             []contest.Figures
	Rows                template.HTML
}

type boardKey struct {
	event  *contest.Event
	inFull bool
}

type keptBoard struct {
	sync.Mutex
	*board
	until time.Time
}

func (v *visit) board(e *contest.Event, inFull bool) (*board, error) {
	stored, _ := v.boards.LoadOrStore(boardKey{e, inFull}, &keptBoard{})
	kept := stored.(*keptBoard)
	kept.Lock()
	defer kept.Unlock()
	start := time.Now()
	if start.Before(kept.until) {
		return kept.board, nil
	}
	facts, err := marks.Gather(v.Storage, e, v.course.Problems)
	if err != nil {
		return nil, err
	}
	standings := e.Standings(facts, v.now, inFull)
	var rows bytes.Buffer
	data := map[string]any{"Board": e.Board, "Rows": standings.Rows}
	if err := templates().ExecuteTemplate(&rows, "board-rows", data); err != nil {
		return nil, err
	}
	kept.board = &board{standings.Frozen, standings.Provisional, standings.Figures, template.HTML(rows.String())}
	kept.until = time.Now().Add(boardLife * time.Since(start))
	return kept.board, nil
}

func boardRoutes() []route { return nil }
