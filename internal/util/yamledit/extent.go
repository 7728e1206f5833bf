package yamledit

import (
	"strings"

	"gopkg.in/yaml.v3"
)

// The YAML library says where a node starts, but not where it ends. This file finds that in the text.

const spaces = " \t\r\n"

// end returns the offset just after a node.
func (s *Source) end(n *yaml.Node) int {
	if n.Kind == yaml.AliasNode {
		return s.Offset(n) + len("*") + len(n.Value)
	}
	at := s.contentStart(n)
	switch {
	case n.Kind == yaml.ScalarNode:
		return s.scalarEnd(n, at)
	case len(n.Content) == 0:
		at++
	case n.Kind == yaml.MappingNode:
		at = s.entryEnd(n, len(n.Content)-2)
	default:
		at = s.end(n.Content[len(n.Content)-1])
	}
	if isFlow(n) {
		return min(s.skip(at, spaces+",")+1, len(s.Text))
	}
	return at
}

// entryEnd returns the end of the entry whose key is at an index of a mapping's Content.
func (s *Source) entryEnd(mapping *yaml.Node, index int) int {
	if value := mapping.Content[index+1]; !isBlank(value) {
		return s.end(value)
	}
	return s.afterColon(mapping.Content[index])
}

// afterColon returns the offset after a key and its colon. Within braces a key may have none.
func (s *Source) afterColon(key *yaml.Node) int {
	end := s.end(key)
	if next := s.skip(end, " \t"); strings.HasPrefix(s.Text[next:], ":") {
		return next + 1
	}
	return end
}

// contentStart returns where a node starts, after any anchor and tag.
func (s *Source) contentStart(n *yaml.Node) int {
	at := s.Offset(n)
	for at < len(s.Text) && (s.Text[at] == '&' || s.Text[at] == '!') {
		at = s.skip(s.find(at, spaces), spaces)
	}
	return at
}

func (s *Source) scalarEnd(n *yaml.Node, at int) int {
	if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return s.quotedEnd(at)
	}
	if isBlockText(n) {
		at = s.lineEnd(at)
	}
	// Without quotes there are no escapes, so the text has the value's own words.
	for word := range strings.FieldsSeq(n.Value) {
		if i := strings.Index(s.Text[at:], word); i >= 0 {
			at += i + len(word)
		}
	}
	if isBlockText(n) {
		// Lines of spaces and tabs at its end are part of it. So are empty ones, if it keeps them.
		tail := s.Text[at : len(s.Text)-len(strings.TrimLeft(s.Text[at:], spaces))]
		tail = tail[:strings.LastIndexAny(tail, "\r\n")+1]
		if n.Value == "\n" || strings.HasSuffix(n.Value, "\n\n") {
			return at + len(strings.TrimSuffix(strings.TrimSuffix(tail, "\n"), "\r"))
		}
		at += len(strings.TrimRight(tail, "\r\n"))
	}
	return at
}

func isBlockText(n *yaml.Node) bool { return n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 }

func (s *Source) quotedEnd(start int) int {
	for at := start + 1; at < len(s.Text); at++ {
		quote := s.Text[start]
		isEscape := quote == '"' && s.Text[at] == '\\' || quote == '\'' && strings.HasPrefix(s.Text[at:], "''")
		if isEscape {
			at++
		} else if s.Text[at] == quote {
			return at + 1
		}
	}
	return len(s.Text)
}

// skip returns the first offset from one on whose character is not in a set. With line ends, it skips comments too.
func (s *Source) skip(at int, set string) int {
	for at < len(s.Text) {
		switch {
		case strings.IndexByte(set, s.Text[at]) >= 0:
			at++
		case s.Text[at] == '#' && strings.Contains(set, "\n"):
			at = s.lineEnd(at)
		default:
			return at
		}
	}
	return at
}

// find returns the first offset from one on whose character is in a set, or the end of the text.
func (s *Source) find(at int, set string) int {
	if i := strings.IndexAny(s.Text[at:], set); i >= 0 {
		return at + i
	}
	return len(s.Text)
}

func (s *Source) lineStart(at int) int { return strings.LastIndexAny(s.Text[:at], "\r\n") + 1 }
func (s *Source) lineEnd(at int) int   { return s.find(at, "\r\n") }

func (s *Source) nextLine(at int) int {
	end := s.lineEnd(at)
	if strings.HasPrefix(s.Text[end:], "\r\n") {
		return end + 2
	}
	return min(end+1, len(s.Text))
}

// commentAfter returns the comment that follows an offset at once, with the spaces before it, or "".
func (s *Source) commentAfter(at int) string {
	if !strings.HasPrefix(s.Text[s.skip(at, " \t"):], "#") {
		return ""
	}
	return s.Text[at:s.lineEnd(at)]
}
