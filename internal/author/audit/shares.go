package audit

import "github.com/judge/judge/internal/problem"

// Share is what a solution earns when every answer from one function is wrong, and all else is right.
type Share struct {
	Function string  `json:"function"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
}

// Underweight finds the functions that carry less than half of an even share of the points.
func Underweight(p *problem.Problem) (light []Share) {
	// Which functions a suite calls is not known.
	if len(p.Functions) < 2 || len(p.Suites) > 0 {
		return nil
	}
	maxScore := problem.Round(p.Points)
	evenShare := maxScore / float64(len(p.Functions))
	for _, f := range p.Functions {
		score, _ := p.Score(passedWithout(p, f))
		if maxScore-score < evenShare/2 {
			light = append(light, Share{Function: f.Name, Score: score, MaxScore: maxScore})
		}
	}
	return light
}

// passedWithout marks the cases that pass when a function's answers are all wrong. Those include its cases that expect
// an error, since checking the arguments is enough for them, unless the function has no other kind.
func passedWithout(p *problem.Problem, f *problem.Function) []bool {
	hasAnswers := false
	for _, c := range p.Cases {
		if c.Call.Function == f && c.Raises == nil {
			hasAnswers = true
		}
	}
	passed := make([]bool, len(p.Cases))
	for i, c := range p.Cases {
		passed[i] = c.Call.Function != f || c.Raises != nil && hasAnswers
	}
	return passed
}
