package yamlnode

// The library takes about 170 bytes for each value, and builds a whole document at once. A list such as [1,2,3] has a
// value in every two bytes, so a long one would take gigabytes. Long lists are therefore cut into pieces. In the
// document, one word stands in for each piece, and the library reads a piece only while its items are being used.

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"iter"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
	"gopkg.in/yaml.v3"
)

// smallFile is the size up to which nothing is cut out.
const smallFile = 64 << 10

var pieceSizes = spanSizes{least: 64, most: 64 << 10, item: 1 << 10}

// piece is a span that the library has read as whole items.
type piece struct {
	span
	text []byte
	// name is the word that stands in for it.
	name string
	// count is the number of its items, and extent what they add to the document.
	count  int
	extent extent
	// lineBreaks and lastWidth give its shape, which the stand-in keeps, so that all else keeps its line and column.
	lineBreaks, lastWidth int
}

// cutPieces returns the pieces that can be cut out of a file without changing what it means.
func cutPieces(data []byte, sizes spanSizes) []*piece {
	// No file can hold the same names by design.
	prefix := rand.Text()[:12]
	var pieces []*piece
	end := 0
	for _, s := range findSpans(data, sizes) {
		if s.start < end {
			continue
		}
		p := &piece{span: s, text: data[s.start:s.end], name: prefix + strconv.Itoa(len(pieces))}
		if p.check() {
			pieces = append(pieces, p)
			end = s.end
		}
	}
	return keepListItems(data, pieces)
}

func (p *piece) isBracketed() bool { return p.closers != "" }

// parse reads the piece as a list of its own, with its name as a last item. That shows where the piece ends.
func (p *piece) parse() (list *yaml.Node, err error) {
	source := strings.Repeat(" ", p.column) + string(p.text) + "- " + p.name
	if p.isBracketed() {
		source = "[" + string(p.text) + p.name + "]"
	}
	var document yaml.Node
	if err := yaml.NewDecoder(strings.NewReader(source)).Decode(&document); err != nil {
		return nil, err
	}
	return document.Content[0], nil
}

// Whether a tab may start a line depends on the text around a piece.
var leadingTab = lazy.Regexp(`[\r\n] *\t`)

// check reports whether the piece is whole items that mean the same wherever they stand, and measures it.
func (p *piece) check() bool {
	if bytes.IndexByte(p.text, '\t') >= 0 && leadingTab().Match(p.text) {
		return false
	}
	list, err := p.parse()
	if err != nil || list.Kind != yaml.SequenceNode || len(list.Content) == 0 {
		return false
	}
	last := list.Content[len(list.Content)-1]
	list.Content = list.Content[:len(list.Content)-1]
	if !isWord(last) || last.Value != p.name || slices.ContainsFunc(list.Content, isBlank) {
		return false
	}
	root := Node{file: &file{}}
	var measured expansion
	whole := measured.measure(root, list, 0)
	p.extent = extent{size: whole.size - nodeSize, depth: whole.depth - 1}
	p.count = len(list.Content)
	p.lineBreaks = last.Line - 1
	p.lastWidth = last.Column - 1
	hasRoom := true
	if !p.isBracketed() {
		p.lastWidth = p.column
	} else if p.lineBreaks == 0 {
		p.lastWidth -= len("[") + len(p.name) + len(",")
		hasRoom = p.lastWidth >= 0
	}
	hasPlainLineEnds := p.lineBreaks == bytes.Count(p.text, []byte("\n"))
	return root.Err() == nil && measured.anchors == nil && hasRoom && hasPlainLineEnds
}

// isWord reports whether a node is a scalar with no quotes, tag or anchor.
func isWord(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Style == 0 && n.Anchor == "" }

// items reads the piece again, and gives its nodes the places that they have in the file.
func (p *piece) items(standIn *yaml.Node) []*yaml.Node {
	list, _ := p.parse() // check has read the same text
	var move func(n *yaml.Node)
	move = func(n *yaml.Node) {
		if n.Line == 1 && p.isBracketed() {
			n.Column += standIn.Column - 1 - len("[")
		}
		n.Line += standIn.Line - 1
		for _, child := range n.Content {
			move(child)
		}
	}
	move(list)
	return list.Content[:p.count]
}

// withStandIns returns the data with a stand-in for each piece.
func withStandIns(data []byte, pieces []*piece) []byte {
	if len(pieces) == 0 {
		return data
	}
	out := make([]byte, 0, len(data))
	end := 0
	for _, p := range pieces {
		out = append(out, data[end:p.start]...)
		if p.isBracketed() {
			out = append(out, p.name+","...)
		} else {
			out = append(out, "- "+p.name...)
		}
		out = append(out, strings.Repeat("\n", p.lineBreaks)...)
		out = append(out, strings.Repeat(" ", p.lastWidth)...)
		end = p.end
	}
	return append(out, data[end:]...)
}

// allButTheEnd leaves out the last pieces, as many as make up one of full size.
func allButTheEnd(pieces []*piece) []*piece {
	for size := 0; size < pieceSizes.most && len(pieces) > 0; {
		size += len(pieces[len(pieces)-1].text)
		pieces = pieces[:len(pieces)-1]
	}
	return pieces
}

// keepListItems drops the pieces that only looked like items, as within a string, and those after a syntax error.
func keepListItems(data []byte, pieces []*piece) []*piece {
	for len(pieces) > 0 {
		found, valid := findStandIns(data, pieces)
		if len(found) == len(pieces) {
			break
		}
		if !valid {
			found = pieces[:sort.Search(len(pieces)-1, func(i int) bool {
				_, valid := findStandIns(data, pieces[:i+1])
				return !valid
			})]
		}
		pieces = found
	}
	return pieces
}

// findStandIns reads the file as far as the last piece, and returns the pieces whose stand-ins are items of a list.
func findStandIns(data []byte, pieces []*piece) (found []*piece, valid bool) {
	last := pieces[len(pieces)-1]
	source := append(withStandIns(data[:last.end], pieces), last.closers...)
	// inBrackets has each word that is an item, with the kind of its list.
	inBrackets := map[string]bool{}
	prefix := strings.TrimRight(last.name, "0123456789")
	var visit func(n *yaml.Node)
	visit = func(n *yaml.Node) {
		for _, child := range n.Content {
			if n.Kind == yaml.SequenceNode && isWord(child) && strings.HasPrefix(child.Value, prefix) {
				inBrackets[child.Value] = n.Style&yaml.FlowStyle != 0
			}
			visit(child)
		}
	}
	decoder := yaml.NewDecoder(bytes.NewReader(source))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, false
		}
		visit(&document)
	}
	for _, p := range pieces {
		bracketed, isItem := inBrackets[p.name]
		if isItem && bracketed == p.isBracketed() {
			found = append(found, p)
		}
	}
	return found, true
}

// pieceFor returns the piece that a node stands in for, or nil.
func (f *file) pieceFor(n *yaml.Node) *piece { return f.pieces[n.Value] }

// children yields a node's children, with the items of a piece in place of its stand-in.
func (f *file) children(n *yaml.Node) iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) {
		for i, child := range n.Content {
			items := n.Content[i : i+1]
			if p := f.pieceFor(child); p != nil {
				items = p.items(child)
			}
			for _, item := range items {
				if !yield(item) {
					return
				}
			}
		}
	}
}
