// Package terminal shows results and problems. It decides nothing.
package terminal

import (
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/util/text"
)

// margin lines details up under the names, past the verdicts.
const margin = "     "

// Terminal writes for people. All text passes through text.Printable on its way.
type Terminal struct {
	out     io.Writer
	colored bool
}

// New returns a terminal that writes to out.
func New(out io.Writer, colored bool) *Terminal { return &Terminal{out, colored} }

func (t *Terminal) printf(format string, args ...any) { fmt.Fprintf(t.out, format, args...) }

func (t *Terminal) paint(s string, attributes ...color.Attribute) string {
	if s = text.Printable(s); !t.colored || s == "" || len(attributes) == 0 {
		return s
	}
	pen := color.New(attributes...)
	pen.EnableColor()
	return pen.Sprint(s)
}

var verdictColors = map[result.Verdict]color.Attribute{
	result.AC: color.FgGreen, result.WA: color.FgRed, result.RE: color.FgMagenta, result.CE: color.FgMagenta,
	result.TLE: color.FgYellow, result.MLE: color.FgYellow, result.OLE: color.FgYellow,
	result.JE: color.FgCyan, result.Skip: color.Faint,
}

func (t *Terminal) verdict(v result.Verdict) string {
	return t.paint(string(v), color.Bold, verdictColors[v]) + margin[len(v):]
}

// block writes lines within the margin, the first after a label.
func (t *Terminal) block(label, body string, attributes ...color.Attribute) {
	if label != "" {
		label = fmt.Sprintf("%-9s ", label)
	}
	for line := range strings.Lines(body) {
		t.printf("%s%s%s\n", margin, t.paint(label, color.Faint), t.paint(strings.TrimSuffix(line, "\n"), attributes...))
		label = strings.Repeat(" ", len(label))
	}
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

// detail explains a failure: what was given, the difference, and what to do.
func (t *Terminal) detail(d result.Detail, inFull bool) {
	if !inFull {
		d.Call, d.Input = text.Clip(d.Call, 600), firstLines(d.Input, 12)
	}
	t.block("", d.Call, color.Bold)
	t.block("given", firstLines(d.Setting, 16))
	t.block("input", d.Input)
	pen := color.FgGreen
	for line := range strings.Lines(d.Diff) {
		if !strings.HasPrefix(line, "expected") && !strings.HasPrefix(line, " ") {
			pen = color.FgRed
		}
		t.block("", line, pen)
	}
	t.block("prints", firstLines(d.Prints, 12))
	t.block("", d.Trace)
	t.block("", d.Message, color.FgYellow)
}

func usage(m result.Measure) string {
	return fmt.Sprintf("%7.1f ms %7.1f MiB", m.CPUMs, float64(m.MemoryKB)/1024)
}
