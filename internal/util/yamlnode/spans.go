package yamlnode

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// span is text that seems to be some neighbouring items of one list, with another item after them. In a list with
// brackets it ends after a comma, and in a list with dashes it ends before the next item's dash.
type span struct {
	start, end int
	// closers has the brackets that are open around it, as they would be closed. It is "" in a list with dashes.
	closers string
	// column is that of the dashes, from 0.
	column int
}

// spanSizes are in bytes.
type spanSizes struct {
	// A span is no shorter than least, and ends at the first item that takes it past most.
	least, most int
	// An item that is longer than item is in no span, though the lists within it may have some.
	item int
}

// spanFinder guesses where the items of lists start. It knows only the common forms of YAML. A wrong guess costs
// memory but changes no value, since the library checks each span before it is used.
type spanFinder struct {
	data  []byte
	sizes spanSizes
	spans []span
	// dashed has the lists with dashes that are open, the innermost last.
	dashed []*span
	// parent is the column of the latest key or dash.
	parent int
}

// findSpans returns spans in order of their start. They may lie within each other.
func findSpans(data []byte, sizes spanSizes) []span {
	f := &spanFinder{data: data, sizes: sizes}
	for at := 0; at < len(data); {
		at = f.line(at)
	}
	f.closeDashed(-1)
	slices.SortFunc(f.spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	return f.spans
}

// nextItem notes that an item of a list starts here. The list's open span ends where the item before it started.
func (f *spanFinder) nextItem(open *span, at int) {
	isLong := at-open.end > f.sizes.item
	if !isLong {
		open.end = at
	}
	if isLong || open.end-open.start > f.sizes.most {
		f.keep(open)
		open.start = at
		open.end = at
	}
}

func (f *spanFinder) keep(s *span) {
	if s.end-s.start >= f.sizes.least {
		f.spans = append(f.spans, *s)
	}
}

// closeDashed ends the lists whose dashes stand to the right of a column.
func (f *spanFinder) closeDashed(column int) {
	for len(f.dashed) > 0 && f.dashed[len(f.dashed)-1].column > column {
		f.keep(f.dashed[len(f.dashed)-1])
		f.dashed = f.dashed[:len(f.dashed)-1]
	}
}

// line reads a line outside all brackets, with any value that goes on below it. It returns where the next line starts.
func (f *spanFinder) line(start int) int {
	at := f.skipSpaces(start)
	if f.isLineEnd(at) {
		return f.afterLine(at)
	}
	if !f.isIndicator(at, '-') {
		f.closeDashed(at - start - 1)
	}
	for f.isIndicator(at, '-') {
		f.parent = at - start
		f.closeDashed(f.parent)
		if len(f.dashed) == 0 || f.dashed[len(f.dashed)-1].column < f.parent {
			f.dashed = append(f.dashed, &span{start: at, end: at, column: f.parent})
		}
		f.nextItem(f.dashed[len(f.dashed)-1], at)
		at = f.skipSpaces(at + 1)
	}
	keyColumn := at - start
	for !f.isLineEnd(at) {
		switch c := f.data[at]; {
		case c == '[' || c == '{':
			at = f.bracketed(at, "")
		case c == '"' || c == '\'':
			at = f.afterQuoted(at)
		case c == '|' || c == '>':
			return f.afterBlockText(at)
		case c == '&' || c == '!':
			at = f.afterWord(at)
		case f.isIndicator(at, ':'):
			f.parent = keyColumn
			at++
		default:
			at = f.afterPlain(at)
		}
		at = f.skipSpaces(at)
	}
	return f.afterLine(at)
}

// bracketed reads a list or a mapping from its opening bracket, and returns the place after its closing one.
func (f *spanFinder) bracketed(at int, outer string) int {
	if len(outer) > maxDepth {
		return len(f.data)
	}
	previous := f.data[at]
	isList := previous == '['
	closer := "}"
	if isList {
		closer = "]"
	}
	at++
	open := span{start: at, end: at, closers: closer + outer}
	for at < len(f.data) && f.data[at] != ']' && f.data[at] != '}' {
		c := f.data[at]
		startsValue := strings.IndexByte("[{,:", previous) >= 0
		switch {
		case f.isSpace(at):
			at++
			continue
		case c == '#' && (startsValue || f.isSpace(at-1)):
			at = f.afterLine(at)
			continue
		case c == '[' || c == '{':
			at = f.bracketed(at, open.closers)
		case (c == '"' || c == '\'') && startsValue:
			at = f.afterQuoted(at)
		case c == ',' && isList:
			at++
			f.nextItem(&open, at)
		default:
			at++
		}
		previous = f.data[at-1]
	}
	f.keep(&open)
	return min(at+1, len(f.data))
}

func (f *spanFinder) afterQuoted(at int) int {
	quote := f.data[at]
	for at++; at < len(f.data); at++ {
		isEscape := quote == '"' && f.data[at] == '\\' || quote == '\'' && bytes.HasPrefix(f.data[at:], []byte("''"))
		if isEscape {
			at++
		} else if f.data[at] == quote {
			return at + 1
		}
	}
	return len(f.data)
}

// afterBlockText skips the lines that belong to a | or a >.
func (f *spanFinder) afterBlockText(at int) int {
	for at = f.afterLine(at); at < len(f.data); at = f.afterLine(at) {
		first := f.skipSpaces(at)
		if !f.isSpace(first) && first-at <= f.parent {
			break
		}
	}
	return at
}

// afterPlain skips text without quotes, up to a colon, a comment or the end of its line.
func (f *spanFinder) afterPlain(at int) int {
	for at++; at < len(f.data); at++ {
		startsComment := f.data[at] == '#' && f.isSpace(at-1)
		if startsComment || f.data[at] == '\n' || f.isIndicator(at, ':') {
			break
		}
	}
	return at
}

func (f *spanFinder) afterWord(at int) int {
	for !f.isSpace(at) {
		at++
	}
	return at
}

func (f *spanFinder) afterLine(at int) int {
	if i := bytes.IndexByte(f.data[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(f.data)
}

// skipSpaces stays within a line.
func (f *spanFinder) skipSpaces(at int) int {
	for at < len(f.data) && f.data[at] != '\n' && f.isSpace(at) {
		at++
	}
	return at
}

func (f *spanFinder) isSpace(at int) bool {
	return at >= len(f.data) || f.data[at] == ' ' || f.data[at] == '\n' || f.data[at] == '\r' || f.data[at] == '\t'
}

func (f *spanFinder) isLineEnd(at int) bool {
	return at >= len(f.data) || f.data[at] == '\n' || f.data[at] == '#'
}

// isIndicator reports whether a character stands here with a space after it.
func (f *spanFinder) isIndicator(at int, c byte) bool {
	return at < len(f.data) && f.data[at] == c && f.isSpace(at+1)
}
