package terminal

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

func caseCounts(p *problem.Problem) string {
	if p.RubricOnly {
		return "no cases"
	}
	if p.LacksTests() {
		return "its tests could not be listed"
	}
	samples := len(p.Samples().Cases)
	return fmt.Sprintf("%s, %d hidden", text.Count(samples, "sample"), len(p.Cases)-samples)
}

// Verifying prints the heading above a problem's references.
func (t *Terminal) Verifying(p *problem.Problem) {
	facts := caseCounts(p)
	if len(p.Rubric) > 0 {
		facts += fmt.Sprintf(", %s of %s points by hand", text.Number(p.RubricPoints()), text.Number(p.Worth()))
	}
	t.printf("%s  %s\n", t.paint(text.Line(p.ID), color.Bold), t.paint(facts, color.Faint))
}

// Warning prints something that is not wrong yet.
func (t *Terminal) Warning(message string) { t.block("", message, color.FgYellow) }

// Check prints a reference's line, and the cause if it did not get its verdict.
func (t *Terminal) Check(c result.Check) {
	name := text.Line(c.Submission)
	switch {
	case c.Verdict == result.Skip:
		t.printf("%s%s  %s\n", t.verdict(result.Skip), name, t.paint(text.Line(c.Message), color.Faint))
	case c.Holds():
		status := t.paint("ok", color.FgGreen) + margin[2:]
		t.printf("%s%s%-60s %s\n", status, t.verdict(c.Verdict), name, t.paint(evidence(c), color.Faint))
	default:
		status := t.paint("FAIL", color.FgRed, color.Bold)
		t.printf("%s %s%s  %s\n", status, t.verdict(c.Verdict), name, t.paint(Mismatch(c), color.FgRed))
		if failed := c.FirstFailure(); failed != nil {
			t.detail(failed.Detail, false)
		} else {
			t.block("", c.Message)
		}
	}
}

func evidence(c result.Check) string {
	if failed := c.FirstFailure(); failed != nil {
		return "on " + shownName(failed.Name)
	}
	if c.Verdict == result.HandedIn {
		return "not run"
	}
	var most result.Measure
	for _, one := range c.Cases {
		most.CPUMs = max(most.CPUMs, one.CPUMs)
		most.MemoryKB = max(most.MemoryKB, one.MemoryKB)
	}
	return "at most " + strings.Join(strings.Fields(usage(most)), " ")
}

// Mismatch says in a line how a reference missed its verdict.
func Mismatch(c result.Check) string {
	if c.Breach != "" {
		return text.Line(c.Breach)
	}
	line := fmt.Sprintf("expected %s, got %s", c.Expected, c.Verdict)
	if failed := c.FirstFailure(); failed != nil {
		line += " on " + shownName(failed.Name)
	}
	return line
}

// Verified prints the totals.
func (t *Terminal) Verified(problems, held, failed, skipped int) {
	pen := color.FgGreen
	if failed > 0 {
		pen = color.FgRed
	}
	totals := fmt.Sprintf("%s: %s as expected, %d failed, %d skipped",
		text.Count(problems, "problem"), text.Count(held, "reference"), failed, skipped)
	t.printf("\n%s\n", t.paint(totals, pen, color.Bold))
}
