package output

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// spot is a place within the white space before a scanner's token.
type spot struct {
	offset int64
	// rest is the white space from there on. It is cut after reach bytes.
	rest string
	cut  bool
}

func (s *scanner) spotAt(offset int64) (spot, error) {
	end := min(s.tokenOffset(), offset+reach)
	data := make([]byte, end-offset)
	err := readAt(s.source, data, offset)
	return spot{offset: offset, rest: string(data), cut: end < s.tokenOffset()}, err
}

// spaceFrom reads the white space between an offset and the token.
func (s *scanner) spaceFrom(offset int64) *bufio.Reader {
	return bufio.NewReader(io.NewSectionReader(s.source, offset, s.tokenOffset()-offset))
}

// afterNewlines returns the offset that follows a number of newlines in the white space, or all that it has.
func (s *scanner) afterNewlines(count int64) int64 {
	reader := s.spaceFrom(s.spaceStart)
	after := s.spaceStart
	for offset := s.spaceStart; count > 0; offset++ {
		c, err := reader.ReadByte()
		if err != nil {
			break // a source that fails is reported when the spot is read
		}
		if c == '\n' {
			after = offset + 1
			count--
		}
	}
	return after
}

// findSpaceDifference returns where the white space before two tokens first differs in a way that counts.
func findSpaceDifference(w, g *scanner) (want, got spot, err error) {
	wantStart := w.spaceStart
	gotStart := g.spaceStart
	if w.mode == Lines && w.space.newlines == g.space.newlines {
		wantStart = w.indentStart
		gotStart = g.indentStart
	} else if w.mode == Lines {
		shared := min(w.space.newlines, g.space.newlines)
		wantStart = w.afterNewlines(shared)
		gotStart = g.afterNewlines(shared)
	}
	wantSpace := w.spaceFrom(wantStart)
	gotSpace := g.spaceFrom(gotStart)
	var common int64
	for {
		a, wantErr := wantSpace.ReadByte()
		b, gotErr := gotSpace.ReadByte()
		if wantErr != nil || gotErr != nil || a != b {
			break
		}
		common++
	}
	want, wantErr := w.spotAt(wantStart + common)
	got, gotErr := g.spotAt(gotStart + common)
	return want, got, errors.Join(wantErr, gotErr)
}

// describeSpace words a difference that lies only in the white space before two tokens, and marks that space.
func describeSpace(w, g *scanner) (*Difference, error) {
	wantSpot, gotSpot, err := findSpaceDifference(w, g)
	if err != nil {
		return nil, err
	}
	want, wantErr := readWindow(w.source, wantSpot.offset)
	got, gotErr := readWindow(g.source, gotSpot.offset)
	line, lineErr := lineNumber(g.source, gotSpot.offset)
	if err := errors.Join(wantErr, gotErr, lineErr); err != nil {
		return nil, err
	}
	inIndent := strings.TrimSpace(got.lineStart()) == ""
	sentence := spaceSentence(line, wantSpot, gotSpot, inIndent, g.token)
	return &Difference{want.show(text.MarkBlanks), got.show(text.MarkBlanks), sentence + " " + text.MarksLegend}, nil
}

// spaceSentence takes inIndent to say that only white space is before the spots on their line. Next is the token.
func spaceSentence(line int, want, got spot, inIndent bool, next []byte) string {
	wantLine, _, wantBreaks := strings.Cut(want.rest, "\n")
	gotLine, _, gotBreaks := strings.Cut(got.rest, "\n")
	switch {
	case wantBreaks && gotBreaks:
		return fmt.Sprintf("Line %d %s at its end.", line, text.BlankFault(wantLine, gotLine))
	case want.cut || got.cut:
		return fmt.Sprintf("From line %d on, a long run of white space differs.", line)
	case inIndent && gotBreaks:
		return blankLinesSentence(line, got.rest, "extra", next)
	case inIndent && wantBreaks:
		return blankLinesSentence(line, want.rest, "missing", next)
	}
	fault := text.BlankFault(want.rest, got.rest)
	switch {
	case len(next) == 0:
		return fmt.Sprintf("Line %d %s at the end of the output.", line, fault)
	case inIndent:
		return fmt.Sprintf("Line %d %s at its start.", line, fault)
	}
	return fmt.Sprintf("Line %d %s before %q.", line, fault, text.Clip(string(next), tokenWidth))
}

func blankLinesSentence(line int, space, fault string, next []byte) string {
	subject := "A blank line is"
	if count := strings.Count(space, "\n"); count > 1 {
		subject = fmt.Sprintf("%d blank lines are", count)
	}
	if len(next) == 0 {
		return fmt.Sprintf("%s %s at line %d, at the end of the output.", subject, fault, line)
	}
	return fmt.Sprintf("%s %s at line %d.", subject, fault, line)
}
