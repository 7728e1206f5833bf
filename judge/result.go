package judge

import "github.com/judge/judge/internal/engine/result"

// Verdict is the outcome of a case or a submission.
type Verdict string

// The verdicts.
const (
	AC   Verdict = "AC"   // accepted
	WA   Verdict = "WA"   // wrong answer
	TLE  Verdict = "TLE"  // time limit exceeded
	MLE  Verdict = "MLE"  // memory limit exceeded
	OLE  Verdict = "OLE"  // output limit exceeded
	RE   Verdict = "RE"   // runtime error
	CE   Verdict = "CE"   // compile error, or a missing function, class or method
	JE   Verdict = "JE"   // the judge's own error
	Skip Verdict = "SKIP" // not run
	// HandedIn is that of any submission to a problem with a rubric and no cases, which only a person can mark.
	HandedIn Verdict = "HAND"
)

// Result is a judged submission. Its JSON has the shape of judge run --json.
type Result struct {
	Problem    string `json:"problem"`
	Submission string `json:"submission"`
	Language   string `json:"language"`
	// Verdict is that of the first failed case, or JE if any case has that.
	Verdict Verdict `json:"verdict"`
	// Score is nil if the verdict is JE.
	Score     *float64 `json:"score"`
	MaxScore  float64  `json:"max_score"`
	Passed    int      `json:"passed"`
	Total     int      `json:"total"`
	Isolation string   `json:"isolation"`
	Toolchain string   `json:"toolchain,omitempty"`
	// SamplesOnly says that no hidden case was run, so Score is not a mark.
	SamplesOnly bool    `json:"samples_only,omitempty"`
	Groups      []Group `json:"groups,omitempty"`
	// Message is the compiler's, or the cause of a JE.
	Message string `json:"message,omitempty"`
	// Note explains a score that would surprise, such as the full score with a failed sample.
	Note  string `json:"note,omitempty"`
	Cases []Case `json:"cases"`
}

// Group is what one group of cases earned.
type Group struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
}

// Case is the result of one case. Its text may come from the submission, so escape it before showing it.
type Case struct {
	Name     string  `json:"name"`
	Hidden   bool    `json:"hidden"`
	Verdict  Verdict `json:"verdict"`
	CPUMs    float64 `json:"cpu_ms"`
	WallMs   float64 `json:"wall_ms"`
	MemoryKB int64   `json:"memory_kb"`
	// Score is what a checker or an interactor gave the answer, if it gave any, and OutOf the most that it gives.
	Score *float64 `json:"score,omitempty"`
	OutOf float64  `json:"out_of,omitempty"`
	// Feedback is the instructor's words on a failed case.
	Feedback string `json:"feedback,omitempty"`
	// Message says what went wrong. The fields after it are empty for a hidden case that is not revealed.
	Message string `json:"message"`
	// Diff sets the expected answer above the submission's.
	Diff string `json:"diff"`
	// Call or Input is what the submission was given.
	Call  string `json:"call,omitempty"`
	Input string `json:"input,omitempty"`
	// Step is the number, from 1, of the step that failed in a case with steps. Call then has the steps up to that one.
	Step int `json:"step,omitempty"`
	// Setting has the case's command-line arguments and files, and drawings of the trees that a call is given.
	Setting string `json:"setting,omitempty"`
	// Trace is the report of a crash, and Prints is what was printed besides the answer.
	Trace  string `json:"trace,omitempty"`
	Prints string `json:"prints,omitempty"`
}

func newResult(v result.View) *Result {
	r := &Result{
		Problem: v.Problem, Submission: v.Submission, Language: v.Language, Verdict: Verdict(v.Verdict),
		Score: v.Score, MaxScore: v.MaxScore, Passed: v.Passed, Total: v.Total,
		Isolation: v.Isolation, Message: v.Message, Toolchain: v.Toolchain, SamplesOnly: v.SamplesOnly,
		Note: v.Note,
	}
	for _, group := range v.Groups {
		r.Groups = append(r.Groups, Group(group))
	}
	for _, c := range v.Cases {
		r.Cases = append(r.Cases, Case{
			Name: c.Name, Hidden: c.Hidden, Verdict: Verdict(c.Verdict),
			CPUMs: c.CPUMs, WallMs: c.WallMs, MemoryKB: c.MemoryKB, Score: c.Score, OutOf: c.OutOf,
			Feedback: c.Feedback, Message: c.Message, Diff: c.Diff,
			Call: c.Call, Input: c.Input, Step: c.Step, Setting: c.Setting, Trace: c.Trace, Prints: c.Prints,
		})
	}
	return r
}
