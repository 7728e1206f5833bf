// Package maths reads the part of TeX's mathematics that problem statements use, and writes it as MathML or as
// plain text. What it does not know is an error, so that the caller can show the source instead of a wrong formula.
package maths

import (
	"errors"
	"html"
	"strings"
)

const (
	longestSource = 20_000
	deepest       = 40
)

// Formula is mathematics that has been read.
type Formula struct{ root node }

// node is an element of MathML. It has either text or children.
type node struct {
	tag, attributes, text string
	children              []node
	// role says how plain text spaces it, and where its scripts go.
	role role
}

type role int

const (
	ordinary role = iota
	// infix is a relation or a binary operator.
	infix
	opening
	separator
	// function is a name such as log.
	function
	// stacked takes its scripts above and below, as a sum does.
	stacked
)

// Parse reads what stands between the dollar signs.
func Parse(source string) (Formula, error) {
	if len(source) > longestSource {
		return Formula{}, errors.New("the formula is too long")
	}
	p := &parser{rest: source}
	// TeX allows several lines only in an environment, but authors write them without one too.
	root := p.table("", "lines")
	if len(root.children) == 1 && len(root.children[0].children) == 1 {
		root = root.children[0].children[0].children[0]
	}
	return Formula{root}, p.err
}

// MathML writes the formula for a web page. One on display has a line of its own.
func (f Formula) MathML(display bool) string {
	root := node{tag: "math", children: []node{f.root}}
	if display {
		root.attributes = ` display="block"`
	}
	var b strings.Builder
	root.write(&b)
	return b.String()
}

func (n node) write(b *strings.Builder) {
	b.WriteString("<" + n.tag + n.attributes + ">")
	b.WriteString(html.EscapeString(n.text))
	for _, child := range n.children {
		child.write(b)
	}
	b.WriteString("</" + n.tag + ">")
}

func element(tag string, children ...node) node { return node{tag: tag, children: children} }

// row joins some nodes. One alone stays as it is.
func row(children ...node) node {
	if len(children) == 1 {
		return children[0]
	}
	return element("mrow", children...)
}
