// Package reader makes outlines of source in every built-in language but Python, whose own interpreter does that.
//
// Go has its parser. The other languages are read token by token, by code that knows what their definitions look like
// and takes any other name for a reference. It accepts any text, since syntax errors are for the compiler to report.
package reader

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/language/usage"
	"github.com/judge/judge/internal/problem"
)

// A file may take this many looks at each token, and have this many brackets open at once. Real ones stay far below.
const (
	stepsPerToken = 500
	maxDepth      = 1000
)

// Outlines reads the files of a submission.
func Outlines(languageID string, files []language.File) (outlines []*usage.Outline) {
	if languageID == "go" {
		return outlineGo(files)
	}
	stems := map[string]int{}
	for _, file := range files {
		stems[stem(file.Name)]++
	}
	for _, file := range files {
		s := &source{Outline: usage.NewOutline(file.Name), dialect: tokens.Dialect(languageID), stems: stems}
		s.keywords = tokens.Keywords(s.dialect)
		s.outline(tokens.Split(string(file.Data), s.dialect))
		outlines = append(outlines, s.Outline)
	}
	return outlines
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// source is a file that is being read.
type source struct {
	*usage.Outline
	dialect  tokens.Dialect
	keywords map[string]bool
	// stems counts the submission's files by name, without folder and suffix.
	stems map[string]int
}

func (s *source) outline(all []tokens.Token) {
	switch s.dialect {
	case tokens.C, tokens.CPP:
		r := s.newReader(s.readDirectives(all))
		r.run(r.readTyped)
	case tokens.Java:
		s.Builtins = map[string]string{"length": ""}
		r := s.newReader(all)
		r.run(r.readJava)
	case tokens.JavaScript:
		s.Builtins = map[string]string{"length": ""}
		r := s.newReader(all)
		r.run(r.readJavaScript)
	case tokens.Rust:
		r := s.newReader(all)
		r.define(usage.Definition{Name: "crate", Kind: usage.Namespace})
		r.define(usage.Definition{Name: "super", Kind: usage.Namespace})
		r.run(r.readRust)
	}
}

// isOwnFile reports whether an import names another file of the submission.
func (s *source) isOwnFile(name string) bool {
	others := s.stems[stem(name)]
	if stem(name) == stem(s.File) {
		others--
	}
	return others > 0
}

// frameKind says what the tokens directly within a frame are.
type frameKind int

const (
	inExpression frameKind = iota
	// inFile is also the inside of a namespace.
	inFile
	inClass
	inBlock
	// inHeader is between the parentheses after for, if and the like.
	inHeader
	inParameters
	inObject
	inMatch
)

// frame is a stretch of tokens: a pair of brackets, or a function or loop with its body.
type frame struct {
	kind frameKind
	// end is its last token.
	end   int
	scope int
	// function is the scope of the innermost function, named or not.
	function int
	// class is the type of "this", and base that of "super".
	class, base string
	// inSwitch says that a break with no label would leave a switch, and not a loop.
	inSwitch bool
}

// reader goes through tokens once, from first to last. What it finds by looking ahead, it notes in isRead and planned.
type reader struct {
	*source
	tokens []tokens.Token
	// partner has, for each bracket, the one that it pairs with. Any other token is its own partner.
	partner []int
	isRead  []bool
	// frames has those that the current token is in, innermost last.
	frames []frame
	// planned has the frames that brackets further on will start.
	planned map[int]frame
	// macro is the name of the macro whose body the tokens are, if any.
	macro string
	steps int
}

func (s *source) newReader(all []tokens.Token) *reader {
	r := &reader{
		source: s, tokens: all, isRead: make([]bool, len(all)),
		frames: []frame{{kind: inFile, end: len(all)}}, planned: map[int]frame{},
	}
	r.pairBrackets()
	return r
}

func (r *reader) run(read func(i int)) {
	for i := 0; i < len(r.tokens) && !r.TooComplex; i++ {
		for r.here().end < i {
			r.frames = r.frames[:len(r.frames)-1]
		}
		if !r.isRead[i] {
			read(i)
		}
		if r.closer(i) > i {
			r.enterBracket(i)
		}
		if r.steps > stepsPerToken*len(r.tokens) {
			r.TooComplex = true
		}
	}
}

func (r *reader) here() frame { return r.frames[len(r.frames)-1] }

// holdsDeclarations reports whether the current token is outside any function and any expression in brackets.
func (r *reader) holdsDeclarations() bool { return r.here().kind == inFile || r.here().kind == inClass }

func (r *reader) enter(f frame) {
	f.end = min(f.end, r.here().end)
	r.frames = append(r.frames, f)
}

// inner returns a frame of some kind within the current one, with the same scope.
func (r *reader) inner(kind frameKind) frame {
	f := r.here()
	f.kind = kind
	return f
}

// innerScope is inner with a scope of its own.
func (r *reader) innerScope(kind frameKind, scope usage.Scope) frame {
	f := r.inner(kind)
	scope.Parent = f.scope
	f.scope = r.AddScope(scope)
	return f
}

func (r *reader) enterBracket(i int) {
	f, isPlanned := r.planned[i]
	switch {
	case isPlanned:
	case r.is(i, "{"):
		f = r.innerScope(inBlock, usage.Scope{})
	default:
		f = r.inner(inExpression)
	}
	f.end = r.closer(i)
	r.enter(f)
}

// enterScope starts a scope that lasts up to a token.
func (r *reader) enterScope(kind frameKind, end int) {
	f := r.innerScope(kind, usage.Scope{})
	f.end = end
	r.enter(f)
}

// enterFunction starts a function that lasts up to a token, and returns its scope.
func (r *reader) enterFunction(isNamed bool, end int) int {
	f := r.innerScope(inExpression, usage.Scope{IsFunction: isNamed})
	f.end, f.function = end, f.scope
	r.enter(f)
	return f.scope
}

// planClass says that the members of a class start at a brace, and returns their scope.
func (r *reader) planClass(brace int, name string, bases []string) int {
	if name == "" {
		name = r.anonymous(brace)
	}
	bases = slices.DeleteFunc(bases, func(base string) bool { return base == name }) // it is another of that name
	f := r.innerScope(inClass, usage.Scope{Class: name, Bases: bases})
	f.class, f.base = name, ""
	if len(bases) > 0 {
		f.base = bases[0]
	}
	r.planned[brace] = f
	return f.scope
}

// anonymous makes up a name for the class that starts at a brace.
func (r *reader) anonymous(brace int) string { return fmt.Sprintf("%s %d", r.File, r.position(brace)) }

// define adds a definition to the current scope.
func (r *reader) define(d usage.Definition) { r.defineIn(r.here().scope, d) }

func (r *reader) defineIn(scope int, d usage.Definition) {
	d.Scope = scope
	r.Definitions = append(r.Definitions, d)
}

// take returns the text of a token, and keeps it from being read as a reference.
func (r *reader) take(i int) string {
	r.skip(i, i)
	return r.text(i)
}

// skip keeps some tokens from being read.
func (r *reader) skip(first, last int) {
	for i := max(first, 0); i <= last && i < len(r.tokens); i++ {
		r.steps++
		r.isRead[i] = true
	}
}

func (r *reader) mark(construct problem.Construct, i int) { r.Mark(construct, r.token(i).Line) }

func (r *reader) addImport(path string, i int) {
	r.Imports = append(r.Imports, usage.Import{Path: path, Line: r.token(i).Line})
}

// token returns the zero Token for an index outside the file.
func (r *reader) token(i int) tokens.Token {
	r.steps++
	if i < 0 || i >= len(r.tokens) {
		return tokens.Token{}
	}
	return r.tokens[i]
}

func (r *reader) text(i int) string { return r.token(i).Text }

func (r *reader) is(i int, texts ...string) bool { return slices.Contains(texts, r.text(i)) }

// isWord reports whether a token is a name or a keyword.
func (r *reader) isWord(i int) bool { return r.token(i).Kind == tokens.Name }

func (r *reader) isName(i int) bool { return r.isWord(i) && !r.keywords[r.text(i)] }

// position orders the tokens of a file, even those of its macros, which have readers of their own.
func (r *reader) position(i int) int { return r.token(min(i, len(r.tokens)-1)).Line<<32 + i }
