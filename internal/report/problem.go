package report

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

const shownSample = 64 << 10

// Listing is a problem's line in a list.
type Listing struct {
	ID      string  `json:"id"`
	Title   string  `json:"title"`
	Points  float64 `json:"points"`
	Samples int     `json:"samples"`
	Hidden  int     `json:"hidden"`
}

// NewListing describes a problem in brief.
func NewListing(p *problem.Problem) Listing {
	samples := len(p.Samples().Cases)
	return Listing{p.ID, p.Title, problem.Round(p.Points), samples, len(p.Cases) - samples}
}

// List prints a table of problems.
func (t *Terminal) List(listings []Listing) {
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "PROBLEM\tTITLE\tPOINTS\tSAMPLES\tHIDDEN")
	for _, l := range listings {
		fmt.Fprintf(columns, "%s\t%s\t%s\t%d\t%d\n", text.Line(l.ID), text.Line(l.Title), number(l.Points), l.Samples, l.Hidden)
	}
	_ = columns.Flush() // a strings.Builder cannot fail
	heading, rows, _ := strings.Cut(table.String(), "\n")
	t.printf("%s\n%s", t.paint(heading, color.Bold), rows)
}

// Statement is all that a student needs of a problem, and nothing hidden.
type Statement struct {
	ID        string  `json:"id"`
	Title     string  `json:"title"`
	Source    string  `json:"source"`
	Points    float64 `json:"points"`
	Scoring   string  `json:"scoring"`
	Statement string  `json:"statement"`
	Limits    struct {
		TimeMs      int64 `json:"time_ms"`
		MemoryBytes int64 `json:"memory_bytes"`
		OutputBytes int64 `json:"output_bytes"`
		SourceBytes int64 `json:"source_bytes"`
	} `json:"limits"`
	Translations []string `json:"translations,omitempty"`
	// Signatures has the functions to define, for each language.
	Signatures []Signatures `json:"signatures,omitempty"`
	Samples    []Sample     `json:"samples"`
}

// Signatures is a problem's functions in one language.
type Signatures struct {
	Language  string   `json:"language"`
	Functions []string `json:"functions"`
}

// Sample is a call with its outcome, or an input with its output.
type Sample struct {
	Name    string `json:"name"`
	Call    string `json:"call,omitempty"`
	Returns string `json:"returns,omitempty"`
	Raises  string `json:"raises,omitempty"`
	Input   string `json:"input,omitempty"`
	Output  string `json:"output,omitempty"`
}

// NewStatement describes a problem in one of its vocabularies. The samples are written in the first language.
func NewStatement(p *problem.Problem, words problem.Translation, languages []*language.Language) (Statement, error) {
	s := Statement{
		ID: p.ID, Title: cmp.Or(words.Title, p.Title), Source: p.Source, Points: problem.Round(p.Points),
		Scoring: string(p.Scoring), Statement: cmp.Or(words.Statement, p.Statement), Samples: []Sample{},
	}
	s.Limits.TimeMs, s.Limits.MemoryBytes = p.Limits.Time.Milliseconds(), p.Limits.Memory
	s.Limits.OutputBytes, s.Limits.SourceBytes = p.Limits.Output, p.Limits.Source
	for _, translation := range p.Translations {
		s.Translations = append(s.Translations, translation.Language)
	}
	for _, l := range languages {
		signatures := Signatures{Language: l.ID}
		for _, f := range p.Functions {
			signatures.Functions = append(signatures.Functions, l.Calls.Signature(words.Function(f)))
		}
		if len(p.Functions) > 0 {
			s.Signatures = append(s.Signatures, signatures)
		}
	}
	for _, c := range p.Samples().Cases {
		sample, err := newSample(c, words, languages)
		if err != nil {
			return s, err
		}
		s.Samples = append(s.Samples, sample)
	}
	return s, nil
}

func newSample(c *problem.Case, words problem.Translation, languages []*language.Language) (sample Sample, err error) {
	sample.Name = c.Name
	if c.Call == nil {
		if sample.Input, err = c.Input.Head(shownSample); err == nil {
			sample.Output, err = c.Output.Head(shownSample)
		}
		return sample, err
	}
	calls := languages[0].Calls
	sample.Call = calls.Show(words.Call(c.Call), shownSample)
	if c.Raises != nil {
		sample.Raises = calls.ShowRaises(words.Raises(c.Raises))
	} else {
		sample.Returns = calls.Style.Format(c.Call.Function.Returns, c.Returns, shownSample)
	}
	return sample, nil
}

// Statement prints a problem.
func (t *Terminal) Statement(s Statement) {
	t.printf("%s  (%s)\n", t.paint(text.Line(s.Title), color.Bold), text.Line(s.ID))
	facts := fmt.Sprintf("%s points, %s. Limits: %s s, %s of memory, %s of output, %s of source.",
		number(s.Points), s.Scoring, number(float64(s.Limits.TimeMs)/1000),
		text.Size(s.Limits.MemoryBytes), text.Size(s.Limits.OutputBytes), text.Size(s.Limits.SourceBytes))
	if s.Source != "" {
		facts += "\nSource: " + strings.TrimSpace(s.Source)
	}
	if len(s.Translations) > 0 {
		facts += "\nTranslations, for --translation: " + strings.Join(s.Translations, ", ")
	}
	t.printf("%s\n\n%s\n", t.paint(facts, color.Faint), t.paint(strings.TrimSpace(s.Statement)))
	if len(s.Signatures) > 0 {
		t.printf("\n%s\n", t.paint("What to define", color.Bold))
	}
	for _, signatures := range s.Signatures {
		t.block(signatures.Language, strings.Join(signatures.Functions, "\n"))
	}
	for _, sample := range s.Samples {
		t.printf("\n%s\n", t.paint(text.Line(sample.Name), color.Bold))
		t.block("", sample.Call)
		t.block("input", sample.Input)
		t.block("returns", sample.Returns, color.FgGreen)
		t.block("raises", sample.Raises, color.FgGreen)
		t.block("output", sample.Output, color.FgGreen)
	}
}
