package similar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/language/starter"
	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/notebook"
)

// Given is what the instructor gave every student, and so is no evidence.
type Given struct {
	prints, oddities map[uint64]bool
	// names has the folded names that the judge or the given code may call.
	names map[string]bool
	// words has those of the statement, in lower case.
	words map[string]bool
}

// NewGiven reads a problem's starters, modules, suites and statement.
func NewGiven(p *problem.Problem) (*Given, error) {
	g := &Given{
		prints: map[uint64]bool{}, oddities: map[uint64]bool{}, names: map[string]bool{}, words: map[string]bool{},
	}
	supplied := slices.Concat(p.Modules, p.Starters)
	for _, suite := range p.Suites {
		supplied = append(supplied, suite.Files...)
	}
	for _, file := range supplied {
		if file.Data.Size > notebook.MaxSize || !IsSource(file.Name) {
			continue
		}
		data, err := file.Data.Bytes()
		if err != nil {
			return nil, err
		}
		g.add(file.Name, data)
	}
	for _, words := range p.Vocabularies() {
		g.addStatement(cmp.Or(words.Statement, p.Statement))
		for _, l := range builtin.Languages() {
			// A language that cannot have a starter for this problem gave students nothing.
			if file, err := starter.For(p, words, l); err == nil {
				g.add(file.Name, file.Data)
			}
		}
	}
	return g, nil
}

func (g *Given) add(name string, data []byte) {
	file, isSource := NewFile(name, "", data)
	if isSource {
		g.addFile(file)
	}
}

func (g *Given) addFile(file File) {
	files := []File{file}
	whole := readWhole(files)
	// What is left of it in a hand-in depends on which of its variables the student uses.
	for _, p := range []*program{whole, read(files)} {
		for _, fingerprint := range fingerprints(p.words) {
			g.prints[fingerprint] = true
		}
	}
	for _, odd := range findOddities(files, whole) {
		g.oddities[odd.key()] = true
	}
	for _, token := range whole.sources[0].tokens {
		if token.Kind == tokens.Name {
			g.names[fold(token.Text)] = true
		}
	}
}

// addStatement also takes the code between its fences, in each language that it could be in.
func (g *Given) addStatement(statement string) {
	for _, word := range plainWords(statement) {
		g.words[word] = true
	}
	for i, piece := range strings.Split(statement, "```") {
		language, code, _ := strings.Cut(piece, "\n")
		if dialect := builtin.Dialect("", strings.TrimSpace(language)); i%2 == 1 && dialect != "" {
			g.addFile(File{Text: code, Dialect: dialect})
		}
	}
}

// without removes the given fingerprints from a list.
func (g *Given) without(prints []uint64) []uint64 {
	return slices.DeleteFunc(prints, func(fingerprint uint64) bool { return g.prints[fingerprint] })
}
