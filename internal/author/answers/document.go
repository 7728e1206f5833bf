package answers

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/util/text"
)

// document is a YAML file as it was typed, with the places of its mappings.
type document struct {
	original []byte
	// text has the file's own line ends and stray bytes, but is never UTF-16 and has no byte order mark.
	text    string
	newline string
	// lines has the offset of each line's start, and then the text's length.
	lines    []int
	mappings map[[2]int]mapping
}

type mapping struct {
	*yaml.Node
	// nextLine is the line of whatever follows it, or one past the last.
	nextLine int
}

// splice replaces the text from one offset to another.
type splice struct {
	from, to int
	text     string
}

func readDocument(data []byte) (*document, error) {
	d := &document{
		original: data,
		text:     string(text.StripBOM(data)),
		newline:  "\n",
		lines:    []int{0},
		mappings: map[[2]int]mapping{},
	}
	if !bytes.Equal(d.apply(nil), data) {
		return nil, errors.New("the file is malformed UTF-16, so an edit would lose some of it; save it as UTF-8")
	}
	if i := strings.IndexAny(d.text, "\r\n"); i >= 0 && d.text[i] == '\r' {
		d.newline = "\r"
		if strings.HasPrefix(d.text[i:], "\r\n") {
			d.newline = "\r\n"
		}
	}
	for i, r := range d.text {
		// The YAML library counts the last three as line ends too.
		endsLine := strings.ContainsRune("\n\r\u0085\u2028\u2029", r)
		end := i + utf8.RuneLen(r)
		if endsLine && end < len(d.text) && d.text[i:end+1] != "\r\n" {
			d.lines = append(d.lines, end)
		}
	}
	d.lines = append(d.lines, len(d.text))
	decoder := yaml.NewDecoder(bytes.NewReader(text.Decode(data)))
	for {
		root := &yaml.Node{}
		err := decoder.Decode(root)
		if errors.Is(err, io.EOF) {
			return d, nil
		}
		if err != nil {
			return nil, err
		}
		d.index(root, len(d.lines))
	}
}

func (d *document) index(n *yaml.Node, nextLine int) {
	if n.Kind == yaml.MappingNode {
		d.mappings[[2]int{n.Line, n.Column}] = mapping{n, nextLine}
	}
	for _, child := range slices.Backward(n.Content) {
		d.index(child, nextLine)
		nextLine = child.Line
	}
}

// line returns a line, counted from 1, less its end.
func (d *document) line(number int) string {
	return strings.TrimRight(d.text[d.lines[number-1]:d.lines[number]], "\r\n")
}

func (d *document) lineEnd(number int) int { return d.lines[number-1] + len(d.line(number)) }

// offset returns where a node starts. Its column counts characters.
func (d *document) offset(n *yaml.Node) int {
	at := d.lines[n.Line-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(d.text[at:])
		at += size
	}
	return at
}

// apply returns the file with some splices made, in its own encoding.
func (d *document) apply(splices []splice) []byte {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.from, b.from) })
	var edited []byte
	done := 0
	for _, s := range splices {
		edited = append(edited, d.text[done:max(done, s.from)]...)
		edited = append(edited, strings.ReplaceAll(s.text, "\n", d.newline)...)
		done = max(done, s.to)
	}
	edited = append(edited, d.text[done:]...)
	if text.IsUTF16(d.original) {
		order := unicode.LittleEndian
		if d.original[0] == 0xfe {
			order = unicode.BigEndian
		}
		// The encoder replaces what is malformed, so it has no error to give.
		edited, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(edited)
	} else if bytes.HasPrefix(d.original, []byte(text.BOM)) {
		edited = append([]byte(text.BOM), edited...)
	}
	return edited
}
