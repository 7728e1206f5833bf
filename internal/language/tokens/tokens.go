// Package tokens splits source in the built-in languages into tokens.
// It takes any bytes, in time that is linear in their number, and costs nothing until it is called.
package tokens

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Dialect is a language's way of writing tokens. Its value is the language's id.
type Dialect string

// The dialects.
const (
	C          Dialect = "c"
	CPP        Dialect = "cpp"
	Go         Dialect = "go"
	Java       Dialect = "java"
	JavaScript Dialect = "javascript"
	Python     Dialect = "python"
	Rust       Dialect = "rust"
)

// Kind is the sort of a token.
type Kind uint8

// The kinds. The zero Token has none of them.
const (
	// Name is an identifier or a keyword.
	Name Kind = iota + 1
	Number
	// Text is a string, a character or a regular expression, with its quotes.
	Text
	// Symbol is an operator or a bracket. A shift to the right is two of them, since it may close two lists of types.
	Symbol
	// Lifetime is a lifetime or a label in Rust.
	Lifetime
	// Comment and Space are for Walk alone.
	Comment
	Space
)

// Token is one word of source.
type Token struct {
	Text string
	Line int
	Kind Kind
	// StartsLine says that no token is before it on its line, and Spaced that it does not touch the one before.
	StartsLine, Spaced bool
}

// longSymbols has the symbols of more than one character, each before those that it starts with.
var longSymbols = []string{
	"...", "..=", "===", "!==", "<=>", "<<=", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", "++", "--",
	"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "??", "?.", "..", "##",
}

type scanner struct {
	dialect Dialect
	// rest is the source that is still to be read.
	rest               string
	line               int
	startsLine, spaced bool
	tokens             []Token
	// open has the index of the token of each bracket that is still open, and lastOpened that of the latest to close.
	open       []int
	lastOpened int
	// visit is nil, except in Walk.
	visit func(kind Kind, text string)
}

// Split returns the tokens of a file, without its comments.
// The code in a JavaScript template comes between the symbols "${" and "}".
func Split(source string, dialect Dialect) []Token {
	switch dialect {
	case C, CPP:
		source = joinContinuedLines(source)
	case Java:
		source = replaceUnicodeEscapes(source)
	}
	s := &scanner{dialect: dialect, rest: source, line: 1, startsLine: true}
	s.scanAll()
	return s.tokens
}

// Walk visits each piece of a file as it is written, so that the pieces make up the whole file.
func Walk(source string, dialect Dialect, visit func(kind Kind, text string)) {
	s := &scanner{dialect: dialect, rest: source, visit: visit}
	s.scanAll()
}

func (s *scanner) scanAll() {
	if strings.HasPrefix(s.rest, "#!/") {
		s.skip(Comment, lineLength(s.rest))
	}
	for s.rest != "" {
		s.scan()
	}
}

// scan reads at least one byte.
func (s *scanner) scan() {
	first, size := utf8.DecodeRuneInString(s.rest)
	switch {
	case unicode.IsSpace(first) || first == '\uFEFF':
		s.startsLine = s.startsLine || first == '\n'
		s.skip(Space, size)
	case s.dialect == Python && first == '#', s.dialect != Python && strings.HasPrefix(s.rest, "//"):
		s.skip(Comment, lineLength(s.rest))
	case s.dialect != Python && strings.HasPrefix(s.rest, "/*"):
		s.skip(Comment, commentLength(s.rest, s.dialect == Rust))
	case isDigit(first):
		s.emit(Number, numberLength(s.rest, s.dialect))
	case isNamePart(first):
		s.scanName()
	case first == '"' || first == '\'':
		s.scanQuoted()
	case s.dialect == Go && first == '`':
		_, after, _ := strings.Cut(s.rest[1:], "`")
		s.emit(Text, len(s.rest)-len(after))
	case s.dialect == JavaScript:
		s.scanJavaScriptSymbol()
	default:
		s.scanSymbol()
	}
}

func (s *scanner) skip(kind Kind, length int) {
	if s.visit != nil {
		s.visit(kind, s.rest[:length])
	}
	s.line += strings.Count(s.rest[:length], "\n")
	s.rest = s.rest[length:]
	s.spaced = true
}

func (s *scanner) emit(kind Kind, length int) {
	token := Token{Text: s.rest[:length], Line: s.line, Kind: kind, StartsLine: s.startsLine, Spaced: s.spaced}
	// A walk has no use for earlier tokens, except to tell what a slash or a brace is in JavaScript.
	if s.visit == nil || s.dialect == JavaScript {
		s.tokens = append(s.tokens, token)
	}
	s.skip(kind, length)
	s.startsLine, s.spaced = false, false
}

func (s *scanner) scanName() {
	length := nameLength(s.rest)
	if raw := rawStringLength(s.rest, length, s.dialect); raw > 0 {
		s.emit(Text, raw)
		return
	}
	if s.dialect == Python && isStringPrefix(s.rest, length) {
		s.emit(Text, length+pythonStringLength(s.rest[length:]))
		return
	}
	s.emit(Name, length)
}

func (s *scanner) scanQuoted() {
	isLifetime := s.dialect == Rust && s.rest[0] == '\'' && !isRustCharacter(s.rest)
	switch {
	case isLifetime:
		s.emit(Lifetime, 1+nameLength(s.rest[1:]))
	case s.dialect == Python:
		s.emit(Text, pythonStringLength(s.rest))
	case s.dialect == Java && strings.HasPrefix(s.rest, `"""`):
		s.emit(Text, quotedLength(s.rest, `"""`, true))
	default:
		s.emit(Text, quotedLength(s.rest, s.rest[:1], s.dialect == Rust))
	}
}

func (s *scanner) scanSymbol() {
	for _, symbol := range longSymbols {
		if strings.HasPrefix(s.rest, symbol) && s.isSymbol(symbol) {
			s.emit(Symbol, len(symbol))
			return
		}
	}
	_, size := utf8.DecodeRuneInString(s.rest)
	s.emit(Symbol, size)
}

// isSymbol rules out what is one symbol in JavaScript, and two elsewhere or in "a?.5:1".
func (s *scanner) isSymbol(symbol string) bool {
	if symbol[0] != '?' {
		return true
	}
	isBeforeDigit := len(s.rest) > 2 && isDigit(rune(s.rest[2]))
	return s.dialect == JavaScript && (symbol == "??" || !isBeforeDigit)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isNamePart(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func nameLength(source string) int {
	return len(source) - len(strings.TrimLeftFunc(source, isNamePart))
}

func lineLength(source string) int {
	line, _, _ := strings.Cut(source, "\n")
	return len(line)
}
