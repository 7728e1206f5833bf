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
func (t *Terminal) Remote(v result.View) {
	if !slices.ContainsFunc(v.Cases, func(c result.CaseView) bool { return c.Verdict != result.Skip }) {
		v.Cases = nil // it was never run, and the message says why
	}
	names := &problem.Problem{}
	for _, c := range v.Cases {
		names.Cases = append(names.Cases, &problem.Case{Name: c.Name})
	}
	run := t.NewRun(names, false, false)
	run.Begin(v.Overall)
	for _, c := range v.Cases {
		run.Case(c)
	}
	if len(v.Cases) == 0 {
		t.block("", v.Message)
	}
	if len(v.Cases) > 0 || v.Message != "" {
		t.printf("\n")
	}
	if found := v.Counterexample; found != nil {
		t.block("", map[bool]string{true: "The smallest failing input found:", false: "A failing input:"}[found.Minimal])
		t.detail(found.Detail, false)
		t.printf("\n")
	}
	for _, group := range v.Groups {
		t.block("", fmt.Sprintf("group %s: %s/%s", text.Line(group.Name), text.Number(group.Score), text.Number(group.MaxScore)))
	}
	t.printf("%s%s%s\n", t.verdict(v.Verdict), t.paint(v.Verdict.Words(), color.Bold), remoteTally(v))
}

func remoteTally(v result.View) string {
	const later = "the other verdicts are shown after the end"
	switch {
	case v.Verdict == result.JE:
		return ": this is not the submission's fault, and it has no score"
	case v.SamplesOnly && v.Total > 0:
		return fmt.Sprintf(": %d of %s passed; %s", v.Passed, text.Count(v.Total, "sample"), later)
	case v.SamplesOnly && v.Verdict != result.CE:
		return " on the samples; " + later
	case v.Score == nil:
		return ""
	}
	return fmt.Sprintf(": %d of %s passed, score %s/%s", v.Passed, text.Count(v.Total, "case"), text.Number(*v.Score), text.Number(v.MaxScore))
}
