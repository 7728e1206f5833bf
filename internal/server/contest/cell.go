package contest

import (
	"slices"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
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
)

// Cell is one competitor on one problem.
type Cell struct {
	State CellState
	Score float64
	// Attempts counts those with a verdict, on an ICPC board up to and with the accepted one. Pending counts those without.
	Attempts, Pending int
	// Time is how long the attempt that counts took: from the opening on a falling board, and else from the start.
	Time time.Duration
}

// sight is what may be known at some time. Every cell is worked out from what it leaves, and so cannot tell more.
type sight struct {
	now time.Time
	// frozenFrom is zero unless verdicts are kept back.
	frozenFrom            time.Time
	samplesOnly, noScores bool
}

func (e *Event) sight(now time.Time, inFull bool) sight {
	v := sight{now: now}
	if inFull || e.IsOver(now) {
		return v
	}
	if from := e.End.Add(-e.Freeze); e.Board == ICPC && e.Freeze > 0 && !now.Before(from) {
		v.frozenFrom = from
	}
	v.samplesOnly, v.noScores = e.JudgesSamplesInView(now), e.VerdictAlone
	return v
}

// limit removes from an effort, in place, what may not be known. Value is what the problem is worth.
func (v sight) limit(effort Effort, value *float64) Effort {
	if effort.Opened.After(v.now) {
		effort.Opened = time.Time{}
	}
	effort.Submissions = slices.DeleteFunc(effort.Submissions, func(s model.Submission) bool { return s.Time.After(v.now) })
	for i := range effort.Submissions {
		s := &effort.Submissions[i]
		if v.samplesOnly {
			// A hidden case can decide whether it took an attempt, too.
			s.Verdict, s.Score, s.Free = s.SampleVerdict, nil, s.SampleVerdict == result.CE
		}
		if !v.frozenFrom.IsZero() && !s.Time.Before(v.frozenFrom) {
			s.Verdict, s.Score, s.Free = "", nil, false
		}
		if v.noScores {
			if s.Score = nil; s.Verdict == result.AC {
				s.Score = value
			}
		}
	}
	return effort
}

// scoredCell is a cell by points, or by falling score. End is the competitor's own.
func (e *Event) scoredCell(effort Effort, value float64, end time.Time) (c Cell) {
	for i := range effort.Submissions {
		if s := &effort.Submissions[i]; s.Verdict == "" {
			c.Pending++
		} else if weight(s) == tookAttempt {
			c.Attempts++
		}
	}
	counted := e.pick(effort.Submissions)
	isJudged := counted != nil && weight(counted) != tellsNothing
	if isJudged {
		c.Score, c.Time = e.earned(value, end, effort, counted)
	}
	switch {
	case isJudged && counted.Verdict == result.AC:
		c.State = Solved
	case c.Pending > 0:
		c.State = Pending
	case c.Score > 0:
		c.State = Partial
	case isJudged:
		c.State = Failed
	case e.Board == Falling && !effort.Opened.IsZero():
		c.State = Opened
	}
	return c
}

func (e *Event) icpcCell(effort Effort, value float64) (c Cell) {
	for _, s := range effort.Submissions {
		switch s.Verdict {
		case result.CE, result.JE:
		case "":
			c.Pending++
		case result.AC:
			return Cell{State: Solved, Score: value, Attempts: c.Attempts + 1, Pending: c.Pending, Time: s.Time.Sub(e.Start)}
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
