package contest

import (
	"slices"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
)

// visibility is what a scoreboard may show at some time. Every cell is worked out from what it lets through, and so
// cannot give away more.
type visibility struct {
	now time.Time
	// frozenFrom is zero unless verdicts are kept back.
	frozenFrom time.Time
	// revealed has the cells that the freeze no longer covers.
	revealed              map[model.BoardCell]bool
	samplesOnly, noScores bool
}

// Stage is all that the clock decides about a scoreboard. Within one stage, a board changes only with its facts.
type Stage struct {
	phase          Phase
	freezeHasBegun bool
}

// Stage returns the stage at some time.
func (e *Event) Stage(now time.Time) Stage { return Stage{e.PhaseAt(now), e.freezeHasBegun(now)} }

func (e *Event) freezeHasBegun(now time.Time) bool {
	return e.Board == ICPC && e.Freeze > 0 && !now.Before(e.End.Add(-e.Freeze))
}

// studentsVisibility is that of everyone but the staff.
func (e *Event) studentsVisibility(now time.Time, reveal model.Reveal) visibility {
	v := visibility{now: now}
	isOver := e.IsOver(now)
	awaitsReveal := e.HoldsFreeze && !reveal.IsDone
	if e.freezeHasBegun(now) && (!isOver || awaitsReveal) {
		v.frozenFrom = e.End.Add(-e.Freeze)
	}
	if isOver {
		v.revealed = map[model.BoardCell]bool{}
		for _, cell := range reveal.Shown {
			v.revealed[cell] = true
		}
		return v
	}
	v.samplesOnly = e.JudgesSamplesInView(now)
	v.noScores = e.VerdictAlone
	return v
}

func (v visibility) isFrozen() bool { return !v.frozenFrom.IsZero() }

// holds reports whether the freeze keeps back a submission's verdict.
func (v visibility) holds(s model.Submission) bool {
	cell := model.BoardCell{User: s.User, Problem: s.Problem}
	return v.isFrozen() && !s.Time.Before(v.frozenFrom) && !v.revealed[cell]
}

// limit removes from an effort, in place, what may not be known. Points is what the problem is worth.
func (v visibility) limit(effort Effort, points float64) Effort {
	if effort.Opened.After(v.now) {
		effort.Opened = time.Time{}
	}
	isFuture := func(s model.Submission) bool { return s.Time.After(v.now) }
	effort.Submissions = slices.DeleteFunc(effort.Submissions, isFuture)
	for i := range effort.Submissions {
		s := &effort.Submissions[i]
		if v.samplesOnly {
			*s = onSamplesAlone(*s)
			s.Score = nil
			// A hidden case can decide whether it took an attempt, too.
			s.Free = s.SampleVerdict == result.CE
		}
		if v.holds(*s) {
			s.Verdict = ""
			s.Score = nil
			s.Free = false
		}
		if v.noScores {
			s.Score = nil
			if s.Verdict == result.AC {
				s.Score = &points
			}
		}
	}
	return effort
}
