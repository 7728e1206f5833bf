package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

const (
	reach        = 2048 // bytes read on each side of a difference
	contextLines = 2
	lineWidth    = 100
)

// window is the text around a difference.
type window struct {
	before, after []string // after starts with the line of the difference
	column        int
	cutBefore     bool
	cutAfter      bool
}

func readWindow(source *io.SectionReader, offset int64) (window, error) {
	start := max(0, offset-reach)
	end := min(source.Size(), offset+reach)
	data := make([]byte, end-start)
	if err := readAt(source, data, start); err != nil {
		return window{}, err
	}
	lineStart := bytes.LastIndexByte(data[:offset-start], '\n') + 1
	return window{
		before:    splitLines(data[:lineStart]),
		after:     splitLines(data[lineStart:]),
		column:    int(offset-start) - lineStart,
		cutBefore: start > 0,
		cutAfter:  end < source.Size(),
	}, nil
}

func splitLines(data []byte) (lines []string) {
	for line := range strings.Lines(string(data)) {
		lines = append(lines, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	return lines
}

func (w window) String() string {
	var shown []string
	if w.cutBefore || len(w.before) > contextLines {
		shown = append(shown, "…")
	}
	for _, line := range w.before[max(0, len(w.before)-contextLines):] {
		shown = append(shown, text.Clip(line, lineWidth))
	}
	column := w.column
	for _, line := range w.after[:min(len(w.after), contextLines+1)] {
		shown = append(shown, text.Around(line, column, lineWidth))
		column = 0 // later lines are shown from their start
	}
	if w.cutAfter || len(w.after) > contextLines+1 {
		shown = append(shown, "…")
	}
	if len(shown) == 0 {
		return "(nothing)"
	}
	return strings.Join(shown, "\n")
}

func lineNumber(source *io.SectionReader, offset int64) (int, error) {
	line := 1
	buffer := make([]byte, min(offset, chunkSize))
	for start := int64(0); start < offset; start += chunkSize {
		buffer = buffer[:min(chunkSize, offset-start)]
		if err := readAt(source, buffer, start); err != nil {
			return 0, err
		}
		line += bytes.Count(buffer, []byte("\n"))
	}
	return line, nil
}

// describe words the difference at which two scanners stand.
func describe(w, g *scanner, rules Rules) (*Difference, error) {
	common := 0
	for common < min(len(w.token), len(g.token)) && w.token[common] == g.token[common] {
		common++
	}
	want, wantErr := readWindow(w.source, w.tokenOffset()+int64(common))
	got, gotErr := readWindow(g.source, g.tokenOffset()+int64(common))
	line, lineErr := lineNumber(g.source, g.tokenOffset())
	if err := errors.Join(wantErr, gotErr, lineErr); err != nil {
		return nil, err
	}
	quote := func(token []byte) string { return strconv.Quote(text.Around(string(token), common, 40)) }
	var sentence string
	switch {
	case g.source.Size() == 0:
		sentence = "The program printed nothing."
	case len(w.token) == 0 && len(g.token) == 0:
		sentence = "The white space at the end differs, such as the last newline; it must be exact."
	case len(g.token) == 0:
		sentence = fmt.Sprintf("The output ends too soon: %s should come next.", quote(w.token))
	case len(w.token) == 0:
		sentence = fmt.Sprintf("Line %d has %s after the end of the answer. Send debug prints to standard error.",
			line, quote(g.token))
	case rules.tokensMatch(w, g):
		sentence = fmt.Sprintf("On line %d, the spaces or line breaks before %s differ.", line, quote(g.token))
	default:
		sentence = fmt.Sprintf("Line %d has %s where %s should be.", line, quote(g.token), quote(w.token)) +
			hint(w.token, g.token, want, got, rules)
	}
	return &Difference{want.String(), got.String(), sentence}, nil
}

func hint(wantToken, gotToken []byte, want, got window, rules Rules) string {
	w, wantNumber := parseDecimal(wantToken)
	g, gotNumber := parseDecimal(gotToken)
	switch {
	case equalFold(wantToken, gotToken):
		return " Check the capital letters."
	case wantNumber && gotNumber && w == g && integer.Match(wantToken) && !integer.Match(gotToken):
		return " Print it as a whole number: an answer that is written as one must match exactly."
	case bytes.HasSuffix(gotToken, []byte(":")) || bytes.HasPrefix(bytes.ToLower(gotToken), []byte("enter")):
		return " A prompt counts as output."
	case wantNumber && gotNumber && w == g && !integer.Match(wantToken):
		return " The value is right, but it must be written the same way."
	case want.cutAfter || got.cutAfter || len(want.after) == len(got.after):
		return ""
	}
	sameLine := func(a, b string) bool {
		return slices.EqualFunc(strings.Fields(a), strings.Fields(b), func(a, b string) bool {
			return rules.matches([]byte(a), []byte(b))
		})
	}
	switch value.FirstEdit(want.after, got.after, sameLine) {
	case value.Missing:
		return " A line seems to be missing here."
	case value.Extra:
		return " This line seems to be extra."
	}
	return ""
}
