package terminal

import (
	"fmt"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

const (
	// widestName is the most that the column of names takes. A longer name gets a line of its own.
	widestName = 72
	// nameLimit is for the names that a runner makes from a test's parameters.
	nameLimit = 400
)

// Run prints one submission's results as they arrive.
type Run struct {
	*Terminal
	problem *problem.Problem
	reveal  bool
	width   int
	begun   bool
	// firsts has the name of the first case with each of the causes, so that none is explained twice.
	causes result.Causes
	firsts []string
	// previous is the number of the cause that was explained last, or -1 once another has been named.
	previous int
	// traces has the first case that showed each report of a crash. Its cause may be unknown.
	traces map[result.Detail]string
	// foldable has the cases that get no line if they fail for the same error as the one before: the tests of suites.
	foldable map[string]bool
	// last is the case that has the last line, and folded counts those after it that got none.
	last   result.CaseView
	folded int
}

// NewRun returns a printer for a problem's cases. With reveal, it shows inputs in full.
func (t *Terminal) NewRun(p *problem.Problem, samplesOnly, reveal bool) *Run {
	r := t.newRun(p, reveal)
	for _, c := range p.Cases {
		if !samplesOnly || !c.Hidden {
			r.expect(c.Name, c.Test != nil)
		}
	}
	return r
}

func (t *Terminal) newRun(p *problem.Problem, reveal bool) *Run {
	return &Run{
		Terminal: t, problem: p, reveal: reveal, traces: map[result.Detail]string{}, foldable: map[string]bool{},
	}
}

// expect makes room for a case's name.
func (r *Run) expect(name string, isFoldable bool) {
	r.foldable[name] = isFoldable
	if width := utf8.RuneCountInString(shownName(name)); width <= widestName {
		r.width = max(r.width, width)
	}
}

func shownName(name string) string { return text.Clip(text.Line(name), nameLimit) }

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
	isError := c.Verdict == result.CE || c.Verdict == result.JE || c.Trace != ""
	// A test has no measures if something outside it failed it, such as an exit while the code was loaded.
	neverRan := c.WallMs == 0 && c.MemoryKB == 0 && c.Verdict != result.AC && c.Verdict != result.Skip
	if (isError || neverRan) && r.foldable[c.Name] && c.Explanation() == r.last.Explanation() {
		r.folded++
		return
	}
	r.countFolded()
	r.last = c
	r.caseLine(c.Measure)
	if c.Verdict == result.AC {
		r.printf("\n")
		return
	}
	if c.Verdict == result.Skip {
		r.explain(c) // it has no cause to share
		return
	}
	cause, seen := r.causes.Add(c)
	if seen {
		r.repeat(c, cause)
		return
	}
	r.firsts = append(r.firsts, c.Name)
	r.previous = cause
	r.explain(c)
}

// explain ends a case's line, and says what went wrong.
func (r *Run) explain(c result.CaseView) {
	report := result.Detail{Message: c.Message, Trace: c.Trace}
	first, repeated := r.traces[report]
	switch {
	case c.Hidden && !r.reveal:
		r.printf("  %s\n", r.paint("hidden", color.Faint))
		r.block("", c.Message, color.FgYellow)
	case repeated && (c.Verdict == result.CE || c.Verdict == result.JE):
		r.printf("  %s\n", r.paint("as "+shownName(first), color.Faint))
	case repeated && c.Trace != "":
		r.printf("\n")
		c.Trace = ""
		c.Message = "The same error as in " + shownName(first) + "."
		r.detail(c.Detail, r.reveal)
	default:
		r.printf("\n")
		r.traces[report] = c.Name
		r.detail(c.Detail, r.reveal)
	}
	r.block("feedback", c.Feedback, color.FgCyan)
}

// repeat ends the line of a case whose cause has been explained.
func (r *Run) repeat(c result.CaseView, cause int) {
	remark := "as " + shownName(r.firsts[cause])
	isConcealed := c.Hidden && !r.reveal
	switch {
	case isConcealed && cause == r.previous:
		remark = "hidden"
	case isConcealed:
		remark = "hidden, " + remark
	}
	if cause != r.previous {
		r.previous = -1
	}
	r.printf("  %s\n", r.paint(remark, color.Faint))
	// Whoever asks for hidden cases wants to see each input.
	if r.reveal && c.Verdict != result.CE && c.Verdict != result.JE {
		r.detail(result.Detail{Call: c.Call, Setting: c.Setting, Input: c.Input}, true)
	}
}

// caseLine prints a case's verdict, name and usage in their columns, and leaves the line open.
func (r *Run) caseLine(m result.Measure) {
	start := r.verdict(m.Verdict)
	name := shownName(m.Name)
	if utf8.RuneCountInString(name) > r.width {
		r.printf("%s%s\n", start, name)
		start, name = margin, ""
	}
	r.printf("%s%-*s %s", start, r.width, name, r.paint(usage(m), color.Faint))
}

// countFolded prints one line for the cases that got none.
func (r *Run) countFolded() {
	if r.folded > 0 {
		line := "and " + text.Count(r.folded, "more case") + ", for the same reason"
		r.printf("%s%s\n", r.verdict(r.last.Verdict), r.paint(line, color.Faint))
	}
	r.folded = 0
}

// End prints the verdict and the score.
func (r *Run) End(v result.View) {
	r.countFolded()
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
	case v.Verdict == result.HandedIn:
		summary = "only a marker can give it a score"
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
