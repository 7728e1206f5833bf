package terminal

import (
	"fmt"
	"slices"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// Remote prints a result from a web judge, which may keep back the cases or the score.
func (t *Terminal) Remote(v result.View) { t.remote(v, remoteSummary(v)) }

// RemoteTrial prints what a web judge made of the samples.
func (t *Terminal) RemoteTrial(v result.View) {
	summary := ": this was no attempt"
	if v.Total > 0 {
		summary = fmt.Sprintf(": %d of %s passed; this was no attempt", v.Passed, text.Count(v.Total, "sample"))
	}
	t.remote(v, summary)
}

func (t *Terminal) remote(v result.View, summary string) {
	if !slices.ContainsFunc(v.Cases, func(c result.CaseView) bool { return c.Verdict != result.Skip }) {
		v.Cases = nil // it was never run, and the message says why
	}
	run := t.newRun(&problem.Problem{}, false)
	for _, c := range v.Cases {
		run.expect(c.Name, true) // a result does not tell which of its cases are tests
	}
	run.Begin(v.Overall)
	for _, c := range v.Cases {
		run.Case(c)
	}
	run.countFolded()
	if len(v.Cases) == 0 {
		t.block("", v.Message)
	}
	if len(v.Cases) > 0 || v.Message != "" {
		t.printf("\n")
	}
	if found := v.Counterexample; found != nil {
		if found.Minimal {
			t.block("", "The smallest failing input found:")
		} else {
			t.block("", "A failing input:")
		}
		t.detail(found.Detail, false)
		t.printf("\n")
		t.paste(found.Paste)
	}
	for _, group := range v.Groups {
		t.block("", groupLine(group))
	}
	t.printf("%s%s%s\n", t.verdict(v.Verdict), t.paint(v.Verdict.Words(), color.Bold), summary)
}

func remoteSummary(v result.View) string {
	const later = "the other verdicts are shown after the end"
	switch {
	case v.Verdict == result.JE:
		return ": this is not the submission's fault, and it has no score"
	case v.Verdict == result.HandedIn:
		return ": nothing was run, and it waits for a marker"
	case v.SamplesOnly && v.Total > 0:
		return fmt.Sprintf(": %d of %s passed; %s", v.Passed, text.Count(v.Total, "sample"), later)
	case v.SamplesOnly && v.Verdict != result.CE:
		return " on the samples; " + later
	case v.Score == nil:
		return ""
	}
	return ": " + scoreLine(v)
}
