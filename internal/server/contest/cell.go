package contest

import (
	"time"

	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// CellState sums up a cell.
type CellState string

// The states. A cell with no attempt is Untried, or on a falling board perhaps Opened.
const (
	Untried CellState = ""
	Opened  CellState = "opened"
	Pending CellState = "pending"
	Solved  CellState = "solved"
	Partial CellState = "partial"
	Failed  CellState = "failed"
	// Challenged is a solution that fell to a challenge.
	Challenged CellState = "challenged"
)

// Cell is one competitor on one problem.
type Cell struct {
	State CellState
	Score float64
	// Attempts counts those with a verdict, on an ICPC board up to and including the accepted one. Pending counts
	// those without.
	Attempts, Pending int
	// Time is how long the attempt that counts took: from the opening on a falling board, and else from the start.
	Time time.Duration
}

// scoredCell is a cell by points, or by falling score. Points is what the problem is worth.
func (e *Event) scoredCell(terms policy.Terms, work policy.Work, points float64) Cell {
	var c Cell
	for _, attempt := range work.Attempts {
		if attempt.Verdict == "" {
			c.Pending++
		} else if attempt.IsSpent() {
			c.Attempts++
		}
	}
	counted := terms.Counted(work)
	isJudged := counted != nil && counted.IsJudged()
	if isJudged {
		c.Score = terms.Earned(points, work, counted)
		c.Time = terms.Took(work, counted)
	}
	switch {
	case isJudged && counted.Challenged:
		c.State = Challenged
	case isJudged && counted.Verdict == result.AC:
		c.State = Solved
	case c.Pending > 0 || isJudged && counted.Verdict == result.HandedIn:
		c.State = Pending
	case c.Score > 0:
		c.State = Partial
	case isJudged:
		c.State = Failed
	case e.Board == Falling && !work.Opened.IsZero():
		c.State = Opened
	}
	return c
}

func (e *Event) icpcCell(work policy.Work, p *problem.Problem) Cell {
	var c Cell
	for _, attempt := range work.Attempts {
		switch attempt.Verdict {
		case result.JE:
			// It costs nothing.
		case result.CE:
			// A submission can fail to load in one suite on purpose, and so try the others without a penalty.
			if len(p.Suites) > 0 && !attempt.Free {
				c.Attempts++
			}
		case "", result.HandedIn:
			c.Pending++
		case result.AC:
			c.State = Solved
			c.Score = problem.Round(p.Points)
			c.Attempts++
			c.Time = attempt.Time.Sub(e.Start)
			return c
		default:
			c.Attempts++
		}
	}
	if c.Pending > 0 {
		c.State = Pending
	} else if c.Attempts > 0 {
		c.State = Failed
	}
	return c
}
