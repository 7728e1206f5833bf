package contest

import (
	"math"
	"slices"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
)

// Counted returns the best or the last of a user's submissions to one problem within their own time, or nil.
// One that took no attempt, or has no verdict yet, counts only if there is nothing else.
func (e *Event) Counted(u model.User, own []model.Submission) *model.Submission {
	own = slices.DeleteFunc(slices.Clone(own), func(s model.Submission) bool { return !e.IsOpenTo(u, s.Time) })
	slices.SortFunc(own, byTime)
	return e.pick(own)
}

// pick is Counted for submissions that are in time and in order. Of equal scores, the best is the earliest.
func (e *Event) pick(own []model.Submission) (counted *model.Submission) {
	for i := range own {
		s := &own[i]
		if counted == nil || weight(s) > weight(counted) || weight(s) == weight(counted) && (e.LastCounts || beats(s, counted)) {
			counted = s
		}
	}
	return counted
}

// What a submission tells of a student's work, from least to most.
const (
	tellsNothing = iota
	tookNoAttempt
	tookAttempt
)

func weight(s *model.Submission) int {
	switch {
	case s.Verdict == "" || s.Verdict == result.JE:
		return tellsNothing
	case s.Free:
		return tookNoAttempt
	}
	return tookAttempt
}

func beats(a, b *model.Submission) bool {
	if scoreOf(a) != scoreOf(b) {
		return scoreOf(a) > scoreOf(b)
	}
	return a.Verdict == result.AC && b.Verdict != result.AC
}

func scoreOf(s *model.Submission) float64 {
	if s.Score == nil {
		return 0
	}
	return *s.Score
}

// Earned returns what one of an effort's submissions is worth, and how long it took if there is a start.
func (e *Event) Earned(u model.User, p *problem.Problem, effort Effort, s *model.Submission) (points float64, took time.Duration) {
	return e.earned(problem.Round(p.Points), e.EndFor(u), effort, s)
}

func (e *Event) earned(value float64, end time.Time, effort Effort, s *model.Submission) (points float64, took time.Duration) {
	from := e.Start
	// Whoever submits before opening knew the problem some other way, so their clock runs from the start.
	if e.Board == Falling && !effort.Opened.IsZero() && !effort.Opened.After(effort.Submissions[0].Time) {
		from = effort.Opened
	}
	if !from.IsZero() {
		took = s.Time.Sub(from)
	}
	switch {
	case e.Board != Falling:
		return scoreOf(s), took
	case s.Verdict != result.AC:
		return 0, took
	}
	share := took.Seconds() / end.Sub(e.Start).Seconds()
	return cents(value * (0.3 + 0.7/(10*share*share+1))), took
}

// cents rounds to two decimals, so that equal totals compare equal.
func cents(points float64) float64 { return math.Round(points*100) / 100 }
