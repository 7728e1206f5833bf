package audit

import (
	"slices"

	"github.com/judge/judge/internal/problem"
)

// Share is what a solution earns when every answer from one function or method is wrong, and all else is right.
type Share struct {
	Function string  `json:"function"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
}

// Underweight finds the functions and methods that carry less than half of an even share of the points.
func Underweight(p *problem.Problem) (light []Share) {
	functions := slices.DeleteFunc(p.Callables(), (*problem.Function).IsConstructor)
	// Which functions a suite calls is not known.
	if len(functions) < 2 || len(p.Suites) > 0 {
		return nil
	}
	maxScore := problem.Round(p.Points)
	evenShare := maxScore / float64(len(functions))
	for _, f := range functions {
		score, _ := p.Score(passedWithout(p, f))
		if maxScore-score < evenShare/2 {
			light = append(light, Share{Function: f.FullName(), Score: score, MaxScore: maxScore})
		}
	}
	return light
}

// passedWithout marks the cases that pass when a function's answers are all wrong. A call that expects an error still
// passes, since checking the arguments is enough for it, unless the function has no other kind.
func passedWithout(p *problem.Problem, f *problem.Function) []bool {
	hasAnswers := slices.ContainsFunc(p.AllCalls(), func(call *problem.Case) bool {
		return call.Call.Function == f && call.Raises == nil
	})
	fails := func(call *problem.Case) bool { return call.Call.Function == f && (call.Raises == nil || !hasAnswers) }
	passed := make([]bool, len(p.Cases))
	for i, c := range p.Cases {
		passed[i] = !slices.ContainsFunc(c.Calls(), fails)
	}
	return passed
}
