package yamlnode

import (
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

// file keeps the first error of a document, so that a reader can go on with
// zero values and check once.
type file struct {
	name string
	err  error
	// pieces has the parts of long lists that are not in the document, by the names that stand in for them.
	pieces map[string]*piece
}

func (f *file) wrap(n *yaml.Node) Node {
	line := n.Line
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	return Node{file: f, yaml: n, line: line}
}

// Node is a place in a document. The node of an absent key reads as a zero
// value, and its errors point at the mapping that lacks it.
type Node struct {
	file *file
	yaml *yaml.Node
	line int
}

// Exists reports whether the document has this node.
func (n Node) Exists() bool { return n.yaml != nil }

// Err returns the first error found anywhere in the document.
func (n Node) Err() error { return n.file.err }

// Position returns the file and line of the node.
func (n Node) Position() string { return fmt.Sprintf("%s:%d", n.file.name, n.line) }

// Start returns the line and the column, both from 1, where the node is written. For an alias that is at its anchor.
func (n Node) Start() (line, column int) { return n.yaml.Line, n.yaml.Column }

// IsBlank reports whether the node is the value of a key that has nothing after it.
func (n Node) IsBlank() bool { return n.Exists() && isBlank(n.yaml) }

// Failf records an error at the node, unless the document has one already.
func (n Node) Failf(format string, args ...any) {
	if n.file.err == nil {
		n.file.err = &Error{n.file.name, n.line, fmt.Sprintf(format, args...)}
	}
}

// Expected records that the node is not what was wanted.
func (n Node) Expected(what string) {
	var found string
	switch {
	case !n.Exists() || isBlank(n.yaml):
		found = "nothing"
	case n.IsList():
		found = "a list"
	case n.IsMapping():
		found = "a mapping"
	case n.IsQuoted():
		found = fmt.Sprintf("the text %q", text.Clip(n.yaml.Value, 60))
	default:
		found = text.Clip(n.yaml.Value, 60)
	}
	n.Failf("expected %s, found %s", what, found)
}

// IsList reports whether the node is a sequence.
func (n Node) IsList() bool { return n.Exists() && n.yaml.Kind == yaml.SequenceNode }

// IsMapping reports whether the node is a mapping.
func (n Node) IsMapping() bool { return n.Exists() && n.yaml.Kind == yaml.MappingNode }

// IsQuoted reports whether the node is written in a way that only text can be.
func (n Node) IsQuoted() bool { return n.Exists() && n.yaml.Style&quoted != 0 }

// IsNull reports whether the node is written as null or ~.
func (n Node) IsNull() bool { return n.Exists() && n.yaml.Tag == "!!null" && !isBlank(n.yaml) }

const quoted = yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle | yaml.LiteralStyle | yaml.FoldedStyle

func isBlank(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Value == "" && n.Style == 0
}

// Tag returns the tag that is written on the node, such as "!tuple", or "".
func (n Node) Tag() string {
	if !n.Exists() || n.yaml.Style&yaml.TaggedStyle == 0 {
		return ""
	}
	return n.yaml.Tag
}

// TaggedScalar returns a scalar as it was typed, if it has a certain tag.
func (n Node) TaggedScalar(tag string) (scalar string, ok bool) {
	if n.Tag() != tag || n.yaml.Kind != yaml.ScalarNode {
		return "", false
	}
	return n.yaml.Value, true
}

// Scalar returns a scalar as it was typed. What says what is expected.
func (n Node) Scalar(what string) string {
	switch tag := n.Tag(); {
	case !n.Exists():
	case n.yaml.Kind != yaml.ScalarNode || isBlank(n.yaml):
		n.Expected(what)
	case tag != "" && !slices.Contains([]string{"!!str", "!!int", "!!float", "!!bool"}, tag):
		n.Failf("%s is read as a YAML tag; put text that starts with ! in quotes", tag)
	default:
		return n.yaml.Value
	}
	return ""
}

// String returns a scalar as it was typed.
func (n Node) String() string { return n.Scalar("text") }

// Bool returns a true or false scalar.
func (n Node) Bool() bool {
	const what = "true or false"
	word := strings.ToLower(n.Scalar(what))
	yes := slices.Contains([]string{"true", "yes", "on"}, word)
	if n.Exists() && (n.IsQuoted() || !yes && !slices.Contains([]string{"false", "no", "off"}, word)) {
		n.Expected(what)
	}
	return yes
}

var decimal = lazy.Regexp(`^\+?(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][-+]?\d{1,2})?$`)

// Amount returns a decimal number that is not negative, exactly, or nil if the node is absent.
func (n Node) Amount() *big.Rat {
	if !n.Exists() {
		return nil
	}
	const what = "a number, 0 or more"
	amount := new(big.Rat)
	if s := n.Scalar(what); decimal().MatchString(s) {
		amount.SetString(s)
	} else {
		n.Expected(what)
	}
	return amount
}

// Choice returns one of the choices, and the first if the node is absent.
func (n Node) Choice(choices ...string) string {
	if !n.Exists() {
		return choices[0]
	}
	s := n.String()
	if !slices.Contains(choices, s) {
		n.Failf("unknown value %q%s", s, text.Suggest(s, choices))
	}
	return s
}

// Len returns the number of items in a sequence.
func (n Node) Len() int {
	if !n.IsList() {
		if n.Exists() {
			n.Expected("a list")
		}
		return 0
	}
	count := 0
	for _, item := range n.yaml.Content {
		if isBlank(item) {
			n.file.wrap(item).Failf(`this list item is empty; remove the bare "-" or give it a value`)
		}
		if p := n.file.pieceFor(item); p != nil {
			count += p.count
		} else {
			count++
		}
	}
	return count
}

// Items yields the items of a sequence. Unlike List, it never holds all of a long one in memory.
func (n Node) Items() iter.Seq2[int, Node] {
	return func(yield func(int, Node) bool) {
		if n.Len() == 0 {
			return
		}
		i := 0
		for item := range n.file.children(n.yaml) {
			if !yield(i, n.file.wrap(item)) {
				return
			}
			i++
		}
	}
}

// List returns the items of a sequence.
func (n Node) List() []Node {
	var items []Node
	for _, item := range n.Items() {
		items = append(items, item)
	}
	return items
}

// Strings returns the items of a sequence of scalars.
func (n Node) Strings() []string {
	var items []string
	for _, item := range n.Items() {
		items = append(items, item.String())
	}
	return items
}
