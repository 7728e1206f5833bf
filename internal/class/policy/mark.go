package policy

import (
	"fmt"
	"math"
	"math/big"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// Outcome says what one mark rests on.
type Outcome struct {
	// Counted is the attempt that counts, or nil if there is none. Earned is what it is worth before manual marks.
	Counted *Attempt
	Earned  float64
	// Awaited, if set, is an attempt without a final verdict that could change the mark. There is then no score.
	Awaited *Attempt
}

// Mark sets the Score and Reasons of each of a student's marks, and the totals. There is a mark and a Work for each
// problem. A score that is not known yet stays nil, and then so do the totals.
func (t Terms) Mark(s *class.Student, problems []*problem.Problem, works []Work) []Outcome {
	outcomes := make([]Outcome, len(problems))
	var scores, scoresBeforePenalty []float64
	for i, p := range problems {
		points := problem.Round(p.Points)
		outcomes[i] = t.outcome(points, works[i])
		manual := t.manualMark(p.ID)
		mark := &s.Marks[i]
		mark.Score = nil
		mark.Reasons = nil
		if !manual.replaces && (outcomes[i].Awaited != nil || s.Doubt != "") {
			continue
		}
		score := manual.apply(t.score(points, works[i], outcomes[i].Counted))
		full := problem.Exact(points)
		mark.Score = new(problem.RoundOutOf(score.final, full))
		mark.Reasons = score.reasons
		if len(score.reasons) > 0 && *mark.Score > points {
			s.Notes = append(s.Notes, fmt.Sprintf("%s: %v is more than its %v points", p.ID, *mark.Score, points))
		}
		if counted := outcomes[i].Counted; counted != nil && !manual.replaces && !t.policy.Falls {
			if note := result.ExplainFullScore(counted.Verdict, counted.Score, points); note != "" {
				s.Notes = append(s.Notes, p.ID+": "+note)
			}
		}
		scores = append(scores, *mark.Score)
		scoresBeforePenalty = append(scoresBeforePenalty, problem.RoundOutOf(score.beforePenalty, full))
	}
	if len(scores) == len(problems) {
		s.Total = new(Total(scores...))
		s.TotalBeforePenalty = new(Total(scoresBeforePenalty...))
	}
	return outcomes
}

// Total adds up scores of two decimals. It counts in hundredths, so that equal totals compare equal.
func Total(scores ...float64) float64 {
	var hundredths float64
	for _, score := range scores {
		hundredths += math.Round(score * 100)
	}
	return hundredths / 100
}

// Earned returns what an attempt at a problem of some points is worth, before manual marks.
func (t Terms) Earned(points float64, work Work, attempt *Attempt) float64 {
	base, _ := t.baseScore(points, work, attempt)
	if t.penalty(attempt.Time) == nil {
		return base
	}
	left, _ := t.penalised(base, attempt.Time)
	return problem.RoundOutOf(left, problem.Exact(points))
}

func (t Terms) outcome(points float64, work Work) Outcome {
	counted := t.Counted(work)
	if counted == nil {
		return Outcome{}
	}
	return Outcome{Counted: counted, Earned: t.Earned(points, work, counted), Awaited: t.awaited(points, work, counted)}
}

// baseScore is what an attempt earns before any penalty. The reason says why that is not the judge's score.
func (t Terms) baseScore(points float64, work Work, attempt *Attempt) (score float64, reason string) {
	switch {
	case !t.policy.Falls:
		return attempt.score(), ""
	case attempt.Verdict == result.AC:
		took := t.Took(work, attempt)
		return t.fallenScore(points, took), "falling score, after " + Clock(took)
	case attempt.score() > 0:
		return 0, "with a falling score, only an accepted solution earns points"
	}
	return 0, ""
}

// exactScore is a score that is not rounded yet, with the reasons why it is not the judge's.
type exactScore struct {
	final, beforePenalty *big.Rat
	reasons              []string
}

// score gives 0 where there is no attempt.
func (t Terms) score(points float64, work Work, counted *Attempt) exactScore {
	if counted == nil {
		return exactScore{final: new(big.Rat), beforePenalty: new(big.Rat)}
	}
	base, baseReason := t.baseScore(points, work, counted)
	final, lateReason := t.penalised(base, counted.Time)
	score := exactScore{final: final, beforePenalty: problem.Exact(base)}
	for _, reason := range []string{baseReason, lateReason} {
		if reason != "" {
			score.reasons = append(score.reasons, reason)
		}
	}
	return score
}

// manualMark returns the zero value, which changes nothing, if the student has none for the problem.
func (t Terms) manualMark(problemID string) manualMark {
	for _, manual := range t.manual {
		if manual.problem == problemID {
			return manual
		}
	}
	return manualMark{}
}

func (m manualMark) apply(score exactScore) exactScore {
	if m.points == nil {
		return score
	}
	if m.replaces {
		return exactScore{final: m.points, beforePenalty: m.points, reasons: []string{"set by hand: " + m.reason}}
	}
	reason := fmt.Sprintf("%+g by hand: %s", problem.Round(m.points), m.reason)
	return exactScore{
		final:         addStoppingAtZero(score.final, m.points),
		beforePenalty: addStoppingAtZero(score.beforePenalty, m.points),
		reasons:       append(score.reasons, reason),
	}
}

func addStoppingAtZero(score, points *big.Rat) *big.Rat {
	sum := new(big.Rat).Add(score, points)
	if sum.Sign() < 0 {
		return new(big.Rat)
	}
	return sum
}
