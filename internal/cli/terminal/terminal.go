// Package terminal shows results and problems. It decides nothing.
package terminal

import (
	"fmt"
	"io"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/util/text"
)

const margin = result.Margin

// Terminal writes for people. All text passes through text.Printable on its way.
type Terminal struct {
	out     io.Writer
	colored bool
}

// New returns a terminal that writes to out.
func New(out io.Writer, colored bool) *Terminal { return &Terminal{out, colored} }

func (t *Terminal) printf(format string, args ...any) { fmt.Fprintf(t.out, format, args...) }

func (t *Terminal) paint(s string, attributes ...color.Attribute) string {
	s = text.Printable(s)
	if !t.colored || s == "" || len(attributes) == 0 {
		return s
	}
	pen := color.New(attributes...)
	pen.EnableColor()
	return pen.Sprint(s)
}

var verdictColors = map[result.Verdict]color.Attribute{
	result.AC: color.FgGreen, result.WA: color.FgRed, result.RE: color.FgMagenta, result.CE: color.FgMagenta,
	result.TLE: color.FgYellow, result.MLE: color.FgYellow, result.OLE: color.FgYellow,
	result.JE: color.FgCyan, result.Skip: color.Faint, result.HandedIn: color.FgBlue,
}

func (t *Terminal) verdict(v result.Verdict) string {
	return t.paint(string(v), color.Bold, verdictColors[v]) + margin[len(v):]
}

// block writes lines within the margin, the first after a label.
func (t *Terminal) block(label, body string, attributes ...color.Attribute) {
	part := result.Part{Label: label, Text: body}
	for label, line := range part.Lines() {
		t.printf("%s%s%s\n", margin, t.paint(label, color.Faint), t.paint(line, attributes...))
	}
}

var partColors = map[result.PartKind][]color.Attribute{
	result.PartCall:     {color.Bold},
	result.PartExpected: {color.FgGreen},
	result.PartGot:      {color.FgRed},
	result.PartMessage:  {color.FgYellow},
}

// detail paints the explanation of a failure.
func (t *Terminal) detail(d result.Detail, inFull bool) {
	for _, part := range d.Parts(inFull) {
		t.block(part.Label, part.Text, partColors[part.Kind]...)
	}
}

func usage(m result.Measure) string {
	return fmt.Sprintf("%7.1f ms %7.1f MiB", m.CPUMs, float64(m.MemoryKB)/1024)
}
