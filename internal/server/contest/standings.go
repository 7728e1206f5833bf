package contest

import (
	"cmp"
	"slices"
	"time"

	"github.com/judge/judge/internal/class/figures"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/util/text"
)

// Standings is a scoreboard, with the figures of each problem.
type Standings struct {
	// Frozen says that late verdicts are kept back. Provisional says that the scores go by
	// the samples on a falling board, or leave out partial scores on a board by points.
	Frozen, Provisional bool
	// ShowsMore says that this board is in full, and that the students' keeps something back. StudentsFrozen says that
	// theirs is frozen.
	ShowsMore, StudentsFrozen bool
	// HasUntested says that some cell IsUntested.
	HasUntested bool
	Rows        []Row
	Figures     []Figures
}

// Row is one competitor, with a cell for each problem.
type Row struct {
	Rank  int
	User  model.User
	Cells []Cell
	Score float64
	// Penalty is in minutes, and 0 except on an ICPC board.
	Solved, Penalty int
	// Challenges are those that the competitor made in a match. Their points are in Score.
	Challenges Challenges
}

// Figures is a problem's five figures, in words.
type Figures struct {
	Problem                                                         *problem.Problem
	Value, SubmissionRate, SuccessRate, HighScore, AverageOfCorrect string
}

// Standings is what students may see at some time, or with inFull the instructor's truth.
// Students get nothing before the start, and no rows where there is no scoreboard.
func (e *Event) Standings(f Facts, now time.Time, inFull bool) Standings {
	if !inFull && !e.HasBegun(now) {
		return Standings{}
	}
	v := e.studentsVisibility(now, f.Reveal)
	s := Standings{Frozen: v.isFrozen(), Provisional: v.samplesOnly || v.noScores && e.Board != ICPC}
	if inFull {
		s = Standings{ShowsMore: s.Frozen || s.Provisional, StudentsFrozen: s.Frozen}
		v = visibility{now: now}
	}
	columns := make([]column, len(f.Problems))
	for i, p := range f.Problems {
		columns[i] = column{problem: p, value: problem.Round(p.Points)}
	}
	challenges := countChallenges(f.Challenges, now)
	for _, c := range e.Competitors(f) {
		row := e.row(c, v, columns)
		row.Challenges = challenges[c.User.ID]
		row.Score = policy.Total(row.Score, row.Challenges.Points())
		s.Rows = append(s.Rows, row)
	}
	for _, c := range columns {
		c.markFirst()
		s.HasUntested = s.HasUntested || c.hasUntested
		s.Figures = append(s.Figures, e.figures(c))
	}
	if !inFull && !e.HasBoard() {
		s.Rows = nil
	}
	e.rank(s.Rows)
	return s
}

// row works out a competitor's cells, and adds them to the columns.
func (e *Event) row(c Competitor, v visibility, columns []column) Row {
	row := Row{User: c.User, Cells: make([]Cell, len(columns))}
	for i := range columns {
		column := &columns[i]
		cell := &row.Cells[i]
		effort := v.limit(c.Efforts[i], column.value)
		*cell = e.cell(c.Terms, effort, v, column)
		column.add(cell, len(effort.Submissions) > 0)
		row.Score = policy.Total(row.Score, cell.Score)
		if cell.State == Solved {
			row.Solved++
		}
		if cell.State == Solved && e.Board == ICPC {
			row.Penalty += minutes(cell.Time) + (cell.Attempts-1)*minutes(e.Penalty)
		}
	}
	return row
}

func minutes(d time.Duration) int { return int(d / time.Minute) }

func (e *Event) rank(rows []Row) {
	ahead := func(a, b Row) int { return cmp.Compare(b.Score, a.Score) }
	if e.Board == ICPC {
		ahead = func(a, b Row) int {
			return cmp.Or(b.Solved-a.Solved, a.Penalty-b.Penalty, a.lastSolved()-b.lastSolved())
		}
	}
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Or(ahead(a, b), cmp.Compare(a.User.Login, b.User.Login)) })
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && ahead(rows[i-1], rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}

// lastSolved is the minute of the last accepted attempt on an ICPC board.
func (r Row) lastSolved() (minute int) {
	for _, c := range r.Cells {
		minute = max(minute, minutes(c.Time))
	}
	return minute
}

// column sums up the cells of one problem.
type column struct {
	figures.Figures
	problem *problem.Problem
	value   float64
	// best is the quickest of those with the high score, if that is above 0.
	best *Cell
	// earliest has those that were solved first, all at one moment.
	earliest []*Cell
	// pendingSince is the time of the earliest attempt that may yet solve the problem for someone, or zero.
	pendingSince time.Time
	hasUntested  bool
}

// noteOrder keeps what markFirst needs.
func (c *column) noteOrder(cell *Cell) {
	if cell.State != Solved {
		if cell.Pending > 0 && (c.pendingSince.IsZero() || cell.pendingSince.Before(c.pendingSince)) {
			c.pendingSince = cell.pendingSince
		}
		return
	}
	switch {
	case c.earliest == nil || cell.sent.Before(c.earliest[0].sent):
		c.earliest = []*Cell{cell}
	case cell.sent.Equal(c.earliest[0].sent):
		c.earliest = append(c.earliest, cell)
	}
}

// markFirst marks whoever solved the problem first, once that is certain.
func (c *column) markFirst() {
	for _, cell := range c.earliest {
		cell.IsFirst = !cell.IsUntested && (c.pendingSince.IsZero() || !c.pendingSince.Before(cell.sent))
	}
}

func (c *column) add(cell *Cell, submitted bool) {
	entry := figures.Entry{Submitted: submitted, Correct: cell.State == Solved}
	isDown := cell.State == Failed || cell.State == Challenged
	isOpen := cell.State == Pending || cell.State == HandedIn
	if entry.Correct || cell.Score > 0 || isDown || isOpen && cell.Attempts > 0 {
		entry.Judged = true
		entry.Score = &cell.Score
	}
	c.Add(entry)
	c.noteOrder(cell)
	c.hasUntested = c.hasUntested || cell.IsUntested
	if cell.Score > 0 && (c.best == nil || cell.beats(c.best)) {
		c.best = cell
	}
}

func (c *Cell) beats(other *Cell) bool {
	if c.Score != other.Score {
		return c.Score > other.Score
	}
	return c.Time < other.Time
}

func (e *Event) figures(c column) Figures {
	f := Figures{
		Problem:          c.problem,
		Value:            text.Points(c.value),
		SubmissionRate:   c.SubmissionRate(),
		SuccessRate:      c.SuccessRate(),
		HighScore:        c.HighScore(),
		AverageOfCorrect: c.AverageOfCorrect(),
	}
	if c.best != nil && (e.IsContest || e.Board == Falling) {
		f.HighScore += " at " + policy.Clock(c.best.Time)
	}
	return f
}
