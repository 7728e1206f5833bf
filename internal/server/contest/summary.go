package contest

import (
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
)

// Fates counts what became of the solutions to one problem of a match. Each is counted once, by what it fell to first.
type Fates struct {
	Problem                                     *problem.Problem
	Submitted, ToSamples, ToChallenges, ToTests int
	// Stood passed everything, and Waiting have no final verdict yet.
	Stood, Waiting int
}

// Summary is how a match went. Students may see it once that is over.
type Summary struct {
	Problems   []Fates
	Challenges Challenges
	// Waiting is the sum of the problems'.
	Waiting int
}

// Summarise sums up a match, as the marks and the scoreboard have it at some time.
func (e *Event) Summarise(f Facts, now time.Time) (s Summary) {
	for _, p := range f.Problems {
		s.Problems = append(s.Problems, Fates{Problem: p})
	}
	challenges := countChallenges(f.Challenges, now)
	for _, c := range e.Competitors(f) {
		s.Challenges.Succeeded += challenges[c.User.ID].Succeeded
		s.Challenges.Failed += challenges[c.User.ID].Failed
		student := &class.Student{Marks: make([]class.Mark, len(f.Problems))}
		for i, outcome := range c.Mark(student, f.Problems, model.ManualMarks{}) {
			if counted := c.Efforts[i].Submission(outcome.Counted); counted != nil {
				s.Problems[i].add(*counted, outcome.Awaited != nil)
			}
		}
	}
	for _, fates := range s.Problems {
		s.Waiting += fates.Waiting
	}
	return s
}

func (f *Fates) add(s model.Submission, isWaiting bool) {
	f.Submitted++
	switch {
	case isWaiting:
		f.Waiting++
	case s.Fell == model.ToChallenge:
		f.ToChallenges++
	case s.SampleVerdict != result.AC:
		f.ToSamples++
	case s.Verdict != result.AC:
		f.ToTests++
	default:
		f.Stood++
	}
}
