package contest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
)

func wantFirsts(t *testing.T, s Standings, want ...string) {
	t.Helper()
	var got []string
	for _, row := range s.Rows {
		for i, cell := range row.Cells {
			if cell.IsFirst {
				got = append(got, fmt.Sprint(s.Figures[i].Problem.ID, row.User.ID))
			}
		}
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("the first to solve are %v, want %v", got, want)
	}
}

func TestFirstToSolve(t *testing.T) {
	f := facts(3, 1, 1, 1)
	f.send(1, "a", 10.5, "AC", 1)
	f.send(2, "a", 10.2, "AC", 1) // in the same minute, and earlier
	f.send(3, "a", 11, "", 0)
	f.send(1, "b", 20, "AC", 1)
	f.send(2, "b", 20, "AC", 1)
	f.send(3, "c", 29, "", 0) // it may yet be the first
	f.send(1, "c", 30, "AC", 1)
	for _, board := range []Board{ICPC, Points, Falling} {
		wantFirsts(t, event(board).Standings(f, at(40), false), "a2", "b1", "b2")
	}
}

func TestARevealGoesFromTheBottom(t *testing.T) {
	f := facts(3, 1, 1)
	e := event(ICPC)
	e.Freeze = 15 * time.Minute
	e.HoldsFreeze = true
	f.send(1, "a", 10, "AC", 1)
	f.send(1, "a", 70, "WA", 0) // it can change nothing, so it takes no step
	f.send(1, "b", 62, "WA", 0)
	f.send(2, "a", 20, "AC", 1)
	f.send(2, "b", 61, "AC", 1)
	f.send(3, "a", 63, "AC", 1)
	f.send(3, "b", 64, "AC", 1)
	var steps []string
	for range 10 {
		s := e.Standings(f, at(76), false)
		next, found := s.NextToReveal()
		if !found {
			break
		}
		if len(steps) == 2 {
			wantRows(t, s, "1. #3 2/127 [solved 1+0] [solved 1+0]",
				"2. #1 1/10 [solved 1+0] [pending 0+1]", "3. #2 1/20 [solved 1+0] [pending 0+1]")
			wantFirsts(t, s, "a1")
		}
		steps = append(steps, fmt.Sprint(next.Problem, next.User))
		f.Reveal.Shown = append(f.Reveal.Shown, next)
	}
	if want := []string{"a3", "b3", "b2", "b1"}; !slices.Equal(steps, want) {
		t.Errorf("the steps are %v, want %v", steps, want)
	}
	final := e.Standings(f, at(76), false)
	wantRows(t, final, "1. #2 2/81 [solved 1+0] [solved 1+0]", "2. #3 2/127 [solved 1+0] [solved 1+0]",
		"3. #1 1/10 [solved 1+0] [failed 1+0]")
	wantFirsts(t, final, "a1", "b2")
	f.Reveal.IsDone = true
	if held := e.Standings(f, at(75), false).CountHeld(); held != 4 {
		t.Errorf("while the contest runs, a reveal must not count, but %d cells are held", held)
	}
}

func TestAHandInIsNotPending(t *testing.T) {
	f := facts(1, 0)
	f.send(1, "a", 1, result.HandedIn, 0).Score = nil
	for _, board := range []Board{ICPC, Points} {
		cell := event(board).Standings(f, at(2), false).Rows[0].Cells[0]
		if cell.State != HandedIn || cell.Pending > 0 {
			t.Errorf("%s: %+v", board, cell)
		}
	}
}

func TestTheCellsOfAMatch(t *testing.T) {
	f := facts(2, 100)
	e := event(Falling)
	e.Challenge = 15 * time.Minute
	f.send(1, "a", 5, "AC", 100).Untested = true
	fallen := f.send(2, "a", 6, "WA", 0)
	fallen.SampleVerdict = "AC"
	fallen.Fell = model.ToChallenge
	for _, test := range []struct {
		minute     float64
		solution   int64
		isUntested bool
	}{{75, 0, false}, {80, 1, false}, {91, 1, true}} {
		s := e.Standings(f, at(test.minute), false)
		cell := s.Rows[0].Cells[0]
		if cell.Solution != test.solution || cell.IsUntested != test.isUntested || s.HasUntested != test.isUntested ||
			cell.IsFirst == test.isUntested || s.Rows[1].Cells[0].State != Challenged {
			t.Errorf("at %v: %+v", test.minute, s.Rows)
		}
	}
}
