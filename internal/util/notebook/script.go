package notebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// Heading is the line of a script that comes before its cells. Only imports from __future__ stand above it, so it may
// be replaced with a line of code.
const Heading = "# The code cells of a Jupyter notebook.\n"

// Script is the code cells of a notebook, in order, as one file of Python.
type Script struct {
	lines []line
}

// line is a line of a script, with where it came from. Cells count from 1 at the top, whatever their kind.
type line struct {
	text         string
	cell, number int
}

func newScript(cells []cell) *Script {
	var futures, body []line
	for i, c := range cells {
		source := string(text.UnixLineEnds([]byte(cmp.Or(c.Source, c.Input))))
		if c.Type != "code" || strings.TrimSpace(source) == "" {
			continue
		}
		// Python may blame these two lines for what the cell above them left open.
		var above line
		if len(body) > 0 {
			above = body[len(body)-1]
		}
		body = append(body, line{"", above.cell, above.number})
		body = append(body, line{fmt.Sprintf("# Cell %d", i+1), above.cell, above.number})
		number := 0
		for _, statement := range plainPython(strings.Split(strings.TrimRight(source, "\n"), "\n")) {
			// Any cell may start with such an import, but a script must.
			isFuture := strings.HasPrefix(statement[0], "from __future__ import")
			for _, code := range statement {
				number++
				if isFuture {
					futures = append(futures, line{code, i + 1, number})
				} else {
					body = append(body, line{code, i + 1, number})
				}
			}
		}
	}
	heading := []line{{text: strings.TrimSuffix(Heading, "\n")}}
	return &Script{lines: slices.Concat(futures, heading, body)}
}

// Bytes returns the script's source.
func (s *Script) Bytes() []byte {
	var source []byte
	for _, l := range s.lines {
		source = append(source, l.text...)
		source = append(source, '\n')
	}
	return source
}

// HasCode reports whether the script has anything but comments.
func (s *Script) HasCode() bool {
	return slices.ContainsFunc(s.lines, func(l line) bool { return !isBlankOrComment(l.text) })
}

// place says where a line of the script came from, as in "cell 3, line 2". It is empty for a line of no cell.
func (s *Script) place(number int) string {
	if number < 1 {
		return ""
	}
	l := s.lines[min(number, len(s.lines))-1]
	if l.cell == 0 {
		return ""
	}
	return fmt.Sprintf("cell %d, line %d", l.cell, l.number)
}
