package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/audit"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/mutate"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/result"
	"github.com/judge/judge/internal/text"
)

// What is known of a survivor.
const (
	killable          = "killable"
	indistinguishable = "indistinguishable"
	unsearched        = "unsearched"
)

// Audit is how strong a problem's cases are.
type Audit struct {
	Problem string `json:"problem"`
	// Mutants is nil if there was no reference to mutate.
	Mutants   *Mutants       `json:"mutants"`
	Repeats   []audit.Repeat `json:"repeats"`
	Unreached []audit.Gap    `json:"unreached"`
	Timings   []audit.Timing `json:"timings"`
}

// Mutants is what the cases made of a reference's mutants.
type Mutants struct {
	Reference string `json:"reference"`
	Seed      uint64 `json:"seed"`
	// Total is the sum of the next four, and leaves out Uncompiled.
	Total             int `json:"total"`
	Killed            int `json:"killed"`
	Killable          int `json:"killable"`
	Indistinguishable int `json:"indistinguishable"`
	Unsearched        int `json:"unsearched"`
	Uncompiled        int `json:"uncompiled"`
	// Share is the part that is killed, of those that are not indistinguishable.
	Share         float64    `json:"share"`
	Survivors     []Survivor `json:"survivors"`
	WhyUnsearched string     `json:"why_unsearched,omitempty"`
	// Needed counts the cases that kill the killable, and Saved is the file that has them now.
	Needed int    `json:"cases_needed"`
	Saved  string `json:"saved,omitempty"`
}

// Survivor is a change to the reference that passes every case.
type Survivor struct {
	File   string      `json:"file"`
	Line   int         `json:"line"`
	Kind   mutate.Kind `json:"kind"`
	Before string      `json:"before"`
	After  string      `json:"after"`
	Status string      `json:"status"`
	// Input is the call or the input that kills it, with a verdict.
	Input   *string        `json:"input,omitempty"`
	Verdict result.Verdict `json:"verdict,omitempty"`
	Tried   int            `json:"tried"`
	Doubts  int            `json:"doubts,omitempty"`

	detail result.Detail
}

// NewAudit gathers the checks of a problem's cases. In JSON, none of its lists is null.
func NewAudit(p *problem.Problem, repeats []audit.Repeat, gaps []audit.Gap, timings []audit.Timing) Audit {
	return Audit{
		Problem: p.ID, Repeats: append([]audit.Repeat{}, repeats...),
		Unreached: append([]audit.Gap{}, gaps...), Timings: append([]audit.Timing{}, timings...),
	}
}

// NewMutants counts and describes a mutation. Calls are written in a language.
func NewMutants(m *audit.Mutation, l *language.Language, seed uint64) *Mutants {
	r := &Mutants{
		Reference: m.Target.Name, Seed: seed, Total: m.Killed + len(m.Survivors), Killed: m.Killed, Uncompiled: m.Uncompiled,
		Share: 1, Survivors: []Survivor{}, WhyUnsearched: m.Unsearched, Needed: len(m.Killers),
	}
	for _, survivor := range m.Survivors {
		s := Survivor{File: m.Target.Path(survivor.File), Line: survivor.Line, Kind: survivor.Kind, Tried: survivor.Tried, Doubts: survivor.Doubts}
		s.Before, s.After = survivor.Lines()
		switch failure := survivor.Failure; {
		case failure != nil:
			s.Status, s.Input, s.Verdict, s.detail = killable, new(given(l, failure.Case)), failure.Result.Verdict, failure.Result.Detail
			r.Killable++
		case m.Unsearched != "":
			s.Status = unsearched
			r.Unsearched++
		default:
			s.Status = indistinguishable
			r.Indistinguishable++
		}
		r.Survivors = append(r.Survivors, s)
	}
	if distinct := r.Total - r.Indistinguishable; distinct > 0 {
		r.Share = float64(r.Killed) / float64(distinct)
	}
	return r
}

// Audit prints the survivors, with those that matter last, and then the checks of the cases and the share.
func (t *Terminal) Audit(a Audit) {
	if m := a.Mutants; m != nil {
		t.survivors(m, indistinguishable, "Survivors that no input told from the reference")
		t.survivors(m, unsearched, "Survivors that were not searched, since "+m.WhyUnsearched)
		t.survivors(m, killable, "Bugs that the cases miss")
	}
	for _, r := range a.Repeats {
		t.Warning(fmt.Sprintf("%s: the case %s repeats %s", r.Position, r.Case, r.Repeats))
	}
	for _, gap := range a.Unreached {
		t.Warning(fmt.Sprintf("no case calls %s where %s", gap.Function, gap.Bound))
	}
	tooClose := t.timings(a.Timings)
	t.printf("%s: %s, %s, %s over 1/%d of its time limit\n", t.paint(a.Problem, color.Bold), text.Count(len(a.Repeats), "repeated case"),
		text.Count(len(a.Unreached), "unreached bound"), text.Count(tooClose, "reference"), audit.Margin)
	if a.Mutants != nil {
		t.share(a.Mutants)
	}
}

func (t *Terminal) survivors(m *Mutants, status, heading string) {
	for _, s := range m.Survivors {
		if s.Status != status {
			continue
		} else if heading != "" {
			t.printf("%s\n\n", t.paint(heading, color.Bold))
			heading = ""
		}
		note := ""
		if status == killable {
			note = s.Verdict.Words()
		} else if status == indistinguishable {
			note = text.Count(s.Tried, "input") + " tried"
		}
		if s.Doubts > 0 {
			note += fmt.Sprintf("; the references failed or differed on %d", s.Doubts)
		}
		t.printf("%s\n", strings.TrimSpace(t.paint(fmt.Sprintf("%s:%d", s.File, s.Line))+"  "+t.paint(note, color.Faint)))
		t.diffLines("-", s.Before, color.FgRed)
		t.diffLines("+", s.After, color.FgGreen)
		s.detail.Trace, _, _ = strings.Cut(s.detail.Trace, "\n")
		t.detail(s.detail, false)
		t.printf("\n")
	}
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
			t.Warning(fmt.Sprintf("%s takes %.0f ms on %s, and the limit for %s is %.0f ms; allow %d times what a reference takes",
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
	killed := fmt.Sprintf("the cases kill %d of %s (%s%%)", m.Killed, text.Count(m.Total-m.Indistinguishable, "mutant"), number(math.Floor(m.Share*1000)/10))
	t.printf("%s: %s\n", t.paint(m.Reference), t.paint(killed, color.Bold))
	t.block("", fmt.Sprintf("Counted apart: %d that no input told from the reference, with --seed %d, and %d that did not compile.",
		m.Indistinguishable, m.Seed, m.Uncompiled), color.Faint)
	switch cases := text.Count(m.Needed, "case"); {
	case m.Saved != "":
		t.block("", fmt.Sprintf("Saved %s in %s, to kill the other %d.", cases, m.Saved, m.Killable), color.FgGreen)
	case m.Killable > 0:
		t.block("", fmt.Sprintf("With --fix, %s would be saved to kill the other %d.", cases, m.Killable), color.FgYellow)
	}
}
