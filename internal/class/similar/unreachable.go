package similar

import (
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/language/tokens"
)

// This file finds the statements that can never run. When in doubt it keeps one, since a copier could otherwise hide
// working code by making it look dead.

// unreachable returns the statements under a condition that is never true, after a jump, or after "#if 0".
func (s *source) unreachable() []statement {
	found := slices.Concat(s.afterJumps(), s.switchedOff())
	isOff := s.flagsThatAreOff()
	for _, st := range s.statements {
		if isNeverTrue(s.condition(st), isOff) {
			found = append(found, st)
		}
	}
	return found
}

var jumps = []string{"return", "break", "continue", "throw", "raise"}

// afterJumps returns the statements that follow a return or the like in its block.
func (s *source) afterJumps() (found []statement) {
	// last is the jump, or the last statement that was found after it.
	last := statement{end: -1}
	for _, st := range s.statements {
		first := s.text(st.start)
		switch {
		case st.start < last.end:
		case st.start == last.end && st.depth == last.depth && !s.isWayIn(st):
			found = append(found, st)
			last = st
		case s.keywords[first] && slices.Contains(jumps, first) && s.text(st.head-1) != "{":
			// In Python, one after a semicolon may belong to an if on the same line.
			if s.dialect != tokens.Python || s.tokens[st.start].StartsLine {
				last = st
			}
		}
	}
	return found
}

// isWayIn reports whether a statement can be reached other than from the one before it.
func (s *source) isWayIn(st statement) bool {
	isLabel := s.text(st.start+1) == ":" && s.text(st.start+2) != "=" && s.dialect != tokens.Python
	return isLabel || slices.Contains([]string{"case", "default", "else", "#"}, s.text(st.start)) ||
		s.definedFunction(st) >= 0
}

// switchedOff returns the statements from "#if 0" to the next directive, and that too if it is "#endif".
func (s *source) switchedOff() (found []statement) {
	isOff := false
	for _, st := range s.statements {
		if s.text(st.start) == "#" {
			directive := s.text(st.start + 1)
			if isOff && directive == "endif" {
				found = append(found, st)
			}
			isOff = directive == "if" && s.text(st.start+2) == "0" && st.head == st.start+3
		}
		if isOff {
			found = append(found, st)
		}
	}
	return found
}

// condition returns the words of the condition of an if or a while, without brackets. It is nil for other statements.
func (s *source) condition(st statement) (words []string) {
	start := st.start
	if s.text(start) == "else" {
		start++
	}
	if first := s.text(start); first != "if" && first != "elif" && first != "while" {
		return nil
	}
	isInBrackets := s.isTyped() || s.dialect == tokens.JavaScript
	depth := 0
	for i := start + 1; i < st.head; i++ {
		text := s.text(i)
		if depth == 0 && (text == "{" || text == ":" || isInBrackets && i > start+1) {
			break
		}
		depth += nesting(text)
		if nesting(text) == 0 {
			words = append(words, text)
		}
	}
	return words
}

// flagsThatAreOff returns the variables, such as debug, that are set to false once and then only tested.
func (s *source) flagsThatAreOff() map[string]bool {
	isOff := map[string]bool{}
	// otherUses counts a name's tokens that are not a whole condition.
	otherUses := map[string]int{}
	for _, token := range s.tokens {
		otherUses[token.Text]++
	}
	for _, st := range s.statements {
		if words := s.condition(st); len(words) == 1 {
			otherUses[words[0]]--
		}
	}
	for _, st := range s.statements {
		last := st.head - 1
		if s.text(last) == ";" {
			last--
		}
		if at := s.assigned(st); at >= 0 && s.text(last-1) == "=" && isFalse(s.text(last)) {
			isOff[s.text(at)] = otherUses[s.text(at)] == 1
		}
	}
	return isOff
}

func isFalse(word string) bool { return word == "0" || strings.EqualFold(word, "false") }

// isNeverTrue looks at each part of a condition that is joined by "and".
func isNeverTrue(condition []string, isOff map[string]bool) bool {
	// Without its brackets, it is not known how far these reach.
	for _, word := range []string{"||", "or", "!", "not", "?", "if", ",", ";"} {
		if slices.Contains(condition, word) {
			return len(condition) == 2 && strings.EqualFold(condition[1], "true")
		}
	}
	start := 0
	for i := range len(condition) + 1 {
		if i < len(condition) && condition[i] != "&&" && condition[i] != "and" {
			continue
		}
		part := condition[start:i]
		if len(part) == 1 && (isFalse(part[0]) || isOff[part[0]]) || isFalseComparison(part) {
			return true
		}
		start = i + 1
	}
	return false
}

// isFalseComparison knows "1 > 2", "x != x" and "len(x) < 0".
func isFalseComparison(words []string) bool {
	operators := []string{"<", ">", "<=", ">=", "==", "===", "!=", "!=="}
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(operators, word) })
	if at <= 0 {
		return false
	}
	left, operator, right := words[:at], words[at], words[at+1:]
	x, errLeft := strconv.Atoi(strings.Join(left, " "))
	y, errRight := strconv.Atoi(strings.Join(right, " "))
	switch {
	case errLeft == nil && errRight == nil:
		return !holds(x, operator, y)
	case len(left) == 1 && slices.Equal(left, right):
		return !holds(0, operator, 0)
	}
	isLength := len(left) == 2 && left[0] == "len" ||
		len(left) == 3 && left[1] == "." && (left[2] == "size" || left[2] == "length" || left[2] == "len")
	return isLength && operator == "<" && errRight == nil && y <= 0
}

func holds(x int, operator string, y int) bool {
	switch operator {
	case "<":
		return x < y
	case ">":
		return x > y
	case "<=":
		return x <= y
	case ">=":
		return x >= y
	case "==", "===":
		return x == y
	}
	return x != y
}
