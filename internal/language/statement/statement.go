// Package statement gathers what a student is shown of a problem, for the terminal and for the web alike.
package statement

import (
	"cmp"
	"errors"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

const shownSample = 64 << 10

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
		TotalMs     int64 `json:"total_ms,omitempty"`
		MemoryBytes int64 `json:"memory_bytes"`
		OutputBytes int64 `json:"output_bytes"`
		SourceBytes int64 `json:"source_bytes"`
	} `json:"limits"`
	// Rubric has the points that a marker gives on top of Points. RubricOnly says that there are no cases.
	Rubric     []RubricItem `json:"rubric,omitempty"`
	RubricOnly bool         `json:"rubric_only,omitempty"`
	// Worth is all the points together.
	Worth float64 `json:"-"`
	// Rules says in sentences how answers are judged, where that is not the default.
	Rules        []string `json:"rules,omitempty"`
	Bounds       []string `json:"bounds,omitempty"`
	Translations []string `json:"translations,omitempty"`
	// Images has the path of each file that the statement shows.
	Images []string `json:"images,omitempty"`
	// Signatures has the functions, classes and records to define, for each language.
	Signatures []Signatures `json:"signatures,omitempty"`
	Samples    []Sample     `json:"samples"`
	// Suites has those of the problem's suites that are samples.
	Suites []Suite `json:"suites,omitempty"`
}

// RubricItem is a part of the mark that a person gives.
type RubricItem struct {
	Name   string  `json:"name"`
	Title  string  `json:"title"`
	Points float64 `json:"points"`
}

// Signatures is what a problem asks for in one language: its nodes, records and classes, and then its functions.
type Signatures struct {
	Language  string   `json:"language"`
	Functions []string `json:"functions"`
}

// Sample is a call with its outcome, some steps, or an input with its output.
type Sample struct {
	Name string `json:"name"`
	// Steps counts the steps. Call then has them as code, with what each of them gives in a comment.
	Steps   int    `json:"steps,omitempty"`
	Call    string `json:"call,omitempty"`
	Returns string `json:"returns,omitempty"`
	// Drawing shows what is returned, if that is a small tree.
	Drawing string `json:"drawing,omitempty"`
	Raises  string `json:"raises,omitempty"`
	Input   string `json:"input,omitempty"`
	Output  string `json:"output,omitempty"`
	// Setting has the command-line arguments, the files, and drawings of the small trees among the arguments.
	// Changes has the arguments after the call.
	Setting string `json:"setting,omitempty"`
	Changes string `json:"changes,omitempty"`
	// Writes has the files that must be written, and Exit the exit status, as a number or "nonzero".
	Writes []File `json:"writes,omitempty"`
	Exit   string `json:"exit,omitempty"`
}

// File is a file that a sample expects, or one of sample tests.
type File struct {
	Name     string `json:"name"`
	Contents string `json:"contents"`
}

// New describes a problem in one of its vocabularies. The samples are written in the first language.
func New(p *problem.Problem, words problem.Translation, languages []*language.Language) (Statement, error) {
	s := Statement{
		ID: p.ID, Title: cmp.Or(words.Title, p.Title), Source: p.Source, Points: problem.Round(p.Points),
		Scoring: string(p.Scoring), Statement: cmp.Or(words.Statement, p.Statement), Samples: []Sample{},
	}
	s.Limits.TimeMs = p.Limits.Time.Milliseconds()
	s.Limits.TotalMs = p.Limits.Total.Milliseconds()
	s.Limits.MemoryBytes = p.Limits.Memory
	s.Limits.OutputBytes = p.Limits.Output
	s.Limits.SourceBytes = p.Limits.Source
	for _, item := range p.Rubric {
		s.Rubric = append(s.Rubric, RubricItem{item.Name, item.Label(), problem.Round(item.Points)})
	}
	s.RubricOnly = p.RubricOnly
	s.Worth = p.Worth()
	s.Rules = rules(p)
	s.Bounds = p.DescribeBounds(words)
	images, _ := p.Images() // judge verify gives the warnings
	for _, image := range images {
		s.Images = append(s.Images, p.Course.Path(image.Data.CoursePath()))
	}
	for _, translation := range p.Translations {
		s.Translations = append(s.Translations, translation.Language)
	}
	for _, l := range languages {
		signatures := Signatures{Language: l.ID}
		functions := p.Callables()
		if p.HasCalls() && l.Calls.Declarations != nil {
			signatures.Functions = l.Calls.Declarations(p, words)
			functions = p.Functions // the classes are declared with their methods
		}
		for _, f := range functions {
			signatures.Functions = append(signatures.Functions, l.Calls.Signature(p, words, f))
		}
		if p.HasCalls() {
			s.Signatures = append(s.Signatures, signatures)
		}
	}
	for _, c := range p.WithoutTests().Samples().Cases {
		sample, err := newSample(p, c, words, languages)
		if err != nil {
			return s, err
		}
		s.Samples = append(s.Samples, sample)
	}
	for _, suite := range p.Samples().Suites {
		shown, err := newSuite(suite, languages)
		if err != nil {
			return s, err
		}
		s.Suites = append(s.Suites, shown)
	}
	return s, nil
}

func newSample(
	p *problem.Problem, c *problem.Case, words problem.Translation, languages []*language.Language,
) (Sample, error) {
	sample := Sample{Name: c.Name, Steps: len(c.Steps)}
	var inputErr, outputErr, settingErr error
	sample.Input, inputErr = c.Input.Head(shownSample)
	sample.Output, outputErr = c.Output.Head(shownSample)
	sample.Setting, settingErr = c.Setting(shownSample)
	for _, file := range c.Writes {
		contents, err := file.Data.Head(shownSample)
		if err != nil {
			return sample, err
		}
		sample.Writes = append(sample.Writes, File{Name: file.Name, Contents: contents})
	}
	if c.Exit != nil {
		sample.Exit = c.Exit.String()
	}
	if len(c.Steps) > 0 {
		listing := language.Listing{Problem: p, Calls: c.Steps, Words: words, Limit: shownSample}
		sample.Call = languages[0].Calls.ShowSteps(listing)
	}
	if c.Call != nil {
		sample.describeCall(c, words, languages[0].Calls)
	}
	return sample, errors.Join(inputErr, outputErr, settingErr)
}

func (s *Sample) describeCall(c *problem.Case, words problem.Translation, calls *language.Calls) {
	f := c.Call.Function
	s.Call = calls.Show(words.Call(c.Call), shownSample)
	drawings := calls.DrawArguments(words.Call(c.Call))
	if s.Setting != "" && drawings != "" {
		s.Setting = strings.TrimSuffix(s.Setting, "\n") + "\n"
	}
	s.Setting += drawings
	if c.Raises != nil {
		s.Raises = calls.ShowRaises(words.Raises(c.Raises))
	} else if f.HasResult() {
		s.Returns = calls.Style.Format(f.Returns, c.Returns, shownSample)
		s.Drawing = draw(calls.Style, c.Returns)
	}
	for _, change := range c.Changes {
		after := calls.Style.Format(f.Param(change.Name).Type, change.Value, shownSample)
		s.Changes += words.Name(change.Name) + " = " + after + "\n"
		drawing := draw(calls.Style, change.Value)
		if drawing != "" {
			s.Changes += drawing + "\n"
		}
	}
}

// draw returns "" for a tree of one node, whose drawing would say nothing new.
func draw(style value.Style, v value.Value) string {
	drawing := style.Draw(v)
	if !strings.Contains(drawing, "\n") {
		return ""
	}
	return drawing
}
