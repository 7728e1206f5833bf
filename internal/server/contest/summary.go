package contest

import (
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

// Summarise sums up a match.
func (e *Event) Summarise(f Facts) (s Summary) {
	for _, p := range f.Problems {
		s.Problems = append(s.Problems, Fates{Problem: p})
	}
	challenges := countChallenges(f.Challenges, e.ChallengeEnd())
	for _, c := range e.Competitors(f) {
		s.Challenges.Succeeded += challenges[c.User.ID].Succeeded
		s.Challenges.Failed += challenges[c.User.ID].Failed
		for i, effort := range c.Efforts {
			if counted := effort.Submission(c.Terms.Counted(effort.Work())); counted != nil {
				s.Problems[i].add(*counted)
			}
		}
	}
	for _, fates := range s.Problems {
		s.Waiting += fates.Waiting
	}
	return s
}

func (f *Fates) add(s model.Submission) {
	f.Submitted++
	switch {
	case s.Fell == model.ToChallenge:
		f.ToChallenges++
	case s.Status != model.Done || s.Untested || s.Verdict == result.JE:
		f.Waiting++
	case s.SampleVerdict != result.AC:
		f.ToSamples++
	case s.Verdict != result.AC:
		f.ToTests++
	default:
		f.Stood++
	}
}
