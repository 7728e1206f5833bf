package policy

import (
	"fmt"
	"math"
	"math/big"
	"slices"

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
		var beforePenalty float64
		outcomes[i], beforePenalty = t.markProblem(s, &s.Marks[i], p, works[i])
		if score := s.Marks[i].Score; score != nil {
			scores = append(scores, *score)
			scoresBeforePenalty = append(scoresBeforePenalty, beforePenalty)
		}
	}
	s.Total = nil
	s.TotalBeforePenalty = nil
	if len(scores) == len(problems) {
		s.Total = new(Total(scores...))
		s.TotalBeforePenalty = new(Total(scoresBeforePenalty...))
	}
	return outcomes
}

// markProblem sets one of a student's marks, and adds to their notes.
func (t Terms) markProblem(
	s *class.Student, mark *class.Mark, p *problem.Problem, work Work,
) (outcome Outcome, beforePenalty float64) {
	addNote := func(note string) {
		if note != "" {
			s.Notes = append(s.Notes, p.ID+": "+note)
		}
	}
	points := problem.Round(p.Points)
	work.rubricPoints = p.RubricPoints()
	outcome = t.outcome(points, work)
	hand := readByHand(p, work, outcome.Counted)
	mark.Score = nil
	mark.Reasons = nil
	mark.HandIn = outcome.Counted.HandIn()
	mark.Marking = hand.state
	mark.Comments = hand.comments
	mark.Pending = hand.pending
	addNote(hand.note)
	isReplaced := hand.Score != nil
	if hand.pending != "" || !isReplaced && (outcome.Awaited != nil || s.Doubt != "") {
		return outcome, 0
	}
	score := hand.adjust(t.score(points, work, outcome.Counted, hand))
	worth := p.Worth()
	mark.Score = new(problem.RoundOutOf(score.final, problem.Exact(worth)))
	mark.Reasons = score.reasons
	if len(score.reasons) > 0 && *mark.Score > worth {
		addNote(fmt.Sprintf("%v is more than its %v points", *mark.Score, worth))
	}
	if counted := outcome.Counted; counted != nil && !isReplaced && !t.policy.Falls {
		addNote(result.ExplainFullScore(counted.Verdict, counted.Score, points))
	}
	return outcome, problem.RoundOutOf(score.beforePenalty, problem.Exact(worth))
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
	case attempt.Challenged:
		return 0, "it fell to a challenge"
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

// score is the judge's points and the rubric's, less the late penalty. The judge gives 0 where there is no attempt.
func (t Terms) score(points float64, work Work, counted *Attempt, hand byHand) exactScore {
	var base float64
	var baseReason, lateReason string
	if counted != nil {
		base, baseReason = t.baseScore(points, work, counted)
	}
	base = Total(base, hand.rubricScore)
	score := exactScore{final: problem.Exact(base), beforePenalty: problem.Exact(base)}
	if counted != nil {
		score.final, lateReason = t.penalised(base, counted.Time)
	}
	for _, reason := range slices.Concat([]string{baseReason}, hand.rubricReasons, []string{lateReason}) {
		if reason != "" {
			score.reasons = append(score.reasons, reason)
		}
	}
	return score
}
