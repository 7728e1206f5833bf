package result

import (
	"fmt"
	"iter"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// Margin lines an explanation up under the name of its case, past the verdict.
const Margin = "     "

// PasteAdvice introduces the Paste of a counterexample.
const PasteAdvice = "To try it yourself, run this code. " +
	"Paste it at the end of your file, unless its comment says otherwise:"

// PartKind says what a part of an explanation holds, so that a terminal can choose its colour.
type PartKind int

// The kinds of part.
const (
	PartOther PartKind = iota
	PartCall
	PartExpected
	PartGot
	PartMessage
)

// Part is a piece of an explanation. Its label may be empty, and its text may have any number of lines.
type Part struct {
	Kind        PartKind
	Label, Text string
}

// Lines yields each line of the text, after what stands before it: the label on the first, and spaces on the rest.
func (p Part) Lines() iter.Seq2[string, string] {
	return func(yield func(label, line string) bool) {
		label := ""
		if p.Label != "" {
			label = fmt.Sprintf("%-9s ", p.Label)
		}
		for line := range strings.Lines(p.Text) {
			if !yield(label, strings.TrimSuffix(line, "\n")) {
				return
			}
			label = strings.Repeat(" ", len(label))
		}
	}
}

// Parts explains a failure in the order of reading: what was given, the difference, and what to do.
// A long call or input is cut short, unless inFull is set.
func (d Detail) Parts(inFull bool) []Part {
	if !inFull {
		// Steps are a line each, and the last one matters most.
		lines := strings.Split(d.Call, "\n")
		for i, line := range lines {
			lines[i] = text.Clip(line, 600)
		}
		d.Call = text.EndLines(strings.Join(lines, "\n"), 40, 700)
		d.Input = firstLines(d.Input, 12)
	}
	parts := []Part{
		{Kind: PartCall, Text: d.Call},
		{Label: "given", Text: firstLines(d.Setting, 16)},
		{Label: "input", Text: d.Input},
	}
	// A diff starts with what was expected, whose later lines are indented.
	kind := PartExpected
	for line := range strings.Lines(d.Diff) {
		if !strings.HasPrefix(line, "expected") && !strings.HasPrefix(line, " ") {
			kind = PartGot
		}
		parts = append(parts, Part{Kind: kind, Text: line})
	}
	return append(parts,
		Part{Label: "prints", Text: text.EndLines(d.Prints, 12, 380)},
		Part{Text: d.Trace},
		Part{Kind: PartMessage, Text: d.Message},
	)
}

// Plain explains a failure in printable text, without colour.
func (d Detail) Plain() string {
	var b strings.Builder
	for _, part := range d.Parts(false) {
		for label, line := range part.Lines() {
			b.WriteString(Margin + label + text.Printable(line) + "\n")
		}
	}
	return b.String()
}

// firstLines cuts long text to what fits on a screen beside other things.
func firstLines(s string, lines int) string {
	all := strings.Split(strings.TrimSuffix(s, "\n"), "\n")
	for i := range all[:min(lines, len(all))] {
		all[i] = text.Clip(all[i], 400)
	}
	if len(all) > lines {
		all = append(all[:lines], "…")
	}
	return strings.Join(all, "\n")
}
