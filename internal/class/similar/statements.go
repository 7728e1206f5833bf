package similar

import (
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/language/tokens"
)

// This file finds the statements of a program, as far as that can be done without a parser. It takes any tokens, since
// much of what students hand in does not compile.

// statement is a range of tokens. Those from head to end are its block, which has statements of its own.
// Depth counts the blocks that it is in.
type statement struct{ start, head, end, depth int }

// deepestBlock bounds the time on a program that nests without end. A deeper statement is taken to have no block.
const deepestBlock = 24

// source is one file, split up.
type source struct {
	dialect tokens.Dialect
	tokens  []tokens.Token
	// statements has an outer one before those in its block.
	statements []statement
	keywords   map[string]bool
}

var keywordsOf = sync.OnceValue(func() map[tokens.Dialect]map[string]bool {
	all := map[tokens.Dialect]map[string]bool{}
	for _, l := range builtin.Languages() {
		all[tokens.Dialect(l.ID)] = tokens.Keywords(tokens.Dialect(l.ID))
	}
	return all
})

func split(text string, dialect tokens.Dialect) *source {
	s := &source{dialect: dialect, tokens: tokens.Split(text, dialect), keywords: keywordsOf()[dialect]}
	if dialect == tokens.Python {
		s.findByIndentation(strings.Split(text, "\n"))
	} else {
		s.findByBraces()
	}
	return s
}

// text returns that of a token, or "" beyond either end.
func (s *source) text(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].Text
}

// isName reports whether a token is a name that is no keyword.
func (s *source) isName(i int) bool {
	return i >= 0 && i < len(s.tokens) && s.tokens[i].Kind == tokens.Name && !s.keywords[s.tokens[i].Text]
}

// nesting returns what a token adds to the depth of brackets.
func nesting(text string) int {
	switch text {
	case "(", "[", "{", "${":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// closeBlock ends the statement in some place before a token.
func (s *source) closeBlock(place, end int) {
	if place != noStatement && s.statements[place].depth < deepestBlock {
		s.statements[place].end = end
	}
}

// noStatement stands for the brace of a value, such as an object with methods, among the blocks that are open.
const noStatement = -1

func (s *source) findByIndentation(lines []string) {
	type openBlock struct{ statement, indent int }
	var open []openBlock
	closeFrom := func(indent, at int) {
		for len(open) > 0 && open[len(open)-1].indent >= indent {
			s.closeBlock(open[len(open)-1].statement, at)
			open = open[:len(open)-1]
		}
	}
	indent := 0
	for start := 0; start < len(s.tokens); {
		if s.tokens[start].StartsLine {
			line := lines[s.tokens[start].Line-1]
			indent = len(line) - len(strings.TrimLeft(line, " \t"))
			closeFrom(indent, start)
		}
		head := s.endOfPythonStatement(start)
		s.statements = append(s.statements, statement{start, head, head, len(open)})
		if s.text(head-1) == ":" {
			open = append(open, openBlock{len(s.statements) - 1, indent})
		}
		start = head
	}
	closeFrom(0, len(s.tokens))
}

func (s *source) endOfPythonStatement(start int) int {
	depth := 0
	for i := start; i < len(s.tokens); i++ {
		isOnNewLine := i > start && s.tokens[i].StartsLine && s.text(i-1) != `\`
		// A bracket that is never closed must not swallow the next function.
		if isOnNewLine && (depth <= 0 || s.text(i) == "def") {
			return i
		}
		depth += nesting(s.text(i))
		if depth <= 0 && s.text(i) == ";" {
			return i + 1
		}
	}
	return len(s.tokens)
}

func (s *source) findByBraces() {
	var open []int
	for start := 0; start < len(s.tokens); {
		if s.text(start) == "}" {
			start++
			if len(open) > 0 {
				s.closeBlock(open[len(open)-1], start)
				open = open[:len(open)-1]
			}
			continue
		}
		head := s.endOfBracedStatement(start)
		s.statements = append(s.statements, statement{start, head, head, len(open)})
		if s.text(head-1) == "{" {
			open = append(open, slices.Repeat([]int{noStatement}, s.openBraces(start, head-1))...)
			open = append(open, len(s.statements)-1)
		}
		start = head
	}
}

// openBraces counts those that some tokens open and do not close.
func (s *source) openBraces(start, end int) (count int) {
	for i := start; i < end; i++ {
		switch s.text(i) {
		case "{", "${":
			count++
		case "}":
			count = max(0, count-1)
		}
	}
	return count
}

// opensBlock has the words that begin a statement in which a brace opens a block, even after an equals sign.
var opensBlock = []string{"if", "else", "for", "while", "switch", "match", "case"}

// endOfBracedStatement returns the place after a statement's semicolon, or after the brace that opens its block.
// The body of a function that is a value or an argument is a block too, and what follows it is another statement.
func (s *source) endOfBracedStatement(start int) int {
	isControl := slices.Contains(opensBlock, s.text(start))
	// In Go, the head of a loop has semicolons and no brackets.
	keepsSemicolons := isControl && s.dialect == tokens.Go
	// In JavaScript, the body of an if or a loop may be on the next line with no braces.
	awaitsBody := isControl && s.dialect == tokens.JavaScript
	depth := 0
	isValue, isGoFunction := false, false
	for i := start; i < len(s.tokens); i++ {
		text, before := s.text(i), s.text(i-1)
		isGoFunction = isGoFunction || text == "func" && s.dialect == tokens.Go
		if text == "{" && (isGoFunction || before == ")" || before == "=>" || before == "->") {
			return i + 1
		}
		if depth == 0 {
			isBody := awaitsBody && i > start && (before == ")" || before == "else" && text != "if")
			awaitsBody = awaitsBody && !isBody
			switch {
			case i > start && (text == "}" || !isBody && s.endsWithLine(start, i)):
				return i
			case text == "{" && !isValue, text == ";" && !keepsSemicolons:
				return i + 1
			case (text == "=" || text == "return") && !isControl:
				isValue = true
			}
		}
		depth = max(0, depth+nesting(text))
	}
	return len(s.tokens)
}

// endsWithLine reports whether a statement ends, with no semicolon, where a token begins a new line.
func (s *source) endsWithLine(start, i int) bool {
	switch {
	case !s.tokens[i].StartsLine:
		return false
	case s.text(start) == "#": // a directive of C
		return true
	case s.dialect != tokens.Go && s.dialect != tokens.JavaScript, s.tokens[i].Kind != tokens.Name:
		return false
	}
	last := s.text(i - 1)
	return s.tokens[i-1].Kind != tokens.Symbol || nesting(last) < 0 || last == "++" || last == "--"
}

// definedFunction returns the place of the name of the function or class that a statement defines, or -1.
func (s *source) definedFunction(st statement) int {
	if st.end == st.head || !s.isBalanced(st.start, st.head-1) {
		return -1
	}
	depth := 0
	for i := st.start; i < st.head; i++ {
		text := s.text(i)
		depth += nesting(text)
		switch {
		case depth > 0:
		case text == "=" && s.isName(i-1) && s.startsFunction(i+1):
			return i - 1
		case slices.Contains(opensBlock, text) || text == "." || text == "=" || text == "with" || text == "except":
			return -1
		case s.isName(i) && (s.text(i-1) == "class" || s.text(i+1) == "(" && s.text(i-1) != "@"):
			return i
		case s.isName(i) && slices.Contains([]string{"func", "fn", "def"}, s.text(i-1)):
			return i
		}
	}
	return -1
}

// isBalanced reports whether some tokens close as many brackets as they open.
func (s *source) isBalanced(start, end int) bool {
	depth := 0
	for i := start; i < end; i++ {
		depth += nesting(s.text(i))
	}
	return depth == 0
}

// startsFunction reports whether a value that ends in a block is a function of JavaScript.
func (s *source) startsFunction(i int) bool {
	return s.dialect == tokens.JavaScript &&
		(slices.Contains([]string{"(", "function", "async"}, s.text(i)) || s.text(i+1) == "=>")
}
