// Package statement gathers what a student is shown of a problem, for the terminal and for the web alike.
package statement

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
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
		MemoryBytes int64 `json:"memory_bytes"`
		OutputBytes int64 `json:"output_bytes"`
		SourceBytes int64 `json:"source_bytes"`
	} `json:"limits"`
	// Rules says in sentences how answers are judged, where that is not the default.
	Rules        []string `json:"rules,omitempty"`
	Bounds       []string `json:"bounds,omitempty"`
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
	// Setting has the command-line arguments and files, and Changes the arguments after the call.
	Setting string `json:"setting,omitempty"`
	Changes string `json:"changes,omitempty"`
}

// New describes a problem in one of its vocabularies. The samples are written in the first language.
func New(p *problem.Problem, words problem.Translation, languages []*language.Language) (Statement, error) {
	s := Statement{
		ID: p.ID, Title: cmp.Or(words.Title, p.Title), Source: p.Source, Points: problem.Round(p.Points),
		Scoring: string(p.Scoring), Statement: cmp.Or(words.Statement, p.Statement), Samples: []Sample{},
	}
	s.Limits.TimeMs = p.Limits.Time.Milliseconds()
	s.Limits.MemoryBytes = p.Limits.Memory
	s.Limits.OutputBytes = p.Limits.Output
	s.Limits.SourceBytes = p.Limits.Source
	s.Rules = rules(p)
	s.Bounds = p.DescribeBounds(words)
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

func newSample(c *problem.Case, words problem.Translation, languages []*language.Language) (Sample, error) {
	sample := Sample{Name: c.Name}
	var inputErr, outputErr, settingErr error
	sample.Input, inputErr = c.Input.Head(shownSample)
	sample.Output, outputErr = c.Output.Head(shownSample)
	sample.Setting, settingErr = c.Setting(shownSample)
	if c.Call != nil {
		calls, f := languages[0].Calls, c.Call.Function
		sample.Call = calls.Show(words.Call(c.Call), shownSample)
		if c.Raises != nil {
			sample.Raises = calls.ShowRaises(words.Raises(c.Raises))
		} else if f.Returns.Kind != value.KindVoid {
			sample.Returns = calls.Style.Format(f.Returns, c.Returns, shownSample)
		}
		for _, change := range c.Changes {
			after := calls.Style.Format(f.Param(change.Name).Type, change.Value, shownSample)
			sample.Changes += words.Name(change.Name) + " = " + after + "\n"
		}
	}
	return sample, errors.Join(inputErr, outputErr, settingErr)
}

func rules(p *problem.Problem) (sentences []string) {
	say := func(applies bool, format string, args ...any) {
		if applies {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	var allowed, modules []string
	for _, mention := range p.Languages {
		allowed = append(allowed, mention.Name)
	}
	for _, module := range p.Modules {
		modules = append(modules, module.Name)
	}
	say(allowed != nil, "Languages: %s.", strings.Join(allowed, ", "))
	for _, factor := range p.TimeFactors {
		say(true, "In %s the time limit is multiplied by %s.", factor.Language.Name, text.Number(factor.Factor))
	}
	say(modules != nil, "These modules are supplied: %s.", strings.Join(modules, ", "))
	sentences = append(sentences, p.SourceRules.Describe()...)
	say(p.Interactor != nil, "The problem is interactive: flush the output after each line. "+
		"A sample's input is the interactor's, not the program's.")
	say(p.Checker != nil, "A checker judges the answer, so others than those shown may be right.")
	say(p.OutputRules.Tolerance != nil, "Floats must be right to within %g, absolute or relative.",
		p.ValueRules.Tolerance)
	say(p.ValueRules.AnyOrder, "The items of the result may be in any order.")
	say(p.IgnorePrompts, "The prompts of input() are not part of the output.")
	for _, group := range p.Groups {
		say(true, "Group %s: %s points%s.",
			group.Name, text.Number(problem.Round(group.Points)), group.DescribeRequirements())
	}
	return sentences
}
