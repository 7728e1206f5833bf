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
	frozenFrom            time.Time
	samplesOnly, noScores bool
}

func (e *Event) visibility(now time.Time, inFull bool) visibility {
	v := visibility{now: now}
	if inFull || e.IsOver(now) {
		return v
	}
	freezesAt := e.End.Add(-e.Freeze)
	if e.Board == ICPC && e.Freeze > 0 && !now.Before(freezesAt) {
		v.frozenFrom = freezesAt
	}
	v.samplesOnly = e.JudgesSamplesInView(now)
	v.noScores = e.VerdictAlone
	return v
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
		if !v.frozenFrom.IsZero() && !s.Time.Before(v.frozenFrom) {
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
