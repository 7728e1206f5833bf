package terminal

import (
	"fmt"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// Run prints one submission's results as they arrive.
type Run struct {
	*Terminal
	problem *problem.Problem
	reveal  bool
	width   int
	begun   bool
	// explained has the first case that showed each cause, so that none is explained twice.
	explained map[result.Detail]string
	previous  string
}

// NewRun returns a printer for a problem's cases. With reveal, it shows inputs in full.
func (t *Terminal) NewRun(p *problem.Problem, samplesOnly, reveal bool) *Run {
	r := &Run{Terminal: t, problem: p, reveal: reveal, explained: map[result.Detail]string{}}
	for _, c := range p.Cases {
		if !samplesOnly || !c.Hidden {
			r.width = min(max(r.width, utf8.RuneCountInString(c.Name)), 44)
		}
	}
	return r
}

// Begin prints the heading.
func (r *Run) Begin(o result.Overall) {
	r.begun = true
	setting := "isolation " + o.Isolation
	if o.Toolchain != "" {
		setting = o.Toolchain + ", " + setting
	}
	r.printf("%s  %s  %s\n\n",
		r.paint(text.Line(o.Problem), color.Bold), text.Line(o.Submission), r.paint("("+setting+")", color.Faint))
}

// Case prints a line for a case, and explains it if it failed.
func (r *Run) Case(c result.CaseView) {
	r.printf("%s%-*s %s", r.verdict(c.Verdict), r.width, text.Line(c.Name), r.paint(usage(c.Measure), color.Faint))
	cause := result.Detail{Message: c.Message, Trace: c.Trace}
	first, repeated := r.explained[cause]
	switch {
	case c.Verdict == result.AC:
		r.printf("\n")
	case c.Hidden && !r.reveal:
		r.printf("  %s\n", r.paint("hidden", color.Faint))
		if c.Message != r.previous {
			r.block("", c.Message, color.FgYellow)
		}
		r.previous = c.Message
	case repeated && (c.Verdict == result.CE || c.Verdict == result.JE):
		r.printf("  %s\n", r.paint("as "+text.Line(first), color.Faint))
	case repeated && c.Trace != "":
		r.printf("\n")
		c.Trace = ""
		c.Message = "The same error as in " + text.Line(first) + "."
		r.detail(c.Detail, r.reveal)
	default:
		r.printf("\n")
		r.explained[cause] = c.Name
		r.detail(c.Detail, r.reveal)
	}
	r.block("feedback", c.Feedback, color.FgCyan)
}

// End prints the verdict and the score.
func (r *Run) End(v result.View) {
	if !r.begun {
		r.Begin(v.Overall)
		r.block("", v.Message)
	}
	r.printf("\n")
	for i, group := range v.Groups {
		line := groupLine(group)
		if group.Score < group.MaxScore {
			line += r.problem.Groups[i].DescribeRequirements()
		}
		r.block("", line)
	}
	var summary string
	switch {
	case v.Score == nil:
		summary = "this is not the submission's fault, and it has no score"
	case v.SamplesOnly:
		summary = fmt.Sprintf("%d of %s passed; the hidden cases were not run",
			v.Passed, text.Count(v.Total, "sample"))
	default:
		summary = scoreLine(v)
	}
	r.printf("%s%s: %s\n", r.verdict(v.Verdict), r.paint(v.Verdict.Words(), color.Bold), summary)
	r.block("", v.Note, color.FgYellow)
}

func groupLine(group problem.GroupScore) string {
	return fmt.Sprintf("group %s: %s/%s", text.Line(group.Name), text.Number(group.Score), text.Number(group.MaxScore))
}

// scoreLine takes a result that has a score.
func scoreLine(v result.View) string {
	return fmt.Sprintf("%d of %s passed, score %s/%s",
		v.Passed, text.Count(v.Total, "case"), text.Number(*v.Score), text.Number(v.MaxScore))
}
