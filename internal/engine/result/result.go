// Package result is the record of a judged submission, and the part of it that a student may see.
package result

import (
	"fmt"
	"strings"

	"github.com/judge/judge/internal/problem"
)

// Verdict is the outcome of a case or a submission.
type Verdict string

// The verdicts.
const (
	AC   Verdict = "AC"
	WA   Verdict = "WA"
	TLE  Verdict = "TLE"
	MLE  Verdict = "MLE"
	OLE  Verdict = "OLE"
	RE   Verdict = "RE"
	CE   Verdict = "CE"
	JE   Verdict = "JE"
	Skip Verdict = "SKIP"
	// HandedIn is that of any submission to a problem with only a rubric. Nothing was run, and a marker decides.
	HandedIn Verdict = "HAND"
)

var verdictWords = map[Verdict]string{
	AC: "accepted", WA: "wrong answer", TLE: "time limit exceeded", MLE: "memory limit exceeded",
	OLE: "output limit exceeded", RE: "runtime error", CE: "compile error", JE: "judge error", Skip: "not run",
	HandedIn: "handed in",
}

// Words spells a verdict out. It returns "" for one that is not known.
func (v Verdict) Words() string {
	return verdictWords[v]
}

// IsSuccess reports whether the submission got the best verdict that its problem gives.
func (v Verdict) IsSuccess() bool { return v == AC || v == HandedIn }

// Overall is what is said of a submission as a whole. None of it depends on what a hidden case holds.
type Overall struct {
	Problem    string  `json:"problem"`
	Submission string  `json:"submission"`
	Language   string  `json:"language"`
	Verdict    Verdict `json:"verdict"`
	// Score is nil after a judge error.
	Score       *float64             `json:"score"`
	MaxScore    float64              `json:"max_score"`
	Passed      int                  `json:"passed"`
	Total       int                  `json:"total"`
	Isolation   string               `json:"isolation"`
	Toolchain   string               `json:"toolchain,omitempty"`
	SamplesOnly bool                 `json:"samples_only,omitempty"`
	Groups      []problem.GroupScore `json:"groups,omitempty"`
	// Message is the compiler's, or the cause of a judge error.
	Message string `json:"message,omitempty"`
	// Note explains a score that would surprise.
	Note string `json:"note,omitempty"`
}

// Result holds everything, and is for the instructor.
type Result struct {
	Overall
	Cases []Case `json:"cases"`
	// Counterexample is set if one was searched for, and found.
	Counterexample *Counterexample `json:"counterexample,omitempty"`
	// MissingToolchain marks the judge error that installing something would mend.
	MissingToolchain bool `json:"-"`
}

// Measure is what anyone may see of any case.
type Measure struct {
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
}

// Credit returns what the case earned.
func (m Measure) Credit() problem.Credit {
	credit := problem.NewCredit(m.Verdict == AC)
	if m.Score != nil && m.OutOf > 0 {
		credit.Share.Quo(problem.Exact(*m.Score), problem.Exact(m.OutOf))
	}
	return credit
}

// Detail explains a failure. It may hold the case's data, and text that the submission chose.
type Detail struct {
	Message string `json:"message"`
	Diff    string `json:"diff"`
	// Call is the call as a student would type it, and Input the start of standard input.
	Call  string `json:"call,omitempty"`
	Input string `json:"input,omitempty"`
	// Step is the number, from 1, of the step that failed. Call then has the steps up to that one.
	Step int `json:"step,omitempty"`
	// Setting has the case's command-line arguments and files, and drawings of the trees that a call is given.
	Setting string `json:"setting,omitempty"`
	// Trace is the report of a crash, and Prints is what the submission printed besides its answer.
	Trace  string `json:"trace,omitempty"`
	Prints string `json:"prints,omitempty"`
}

// Case is the result of one case.
type Case struct {
	Measure
	Detail
	// Summary stands in for Detail where that is hidden. It is made only of the judge's and the spec's words.
	Summary string `json:"summary,omitempty"`
	// Shared says that it passed in a process that other cases ran in too. It is not stored.
	Shared bool `json:"-"`
}

// Counterexample is a small input on which a submission fails. No hidden case has it.
type Counterexample struct {
	Verdict Verdict `json:"verdict"`
	Detail
	// Minimal says that no single removal or decrease leaves it failing.
	Minimal bool `json:"minimal"`
	// Paste is code that makes the calls outside the judge. It is empty where Call itself will do.
	Paste string `json:"paste,omitempty"`
	// Case is the input with its answer, as an item for a YAML list of cases.
	Case string `json:"case,omitempty"`
	// Language is that of the call and of Paste, for a page to colour them. Result.View sets it.
	Language string `json:"-"`
}

// Conclude sets the verdict and the score from the cases.
func (r *Result) Conclude(p *problem.Problem) {
	credits := make([]problem.Credit, len(r.Cases))
	r.Passed = 0
	for i, c := range r.Cases {
		credits[i] = c.Credit()
		switch {
		case credits[i].Passed:
			r.Passed++
		case c.Verdict == JE && r.Verdict != JE:
			r.Verdict = JE
			r.Message = c.Summary
		case r.Verdict == "":
			r.Verdict = c.Verdict
		}
	}
	if r.Verdict == "" && p.RubricOnly {
		r.Verdict = HandedIn
	} else if r.Verdict == "" {
		r.Verdict = AC
	}
	if r.Verdict != JE {
		score, groups := p.ScoreCredits(credits)
		r.Score = &score
		r.Groups = groups
	}
	if r.Verdict == HandedIn {
		r.Note = "This problem has no tests, so nothing was run. A marker reads the work, and gives the points."
	} else if !r.SamplesOnly {
		r.Note = ExplainFullScore(r.Verdict, r.Score, problem.Round(p.Points))
		if r.Verdict == AC && *r.Score < problem.Round(p.Points) {
			r.Note = "AC without the full score, since the answers are valid but score less than the best"
		}
	}
}

// ExplainFullScore says why a submission that is not accepted has all of a problem's points. It returns "" for any
// other submission.
func ExplainFullScore(verdict Verdict, score *float64, points float64) string {
	if verdict == AC || score == nil || points == 0 || *score < points {
		return ""
	}
	return fmt.Sprintf("%s with the full score, since only cases that carry no points failed, such as samples", verdict)
}

// Rename gives the submission another name, here and in every message.
func (r *Result) Rename(name string, names *strings.Replacer) {
	r.Submission = name
	r.Message = names.Replace(r.Message)
	for i := range r.Cases {
		r.Cases[i].rename(names)
	}
	if r.Counterexample != nil {
		r.Counterexample = new(*r.Counterexample)
		r.Counterexample.rename(names)
	}
}

func (d *Detail) rename(names *strings.Replacer) {
	d.Message = names.Replace(d.Message)
	d.Trace = names.Replace(d.Trace)
	d.Prints = names.Replace(d.Prints)
}
