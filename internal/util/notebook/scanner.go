package notebook

import "strings"

// scanner follows Python's strings and brackets from line to line, to tell where a statement ends.
type scanner struct {
	depth int
	// quote will close the string that is open, and is empty outside one.
	quote string
	// isJoined says that the last line ended in a backslash.
	isJoined bool
}

func (s *scanner) isOpen() bool { return s.depth > 0 || s.quote != "" || s.isJoined }

// scan takes the next line, and returns it without its comment.
func (s *scanner) scan(line string) string {
	// Only a string in triple quotes goes on to the next line by itself.
	if len(s.quote) == 1 && !s.isJoined {
		s.quote = ""
	}
	s.isJoined = false
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch {
		case c == '\\':
			i++
			s.isJoined = i == len(line)
		case s.quote != "":
			if strings.HasPrefix(line[i:], s.quote) {
				i += len(s.quote) - 1
				s.quote = ""
			}
		case c == '#':
			return line[:i]
		case c == '"' || c == '\'':
			s.quote = string(c)
			if triple := strings.Repeat(s.quote, 3); strings.HasPrefix(line[i:], triple) {
				s.quote = triple
				i += 2
			}
		case c == '(' || c == '[' || c == '{':
			s.depth++
		case c == ')' || c == ']' || c == '}':
			s.depth = max(0, s.depth-1)
		}
	}
	return line
}

// statementLength counts the lines of the statement that some lines of Python start with.
func statementLength(lines []string) int {
	var s scanner
	for i, line := range lines {
		s.scan(line)
		if !s.isOpen() {
			return i + 1
		}
	}
	return len(lines)
}
