package answers

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamledit"
)

// document is a YAML file as it was typed, with the places of its mappings.
type document struct {
	*yamledit.Source
	mappings map[[2]int]mapping
}

type mapping struct {
	*yaml.Node
	// nextLine is the line of whatever follows it, or one past the last.
	nextLine int
}

func readDocument(data []byte) (*document, error) {
	source, err := yamledit.NewSource(data)
	if err != nil {
		return nil, err
	}
	d := &document{Source: source, mappings: map[[2]int]mapping{}}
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
		d.index(root, len(d.Lines))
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
	return strings.TrimRight(d.Text[d.Lines[number-1]:d.Lines[number]], "\r\n")
}

func (d *document) lineEnd(number int) int { return d.Lines[number-1] + len(d.line(number)) }
