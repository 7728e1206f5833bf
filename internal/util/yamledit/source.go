package yamledit

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/util/text"
)

// Source is a YAML file as it was typed. It finds nodes in the text, and changes the text in the file's own encoding.
type Source struct {
	// Text has the file's own line ends and stray bytes, but is never UTF-16 and has no byte order mark.
	Text string
	// Lines has the offset of each line's start, and then the text's length.
	Lines []int
	// Original is the file's contents.
	Original []byte

	newline string
}

// Splice replaces the text from one offset to another. Each "\n" in Text becomes the file's own line end.
type Splice struct {
	From, To int
	Text     string
}

// NewSource takes the contents of a file.
func NewSource(data []byte) (*Source, error) {
	s := &Source{Text: string(text.StripBOM(data)), Lines: []int{0}, Original: data, newline: "\n"}
	if !bytes.Equal(s.Apply(nil), data) {
		return nil, errors.New("the file is malformed UTF-16, so an edit would lose some of it; save it as UTF-8")
	}
	if i := strings.IndexAny(s.Text, "\r\n"); i >= 0 && s.Text[i] == '\r' {
		s.newline = "\r"
		if strings.HasPrefix(s.Text[i:], "\r\n") {
			s.newline = "\r\n"
		}
	}
	for i, r := range s.Text {
		// The YAML library counts the last three as line ends too.
		endsLine := strings.ContainsRune("\n\r\u0085\u2028\u2029", r)
		end := i + utf8.RuneLen(r)
		if endsLine && end < len(s.Text) && s.Text[i:end+1] != "\r\n" {
			s.Lines = append(s.Lines, end)
		}
	}
	s.Lines = append(s.Lines, len(s.Text))
	return s, nil
}

// Offset returns where a node starts. Its column counts characters.
func (s *Source) Offset(n *yaml.Node) int {
	at := s.Lines[n.Line-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.Text[at:])
		at += size
	}
	return at
}

// Apply returns the file with some splices made, in its own encoding.
func (s *Source) Apply(splices []Splice) []byte {
	slices.SortStableFunc(splices, func(a, b Splice) int { return cmp.Compare(a.From, b.From) })
	var edited []byte
	done := 0
	for _, splice := range splices {
		edited = append(edited, s.Text[done:max(done, splice.From)]...)
		edited = append(edited, strings.ReplaceAll(splice.Text, "\n", s.newline)...)
		done = max(done, splice.To)
	}
	edited = append(edited, s.Text[done:]...)
	if text.IsUTF16(s.Original) {
		order := unicode.LittleEndian
		if s.Original[0] == 0xfe {
			order = unicode.BigEndian
		}
		// The encoder replaces what is malformed, so it has no error to give.
		edited, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(edited)
	} else if bytes.HasPrefix(s.Original, []byte(text.BOM)) {
		edited = append([]byte(text.BOM), edited...)
	}
	return edited
}
