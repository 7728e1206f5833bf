package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

const (
	reach        = 2048 // bytes read on each side of a difference
	contextLines = 2
	lineWidth    = 100
	tokenWidth   = 40
)

const closeAdvice = " If the program does write more, close or flush the file before it ends."

// window is the text around a difference.
type window struct {
	before, after []string // lines with their ends; after starts with that of the difference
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
		before:    slices.Collect(strings.Lines(string(data[:lineStart]))),
		after:     slices.Collect(strings.Lines(string(data[lineStart:]))),
		column:    int(offset-start) - lineStart,
		cutBefore: start > 0,
		cutAfter:  end < source.Size(),
	}, nil
}

// lineStart returns what is before the difference on its line.
func (w window) lineStart() string { return strings.Join(w.after, "")[:w.column] }

// rest returns the text from the difference on.
func (w window) rest() string { return strings.Join(w.after, "")[w.column:] }

// show returns the lines around the difference, each as write gives it.
func (w window) show(write func(line string) string) string {
	var shown []string
	if w.cutBefore || len(w.before) > contextLines {
		shown = append(shown, "…")
	}
	for _, line := range w.before[max(0, len(w.before)-contextLines):] {
		shown = append(shown, write(text.Clip(line, lineWidth)))
	}
	column := w.column
	for _, line := range w.after[:min(len(w.after), contextLines+1)] {
		shown = append(shown, write(text.Around(line, column, lineWidth)))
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
	if g.source.Size() > 0 && rules.tokensMatch(w, g) {
		return describeSpace(w, g)
	}
	wantCommon, gotCommon := commonStart(w.token, g.token, rules.IgnoreCase)
	want, wantErr := readWindow(w.source, w.tokenOffset()+int64(wantCommon))
	got, gotErr := readWindow(g.source, g.tokenOffset()+int64(gotCommon))
	line, lineErr := lineNumber(g.source, g.tokenOffset())
	if err := errors.Join(wantErr, gotErr, lineErr); err != nil {
		return nil, err
	}
	contrast := text.FindContrast(want.rest(), got.rest())
	quote := func(token []byte) string {
		return contrast.Reveal(strconv.Quote(text.Around(string(token), gotCommon, tokenWidth)))
	}
	var sentence string
	endsInToken := g.offset == g.source.Size() && gotCommon == len(g.token)
	switch {
	case rules.OfFile && g.source.Size() == 0:
		sentence = "It is empty." + closeAdvice
	case rules.OfFile && len(w.token) > 0 && endsInToken:
		sentence = fmt.Sprintf("It ends too soon, at line %d, where %s should be.", line, quote(w.token)) + closeAdvice
	case rules.OfFile && len(w.token) == 0:
		sentence = fmt.Sprintf("Line %d has %s after the place where the file should end.", line, quote(g.token))
	case g.source.Size() == 0:
		sentence = "The program printed nothing."
	case len(g.token) == 0:
		sentence = fmt.Sprintf("The output ends too soon: %s should come next.", quote(w.token))
	case len(w.token) == 0:
		sentence = fmt.Sprintf("Line %d has %s after the end of the answer. Send debug prints to standard error.",
			line, quote(g.token))
	default:
		sentence = fmt.Sprintf("Line %d has %s where %s should be.", line, quote(g.token), quote(w.token))
		if contrast.Fault == "" {
			sentence += hint(w.token, g.token, want, got, rules)
		}
	}
	if contrast.Fault != "" && len(g.token) > 0 {
		sentence += " It " + contrast.Fault + "."
	}
	write := func(line string) string {
		return contrast.Reveal(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	if g.source.Size() == 0 && len(w.token) == 0 {
		// The answer is white space alone.
		write = text.MarkBlanks
		sentence += " " + text.MarksLegend
	}
	return &Difference{want.show(write), got.show(write), sentence}, nil
}

// commonStart returns how many bytes of each token come before their first difference.
func commonStart(want, got []byte, ignoreCase bool) (wantCommon, gotCommon int) {
	for wantCommon < len(want) && gotCommon < len(got) {
		_, wantSize := utf8.DecodeRune(want[wantCommon:])
		_, gotSize := utf8.DecodeRune(got[gotCommon:])
		w := want[wantCommon : wantCommon+wantSize]
		g := got[gotCommon : gotCommon+gotSize]
		if !bytes.Equal(w, g) && (!ignoreCase || !equalFold(w, g)) {
			break
		}
		wantCommon += wantSize
		gotCommon += gotSize
	}
	return wantCommon, gotCommon
}

func hint(wantToken, gotToken []byte, want, got window, rules Rules) string {
	looksLikePrompt := bytes.HasSuffix(gotToken, []byte(":")) ||
		bytes.HasPrefix(bytes.ToLower(gotToken), []byte("enter"))
	switch {
	case equalFold(wantToken, gotToken):
		return " Check the capital letters."
	case looksLikePrompt && !rules.OfFile:
		return " A prompt counts as output."
	}
	return numberHint(wantToken, gotToken, rules) + lineHint(want, got, rules)
}

// lineHint says whether a whole line was left out or added.
func lineHint(want, got window, rules Rules) string {
	if want.cutAfter || got.cutAfter || len(want.after) == len(got.after) {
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
