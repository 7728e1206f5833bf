package contest

import (
	"slices"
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
	// HandedIn is work that only a marker can judge.
	HandedIn CellState = "handed-in"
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
	// IsFirst says that nobody solved the problem earlier, and that no earlier attempt could still turn out to.
	IsFirst bool
	// IsHeld says that the freeze keeps back a verdict that could change the cell.
	IsHeld bool
	// IsUntested says that it is Solved, but has yet to pass the successful challenges of a match.
	IsUntested bool
	// Solution is the id of the submission that competitors may read, or 0.
	Solution int64

	// sent is the time of the attempt that counts, and pendingSince that of the earliest with no verdict.
	sent, pendingSince time.Time
}

// cell works out what may be known of a competitor's effort at a column's problem.
func (e *Event) cell(terms policy.Terms, effort Effort, v visibility, column *column) Cell {
	if e.Board == ICPC {
		c := e.icpcCell(effort.Work(), column.problem)
		c.IsHeld = c.State == Pending && slices.ContainsFunc(effort.Submissions, v.holds)
		return c
	}
	c := e.scoredCell(terms, effort, column.value)
	if solution := effort.Solution(); solution != nil && e.ShowsSolutions(v.now) {
		c.Solution = solution.ID
	}
	return c
}

func (c *Cell) addPending(attempt policy.Attempt) {
	if c.Pending == 0 {
		c.pendingSince = attempt.Time
	}
	c.Pending++
}

// scoredCell is a cell by points, or by falling score. Points is what the problem is worth.
func (e *Event) scoredCell(terms policy.Terms, effort Effort, points float64) Cell {
	var c Cell
	work := effort.Work()
	for _, attempt := range work.Attempts {
		if attempt.Verdict == "" {
			c.addPending(attempt)
		} else if attempt.IsSpent() {
			c.Attempts++
		}
	}
	counted := terms.Counted(work)
	isJudged := counted != nil && counted.IsJudged()
	if isJudged {
		c.Score = terms.Earned(points, work, counted)
		c.Time = terms.Took(work, counted)
		c.sent = counted.Time
	}
	switch {
	case isJudged && counted.Challenged:
		c.State = Challenged
	case isJudged && counted.Verdict == result.AC:
		c.State = Solved
		c.IsUntested = effort.Submission(counted).Untested
	case c.Pending > 0:
		c.State = Pending
	case isJudged && counted.Verdict == result.HandedIn:
		c.State = HandedIn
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
		case "":
			c.addPending(attempt)
		case result.HandedIn:
			c.State = HandedIn
		case result.AC:
			c.State = Solved
			c.Score = problem.Round(p.Points)
			c.Attempts++
			c.Time = attempt.Time.Sub(e.Start)
			c.sent = attempt.Time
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
