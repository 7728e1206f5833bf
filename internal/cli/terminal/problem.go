package terminal

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/language/statement"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/markdown"
	"github.com/judge/judge/internal/util/text"
)

// Listing is a problem's line in a list.
type Listing struct {
	ID      string  `json:"id"`
	Title   string  `json:"title"`
	Points  float64 `json:"points"`
	Samples int     `json:"samples"`
	Hidden  int     `json:"hidden"`
	// RubricPoints is what a marker gives, on top of Points.
	RubricPoints float64 `json:"rubric_points,omitempty"`
	// TestsUncounted says that the counts leave out the tests of the problem's suites.
	TestsUncounted bool `json:"tests_uncounted,omitempty"`
}

// NewListing describes a problem in brief.
func NewListing(p *problem.Problem) Listing {
	samples := len(p.Samples().Cases)
	return Listing{
		ID: p.ID, Title: p.Title, Points: problem.Round(p.Points), RubricPoints: p.RubricPoints(),
		Samples: samples, Hidden: len(p.Cases) - samples, TestsUncounted: p.LacksTests(),
	}
}

func (l Listing) describePoints() string {
	switch {
	case l.RubricPoints == 0:
		return text.Number(l.Points)
	case l.Points == 0:
		return text.Number(l.RubricPoints) + " by hand"
	}
	return text.Number(l.Points) + " + " + text.Number(l.RubricPoints) + " by hand"
}

// List prints a table of problems.
func (t *Terminal) List(listings []Listing) {
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "PROBLEM\tTITLE\tPOINTS\tSAMPLES\tHIDDEN")
	for _, l := range listings {
		counts := fmt.Sprintf("%d\t%d", l.Samples, l.Hidden)
		if l.TestsUncounted {
			counts = "?\t?"
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\n", text.Line(l.ID), text.Line(l.Title), l.describePoints(), counts)
	}
	_ = columns.Flush() // a strings.Builder cannot fail
	heading, rows, _ := strings.Cut(table.String(), "\n")
	t.printf("%s\n%s", t.paint(heading, color.Bold), rows)
}

// Statement prints a problem.
func (t *Terminal) Statement(s statement.Statement) {
	t.printf("%s  (%s)\n", t.paint(text.Line(s.Title), color.Bold), text.Line(s.ID))
	facts := fmt.Sprintf("%s points, %s. Limits: %s s, %s of memory, %s of output, %s of source.",
		text.Number(s.Worth), s.Scoring, text.Number(float64(s.Limits.TimeMs)/1000),
		text.Size(s.Limits.MemoryBytes), text.Size(s.Limits.OutputBytes), text.Size(s.Limits.SourceBytes))
	if s.RubricOnly {
		facts = text.Number(s.Worth) + " points." // nothing is run, so no limit applies
	}
	for _, rule := range s.Rules {
		facts += "\n" + rule
	}
	if s.Source != "" {
		facts += "\nSource: " + strings.TrimSpace(s.Source)
	}
	for _, image := range s.Images {
		facts += "\nImage: " + image
	}
	if len(s.Translations) > 0 {
		facts += "\nTranslations, for --translation: " + strings.Join(s.Translations, ", ")
	}
	t.printf("%s\n\n%s\n", t.paint(facts, color.Faint), t.paint(strings.TrimSpace(markdown.Readable(s.Statement))))
	if len(s.Bounds) > 0 {
		t.printf("\n%s\n", t.paint("Bounds, as they are checked", color.Bold))
		t.block("", strings.Join(s.Bounds, "\n"))
	}
	if len(s.Signatures) > 0 {
		t.printf("\n%s\n", t.paint("What to define", color.Bold))
	}
	for _, signatures := range s.Signatures {
		t.block(fmt.Sprintf("%-11s", signatures.Language), strings.Join(signatures.Functions, "\n"))
	}
	for _, sample := range s.Samples {
		t.printf("\n%s\n", t.paint(text.Line(sample.Name), color.Bold))
		t.block("", sample.Call)
		t.block("given", sample.Setting)
		t.block("input", sample.Input)
		t.block("returns", sample.Returns, color.FgGreen)
		t.block(" ", sample.Drawing, color.FgGreen)
		t.block("raises", sample.Raises, color.FgGreen)
		t.block("leaves", sample.Changes, color.FgGreen)
		t.block("output", sample.Output, color.FgGreen)
		for _, file := range sample.Writes {
			contents := cmp.Or(strings.TrimSuffix(file.Contents, "\n"), "(an empty file)")
			t.block("writes", text.Line(file.Name)+":\n  "+strings.ReplaceAll(contents, "\n", "\n  "), color.FgGreen)
		}
		t.block("exit", sample.Exit, color.FgGreen)
	}
	for _, suite := range s.Suites {
		t.printf("\n%s\n", t.paint("Sample tests", color.Bold))
		t.block("files", strings.Join(suite.Files, "\n"))
		t.block("tests", strings.Join(suite.Tests, "\n"))
		for _, file := range suite.Sources {
			t.printf("\n%s\n", t.paint(text.Line(file.Name), color.Bold))
			t.block("", file.Contents)
		}
	}
}
