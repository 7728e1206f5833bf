package language

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/markdown"
	"github.com/judge/judge/internal/util/text"
)

// Unwritten is the message of the error that each function of a starter ends in.
// A zero result would pass some cases by chance.
const Unwritten = "not written yet"

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Comment starts each line with a marker. Line comments have no end for the
// text to imitate, and whatever else a compiler takes for a line end is spelt out.
func Comment(marker, words string) string {
	var b strings.Builder
	for line := range strings.Lines(text.Printable(lineEnds.Replace(words))) {
		b.WriteString(strings.TrimRightFunc(marker+" "+line, unicode.IsSpace) + "\n")
	}
	return b.String()
}

// Preface is the text at the top of a starter: the title on a line of its own, and the statement.
func Preface(p *problem.Problem, words problem.Translation) string {
	preface := text.Line(cmp.Or(words.Title, p.Title))
	if statement := strings.Trim(cmp.Or(words.Statement, p.Statement), "\r\n"); statement != "" {
		preface += "\n\n" + markdown.Readable(statement)
	}
	for _, sentence := range p.SourceRules.Describe() {
		preface += "\n\n" + sentence
	}
	return preface
}

// Task says what the main of a standard-input starter must do.
func Task(p *problem.Problem) string {
	if p.Interactor != nil {
		return "Talk with the judge through standard input and output. Flush after each line."
	}
	return "Read standard input, and print the answer."
}

// Contract gives a function's declared types, for a language whose signature does not.
func Contract(f *problem.Function) string {
	var lines []string
	for _, param := range f.Params {
		line := fmt.Sprintf("%s: %s", param.Name, param.Type)
		if param.Changed {
			line += ", which is checked after the call"
		}
		lines = append(lines, line)
	}
	if !f.IsConstructor() {
		lines = append(lines, "returns "+cmp.Or(f.Returns.String(), "nothing"))
	}
	return strings.Join(lines, "\n")
}

// AvoidReserved returns a function in which each parameter with a reserved name has a free one.
func AvoidReserved(f *problem.Function, reserved []string) *problem.Function {
	legal := *f
	legal.Params = slices.Clone(f.Params)
	for i, param := range f.Params {
		if name := param.Name; slices.Contains(reserved, name) {
			for legal.Param(name) != nil {
				name += "_"
			}
			legal.Params[i].Name = name
		}
	}
	return &legal
}

// IDWords splits a problem's id into runs of ASCII letters and digits. There is at least one.
func IDWords(p *problem.Problem) []string {
	isSeparator := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(p.ID, isSeparator)
	if len(words) == 0 {
		return []string{"solution"}
	}
	return words
}

// StarterName names a starter after its problem, so that several can share a folder. It avoids
// the stems that are taken, and the name of a module, which would replace the student's file.
func StarterName(p *problem.Problem, suffix string, taken ...string) string {
	stem := strings.Join(IDWords(p), "-")
	isModule := func(module problem.File) bool { return strings.EqualFold(module.Name, stem+suffix) }
	for slices.Contains(taken, stem) || slices.ContainsFunc(p.Modules, isModule) {
		stem += "-solution"
	}
	return stem + suffix
}
