package tokens

import (
	"slices"
	"strings"
)

// beforeExpression has the keywords after which a slash starts a regular expression.
var beforeExpression = []string{
	"await", "case", "delete", "do", "else", "in", "instanceof", "new", "of", "return", "throw", "typeof", "void",
	"yield",
}

// scanJavaScriptSymbol follows the brackets, which tell where a template goes on and what a slash is.
func (s *scanner) scanJavaScriptSymbol() {
	switch s.rest[0] {
	case '`':
		s.scanTemplate(1)
	case '(', '{':
		s.open = append(s.open, len(s.tokens))
		s.emit(Symbol, 1)
	case ')', '}':
		s.emit(Symbol, 1)
		if len(s.open) == 0 {
			return
		}
		s.lastOpened = s.open[len(s.open)-1]
		s.open = s.open[:len(s.open)-1]
		if s.tokens[s.lastOpened].Text == "${" {
			s.scanTemplate(0)
		}
	case '/':
		if s.expectsValue() {
			s.emit(Text, regexpLength(s.rest))
		} else {
			s.scanSymbol()
		}
	case '#':
		s.emit(Name, 1+nameLength(s.rest[1:])) // a private member
	default:
		s.scanSymbol()
	}
}

// scanTemplate reads the text of a template from an offset, up to its end or to the next piece of code.
func (s *scanner) scanTemplate(offset int) {
	for i := offset; i < len(s.rest); i++ {
		switch {
		case s.rest[i] == '\\':
			i++
		case s.rest[i] == '`':
			s.emit(Text, i+1)
			return
		case strings.HasPrefix(s.rest[i:], "${"):
			if offset > 0 {
				s.emit(Text, i)
			} else {
				s.skip(Text, i) // text between two pieces of code could pass for a symbol
			}
			s.open = append(s.open, len(s.tokens))
			s.emit(Symbol, len("${"))
			return
		}
	}
	s.emit(Text, len(s.rest))
}

// expectsValue reports whether an expression may start here, so that a slash is no division.
func (s *scanner) expectsValue() bool {
	if len(s.tokens) == 0 {
		return true
	}
	last := len(s.tokens) - 1
	switch token := s.tokens[last]; {
	case token.Kind == Name:
		return s.isKeyword(last, beforeExpression...)
	case token.Kind != Symbol:
		return false
	case token.Text == ")":
		return s.isKeyword(s.lastOpened-1, "if", "for", "while")
	default:
		return token.Text != "]" && token.Text != "++" && token.Text != "--"
	}
}

// isKeyword reports whether a token is one of some keywords, and not a member of that name.
func (s *scanner) isKeyword(i int, keywords ...string) bool {
	isMember := i > 0 && s.tokens[i-1].Text == "."
	return i >= 0 && !isMember && slices.Contains(keywords, s.tokens[i].Text)
}

func regexpLength(source string) int {
	inSet := false
	for i := 1; i < len(source); i++ {
		switch source[i] {
		case '\\':
			i++
		case '[':
			inSet = true
		case ']':
			inSet = false
		case '\n':
			return i
		case '/':
			if !inSet {
				return i + 1 + nameLength(source[i+1:])
			}
		}
	}
	return len(source)
}
