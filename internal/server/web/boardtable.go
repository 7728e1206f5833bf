package web

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/text"
)

// board is a scoreboard that is the same for all who have its view.
type board struct {
	Figures []contest.Figures
	// html is the region #board.
	html []byte
	// rowAt has the place in html at which each user's row can take one more attribute.
	rowAt  map[int64]int
	region func() *sharedAnswer
	json   func() (*sharedAnswer, error)
}

func newBoard(key boardKey, facts contest.Facts, now time.Time) (*board, error) {
	standings := key.event.Standings(facts, now, key.view == fullView)
	var html bytes.Buffer
	table := newBoardTable(key, standings, facts.Reveal, now)
	if err := templates().ExecuteTemplate(&html, "board-region", table); err != nil {
		return nil, err
	}
	b := &board{Figures: standings.Figures, html: html.Bytes(), rowAt: map[int64]int{}}
	place := 0
	for _, row := range standings.Rows {
		start := []byte(rowStart(row.User.ID))
		place += bytes.Index(b.html[place:], start) + len(start)
		b.rowAt[row.User.ID] = place
	}
	b.region = sync.OnceValue(func() *sharedAnswer {
		return newSharedAnswer("text/html; charset=utf-8", b.html)
	})
	b.json = sync.OnceValues(func() (*sharedAnswer, error) {
		data, err := scoreboardJSON(key.event, standings)
		return newSharedAnswer("application/json", data), err
	})
	return b, nil
}

// boardTable is what the template of the region needs.
type boardTable struct {
	contest.Standings
	Event *contest.Event
	// Address is where an open page gets the region again.
	Address                  string
	IsPublic, IsICPC         bool
	HasBegun, IsOver         bool
	ShowsTitles, ShowsMinute bool
	// Held counts the cells that the freeze covers.
	Held int
	// Next names the competitor and the problem of the next step of a reveal.
	Next  string
	Lines []boardLine
}

type boardLine struct {
	contest.Row
	Name  string
	Boxes []boardBox
}

// boardBox is a cell in words: a large one, with a small one beneath it.
type boardBox struct{ Class, Large, Small, Link string }

func newBoardTable(key boardKey, s contest.Standings, reveal model.Reveal, now time.Time) boardTable {
	e := key.event
	t := boardTable{
		Standings: s, Event: e, IsPublic: key.view == publicView, IsICPC: e.Board == contest.ICPC,
		HasBegun: e.HasBegun(now), IsOver: e.IsOver(now), Held: s.CountHeld(),
		ShowsMinute: e.IsContest || e.Board == contest.Falling,
	}
	page := "/events/" + url.PathEscape(e.ID)
	switch key.view {
	case fullView:
		t.Address = page + "/board"
		t.ShowsTitles = true
	case studentsView:
		t.Address = page + "/board?as=student"
		// In a falling contest, each competitor knows only the problems that they have opened.
		t.ShowsTitles = e.Board != contest.Falling || t.IsOver || e.ShowsSolutions(now)
	case publicView:
		t.Address = page + "/public/board"
	}
	next, latest := revealCells(s, reveal, t.IsOver)
	for _, row := range s.Rows {
		line := boardLine{Row: row, Name: row.User.Name}
		if t.IsPublic {
			line.Name = publicName(row.User)
		}
		for i, cell := range row.Cells {
			box := t.box(cell)
			switch (model.BoardCell{User: row.User.ID, Problem: e.Problems[i]}) {
			case next:
				box.Class += " next"
				t.Next = line.Name + ", problem " + letter(i)
			case latest:
				box.Class += " latest"
			}
			if cell.Solution != 0 && !t.IsPublic {
				box.Link = fmt.Sprint(page, "/solutions/", cell.Solution)
			}
			line.Boxes = append(line.Boxes, box)
		}
		t.Lines = append(t.Lines, line)
	}
	return t
}

// revealCells returns the cell that is revealed next, and the one that was revealed last. Either may be zero.
func revealCells(s contest.Standings, reveal model.Reveal, isOver bool) (next, latest model.BoardCell) {
	if !s.Frozen || !isOver {
		return next, latest
	}
	if len(reveal.Shown) > 0 {
		latest = reveal.Shown[len(reveal.Shown)-1]
	}
	next, _ = s.NextToReveal()
	return next, latest
}

// publicName keeps a login off the public board. A user who was given no name has their login as one.
func publicName(u model.User) string {
	isName := func(id string) bool { return model.Fold(id) == model.Fold(u.Name) }
	if isName(u.Login) || slices.ContainsFunc(u.Aliases, isName) {
		return fmt.Sprint("Competitor ", u.ID)
	}
	return u.Name
}

func (t boardTable) box(c contest.Cell) boardBox {
	var box boardBox
	switch {
	case c.State == contest.Untried:
	case c.State == contest.Opened:
		box.Small = "opened"
	case c.State == contest.HandedIn:
		box.Small = "handed in"
	case t.IsICPC:
		box = icpcBox(c)
	default:
		box = t.scoredBox(c)
	}
	switch {
	case c.IsFirst:
		box.Class = "first"
	case c.IsUntested:
		box.Class = "untested"
	default:
		box.Class = string(c.State)
	}
	return box
}

func icpcBox(c contest.Cell) boardBox {
	box := boardBox{Large: "✗", Small: countTries(c) + " tries"}
	if c.Attempts+c.Pending == 1 {
		box.Small = "1 try"
	}
	switch {
	case c.IsFirst:
		box.Large = fmt.Sprint("★", int(c.Time.Minutes()))
	case c.State == contest.Solved:
		box.Large = fmt.Sprint(int(c.Time.Minutes()))
	case c.State == contest.Pending:
		box.Large = "?"
	}
	return box
}

func (t boardTable) scoredBox(c contest.Cell) boardBox {
	box := boardBox{Large: text.Points(c.Score)}
	var small []string
	if t.ShowsMinute && c.Score > 0 {
		small = append(small, fmt.Sprint(int(c.Time.Minutes()), "′"))
	}
	if c.Attempts+c.Pending > 0 {
		small = append(small, "×"+countTries(c))
	}
	box.Small = strings.Join(small, " ")
	switch {
	case c.IsFirst:
		box.Small = "★ " + box.Small
	case c.IsUntested:
		box.Small = "not final"
	case c.State == contest.Solved:
		box.Small = "✓ " + box.Small
	case c.State == contest.Challenged:
		box.Small = "challenged"
	case c.State == contest.Pending && c.Score == 0:
		box.Large = "?"
	}
	return box
}

// countTries writes those with a verdict and those without, as in "2+1".
func countTries(c contest.Cell) string {
	if c.Attempts > 0 && c.Pending > 0 {
		return fmt.Sprint(c.Attempts, "+", c.Pending)
	}
	return fmt.Sprint(c.Attempts + c.Pending)
}
