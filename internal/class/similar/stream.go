package similar

import (
	"math/bits"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/language/tokens"
)

// File is a file of a program.
type File struct {
	Name, Text string
	Dialect    tokens.Dialect
}

// word is a token without what a copier can change for free.
type word struct {
	// shape is the same for all the names that the author chose, for all numbers, and for all strings.
	// exact tells numbers and strings apart, and is 0 for a name of the author's.
	shape, exact uint64
	// name stands for a name of the author's, so that its uses can be told from another's.
	name uint64
	// startsPiece is set where a function or a file begins or ends. No fingerprint spans that, so their order is of
	// no account.
	startsPiece bool
	file, line  int
}

// hashText is FNV-1a.
func hashText(text string) uint64 {
	hash := uint64(14695981039346656037)
	for i := range len(text) {
		hash = mix(hash, uint64(text[i]))
	}
	return hash
}

func mix(hash, value uint64) uint64 { return bits.RotateLeft64((hash^value)*1099511628211, 23) }

// isLayout reports whether a token can be added or dropped with no change to what the program does.
func (s *source) isLayout(i int) bool {
	switch s.text(i) {
	case ";", "{", "}", `\`, "public", "private", "protected", "static", "final", "const", "let", "var", "std", "pub":
		return true
	case "::":
		return s.text(i-1) == "std"
	case ",": // in Rust, an arm of a match has either braces or a comma
		return nesting(s.text(i+1)) < 0 || s.dialect == tokens.Rust
	case "this":
		return s.text(i+1) == "." || s.text(i+1) == "->"
	case ".", "->":
		return s.text(i-1) == "this"
	}
	return false
}

// groupings flags the round brackets that are not those of a call. Any number of them can be put around a value.
func (s *source) groupings() []bool {
	isGrouping := make([]bool, len(s.tokens))
	var open []int
	for i, token := range s.tokens {
		switch {
		case token.Text == "(":
			isGrouping[i] = !s.isName(i-1) || token.StartsLine
			open = append(open, i)
		case token.Text == ")" && len(open) > 0:
			isGrouping[i] = isGrouping[open[len(open)-1]]
			open = open[:len(open)-1]
		}
	}
	return isGrouping
}

// ownNames returns the names that the author chose. The others belong to the language or its library, and cannot be
// changed: they are only ever called, used as a type, or reached through a dot.
func ownNames(sources []*source, dead [][]bool) map[string]bool {
	own := map[string]bool{}
	for file, s := range sources {
		for _, st := range s.statements {
			if at := s.definedFunction(st); at >= 0 && !dead[file][at] {
				own[s.text(at)] = true
			}
		}
		for i := range s.tokens {
			if s.isName(i) && !dead[file][i] && s.isChosen(i) {
				own[s.text(i)] = true
			}
		}
	}
	for name := range strings.FieldsSeq(fixedNames) {
		delete(own, name)
	}
	return own
}

// fixedNames stand where an author's name could.
const fixedNames = `True False None true false null nullptr NULL nil undefined self cin cout endl
	int long short char float double bool boolean byte rune string String void unsigned int64 float64 error any
	i32 i64 u32 u64 usize f64 vector map set Integer`

// isChosen reports whether a name stands where only one of the author's can.
func (s *source) isChosen(i int) bool {
	before, after := s.text(i-1), s.text(i+1)
	switch {
	case before == "struct" || before == "type" || before == "class" || before == "enum":
		return true
	case before == "." || before == "->" || before == "::":
		return after == "=" // a field that the program sets
	case after == "(" || after == "." || after == "::" || after == "!":
		// With a type before it, it is being declared, as in "vector<int> counts(n)".
		return s.isTyped() && after == "(" && (s.isName(i-1) || before == ">")
	}
	isType := s.isTyped() && (s.isName(i+1) || after == "<" && unicode.IsUpper(rune(s.text(i)[0])))
	return !isType
}

// isTyped reports whether the language writes a type before the name that it declares.
func (s *source) isTyped() bool {
	return s.dialect == tokens.Java || s.dialect == tokens.CPP || s.dialect == tokens.C
}

// program is the sources of a hand-in, and its words.
type program struct {
	sources []*source
	own     map[string]bool
	words   []word
	// statements has the range of words of each, with its block, in the order of their starts.
	statements [][2]int
}

// read leaves out dead code, but keeps every function: only the tests may call a library's.
func read(files []File) *program {
	sources := splitAll(files)
	return newProgram(sources, findDead(sources, nil))
}

// calledPart also leaves out the functions that nothing calls. Called has the folded names that the judge may call.
func (p *program) calledPart(called map[string]bool) *program {
	return newProgram(p.sources, findDead(p.sources, called))
}

// readWhole keeps the variables and functions that nothing uses.
func readWhole(files []File) *program {
	sources := splitAll(files)
	return newProgram(sources, newPruning(sources).dead)
}

func splitAll(files []File) (sources []*source) {
	for _, file := range files {
		sources = append(sources, split(file.Text, file.Dialect))
	}
	return sources
}

func newProgram(sources []*source, dead [][]bool) *program {
	p := &program{sources: sources}
	p.own = ownNames(p.sources, dead)
	for file := range p.sources {
		p.addWords(file, dead[file])
	}
	return p
}

func (p *program) addWords(file int, dead []bool) {
	s := p.sources[file]
	isBoundary := map[int]bool{0: true}
	for _, st := range s.statements {
		if s.definedFunction(st) >= 0 {
			isBoundary[st.start] = true
			isBoundary[st.end] = true
		}
	}
	// wordsBefore counts the words before each token, and before the end.
	wordsBefore := make([]int, len(s.tokens)+1)
	isGrouping := s.groupings()
	startsPiece := false
	for i := range s.tokens {
		wordsBefore[i] = len(p.words)
		startsPiece = startsPiece || isBoundary[i]
		if dead[i] || isGrouping[i] || s.isLayout(i) {
			continue
		}
		w := p.wordFor(s, i)
		w.startsPiece = startsPiece
		w.file = file
		p.words = append(p.words, w)
		startsPiece = false
	}
	wordsBefore[len(s.tokens)] = len(p.words)
	for _, st := range s.statements {
		if wordsBefore[st.start] < wordsBefore[st.end] {
			p.statements = append(p.statements, [2]int{wordsBefore[st.start], wordsBefore[st.end]})
		}
	}
}

// isOwn reports whether a token is a name of the author's. A variable named out does not make System.out one.
func (p *program) isOwn(s *source, i int) bool {
	owner := s.text(i - 2)
	isOfLibrary := s.text(i-1) == "." && s.isName(i-2) && unicode.IsUpper(rune(owner[0])) && !p.own[owner]
	return s.isName(i) && p.own[s.text(i)] && !isOfLibrary
}

func (p *program) wordFor(s *source, i int) word {
	token := s.tokens[i]
	w := word{line: token.Line, shape: uint64(token.Kind)}
	switch {
	case p.isOwn(s, i), token.Kind == tokens.Lifetime:
		w.name = hashText(token.Text)
	case token.Kind == tokens.Text:
		w.exact = hashText(contents(token.Text))
	case token.Kind == tokens.Number:
		w.exact = hashText(token.Text)
	default:
		w.shape = hashText(token.Text)
		w.exact = w.shape
	}
	return w
}

// contents returns a string without its quotes, whose kind is a matter of style. One that has code in it, whose names
// may have been changed, is cut off there.
func contents(literal string) string {
	if strings.HasPrefix(literal, "f") {
		literal, _, _ = strings.Cut(literal[1:], "{")
	}
	return strings.Trim(literal, "\"'`")
}
