package terminal

import (
	"fmt"
	"math"
	"strings"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/author/audit"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/util/text"
)

// Audit prints the survivors, with those that matter first, and then the checks of the cases and the share.
func (t *Terminal) Audit(a Audit) {
	if m := a.Mutants; m != nil {
		t.survivors(m, killable, "Bugs that the cases miss")
		const endless = "Probably endless, and stopped after %v; --patient allows the whole time limit"
		t.survivors(m, stopped, fmt.Sprintf(endless, m.stoppedAfter))
		t.survivors(m, indistinguishable, "Survivors that no input told from the reference")
		t.survivors(m, unsearched, "Survivors that were not searched, since "+m.WhyUnsearched)
	}
	for _, r := range a.Repeats {
		t.Warning(fmt.Sprintf("%s: the case %s repeats %s", r.Position, r.Case, r.Repeats))
	}
	for _, gap := range a.Unreached {
		t.Warning(fmt.Sprintf("no case calls %s where %s", gap.Function, gap.Bound))
	}
	for _, share := range a.Underweight {
		t.Warning(fmt.Sprintf("a solution whose every answer from %s is wrong still earns %s of %s points; "+
			"give it more cases, or more weight",
			share.Function, text.Number(share.Score), text.Number(share.MaxScore)))
	}
	tooClose := t.timings(a.Timings)
	t.printf("%s: %s, %s, %s over 1/%d of its time limit\n",
		t.paint(a.Problem, color.Bold), text.Count(len(a.Repeats), "repeated case"),
		text.Count(len(a.Unreached), "unreached bound"), text.Count(tooClose, "reference"), audit.Margin)
	if a.Mutants != nil {
		t.share(a.Mutants)
	}
}

func (t *Terminal) survivors(m *Mutants, status, heading string) {
	// shownAt has the place of the first survivor that each input kills.
	shownAt := map[string]string{}
	for _, s := range m.Survivors {
		if s.Status != status {
			continue
		}
		if heading != "" {
			t.printf("%s\n\n", t.paint(heading, color.Bold))
			heading = ""
		}
		note := ""
		switch status {
		case killable:
			note = s.Verdict.Words()
		case indistinguishable:
			note = text.Count(s.Tried, "input") + " tried"
		}
		if s.Doubts > 0 {
			note += fmt.Sprintf("; the references failed or differed on %d", s.Doubts)
		}
		place := fmt.Sprintf("%s:%d", s.File, s.Line)
		repeated := false
		if s.Input != nil {
			repeated = shownAt[*s.Input] != ""
			if repeated {
				note += ", on the input shown for " + shownAt[*s.Input]
			} else {
				shownAt[*s.Input] = place
			}
		}
		t.printf("%s\n", strings.TrimSpace(t.paint(place)+"  "+t.paint(note, color.Faint)))
		t.diffLines("-", s.Before, color.FgRed)
		t.diffLines("+", s.After, color.FgGreen)
		if !repeated {
			s.detail.Trace = causeLine(s.detail.Trace)
			t.detail(s.detail, false)
		}
		t.printf("\n")
	}
}

// causeLine returns the line of a crash report that names the error. Python has that last.
func causeLine(trace string) string {
	lines := strings.Split(strings.TrimSpace(trace), "\n")
	if strings.HasPrefix(lines[0], "Traceback") {
		return lines[len(lines)-1]
	}
	return lines[0]
}

func (t *Terminal) diffLines(sign, lines string, pen color.Attribute) {
	for line := range strings.Lines(lines) {
		t.printf("   %s\n", t.paint(sign+" "+strings.TrimSpace(line), pen))
	}
}

func (t *Terminal) timings(timings []audit.Timing) (tooClose int) {
	for _, r := range timings {
		switch {
		case r.TooClose:
			tooClose++
			t.Warning(fmt.Sprintf("%s takes %.0f ms on %s, and the limit for %s is %.0f ms; "+
				"allow %d times what a reference takes",
				r.Reference, r.CPUMs, r.Case, r.Language, r.LimitMs, audit.Margin))
		case r.Verdict == result.Skip:
			t.Warning(r.Reference + " was not timed, since its toolchain is missing")
		case r.Verdict != result.AC:
			t.Warning(fmt.Sprintf("%s gets %s; see judge verify", r.Reference, r.Verdict))
		}
	}
	return tooClose
}

func (t *Terminal) share(m *Mutants) {
	// Rounding down keeps 100% for when nothing is missed.
	percent := text.Number(math.Floor(m.Share*1000) / 10)
	killed := fmt.Sprintf("the cases kill %d of %s (%s%%)", m.Killed, text.Count(m.counted(), "mutant"), percent)
	t.printf("%s: %s\n", t.paint(m.Reference), t.paint(killed, color.Bold))
	apart := fmt.Sprintf("Counted apart: %d that no input told from the reference, with --seed %d; "+
		"%d stopped early; %d that did not compile.", m.Indistinguishable, m.Seed, m.Stopped, m.Uncompiled)
	t.block("", apart, color.Faint)
	const purpose = `to catch every bug under "Bugs that the cases miss".`
	cases := text.Count(m.Needed, "case")
	switch {
	case m.Saved != "":
		t.block("", fmt.Sprintf("Saved %s in %s, %s", cases, m.Saved, purpose), color.FgGreen)
	case m.Killable > 0:
		t.block("", fmt.Sprintf("With --fix, %s would be saved %s", cases, purpose), color.FgYellow)
	}
}
