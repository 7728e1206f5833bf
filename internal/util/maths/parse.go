package maths

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/judge/judge/internal/util/lazy"
)

// parser keeps its first error, and then has nothing left to read.
type parser struct {
	rest  string
	depth int
	err   error
}

var (
	commandToken = lazy.Regexp(`^\\(?s:[a-zA-Z]+|.)`)
	// A number may have its thousands apart, as in 100\,000 and 100{,}000.
	numberToken = lazy.Regexp(`^[0-9]+(?:(?:\\[,; ] *|~|\{,\})[0-9]{3}\b)*(?:\.[0-9]+)?`)
	digitGap    = lazy.Regexp(`\\[,; ] *|~`)
)

func (p *parser) failf(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
	p.rest = ""
}

// peek returns the next command or character, or "" at the end.
func (p *parser) peek() string {
	p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	command := commandToken().FindString(p.rest)
	if command != "" {
		return command
	}
	_, size := utf8.DecodeRuneInString(p.rest)
	return p.rest[:size]
}

func (p *parser) next() string {
	token := p.peek()
	p.rest = p.rest[len(token):]
	return token
}

// take skips a token, if it is the next one.
func (p *parser) take(token string) bool {
	if p.peek() != token {
		return false
	}
	p.next()
	return true
}

func (p *parser) need(token string) {
	if !p.take(token) {
		p.failf("a %s is missing", token)
	}
}

// sequence reads up to the end of the source, or up to one of some tokens, which it leaves.
func (p *parser) sequence(ends ...string) []node {
	var nodes []node
	for p.peek() != "" && !slices.Contains(ends, p.peek()) {
		switch {
		case p.take(`\choose`):
			return []node{binomial(row(nodes...), row(p.sequence(ends...)...))}
		case p.take(`\over`):
			return []node{element("mfrac", row(nodes...), row(p.sequence(ends...)...))}
		case slices.Contains(ignored, p.peek()):
			p.next()
		default:
			nodes = append(nodes, p.scripted())
		}
	}
	return nodes
}

// scripted reads one item with its primes, its subscript and its superscript.
func (p *parser) scripted() node {
	base := element("mrow")
	if p.peek() != "^" && p.peek() != "_" {
		base = p.item()
	}
	var below, above []node
	for {
		switch {
		case p.take(`\limits`), p.take(`\nolimits`):
		case p.take("'"):
			base = row(base, node{tag: "mo", text: "′", attributes: tight})
		case below == nil && p.take("_"):
			below = []node{p.argument()}
		case above == nil && p.take("^"):
			above = []node{p.argument()}
		default:
			return withScripts(base, below, above)
		}
	}
}

func withScripts(base node, below, above []node) node {
	if below == nil && above == nil {
		return base
	}
	tag, stackedTag := "msubsup", "munderover"
	if above == nil {
		tag, stackedTag = "msub", "munder"
	} else if below == nil {
		tag, stackedTag = "msup", "mover"
	}
	if base.role == stacked {
		tag = stackedTag
	}
	return node{tag: tag, children: slices.Concat([]node{base}, below, above), role: base.role}
}

// argument reads what a command or a script applies to. Without braces that is one token, so x^12 is x¹2.
func (p *parser) argument() node {
	token := p.peek()
	if token != "" && isDigit(token[0]) {
		return node{tag: "mn", text: p.next()}
	}
	return p.item()
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// item reads a number, a character, a group in braces, or a command with its arguments.
func (p *parser) item() node {
	if p.depth == deepest {
		p.failf("the formula is nested too deeply")
	}
	p.depth++
	defer func() { p.depth-- }()
	token := p.peek()
	if token != "" && isDigit(token[0]) {
		return p.number()
	}
	p.next()
	switch {
	case token == "":
		p.failf("the formula ends too soon")
		return element("mrow")
	case token == "{":
		return p.group()
	case strings.Contains("}&^_#$", token):
		p.failf("unexpected %s", token)
		return element("mrow")
	}
	symbol, known := symbolOf(token)
	if known {
		return symbol
	}
	return p.command(token)
}

func (p *parser) number() node {
	digits := numberToken().FindString(p.rest)
	p.rest = p.rest[len(digits):]
	digits = strings.ReplaceAll(digits, "{,}", ",")
	return node{tag: "mn", text: digitGap().ReplaceAllString(digits, thinSpace)}
}

// group reads up to the brace that closes one which has just been read.
func (p *parser) group() node {
	inside := p.sequence("}")
	p.need("}")
	return row(inside...)
}

// verbatim reads an argument as it was typed.
func (p *parser) verbatim() string {
	if !p.take("{") {
		return p.next()
	}
	depth := 0
	for i := 0; i < len(p.rest); i++ {
		switch p.rest[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth < 0 {
			inside := p.rest[:i]
			p.rest = p.rest[i+1:]
			return inside
		}
	}
	p.failf("a } is missing")
	return ""
}

// table reads rows of cells, up to a token that it leaves. The class says how a page lines up the columns.
func (p *parser) table(end, class string) node {
	table := node{tag: "mtable", attributes: ` class="` + class + `"`}
	for {
		line := element("mtr")
		for more := true; more; more = p.take("&") {
			line.children = append(line.children, element("mtd", element("mrow", p.sequence("&", `\\`, end)...)))
		}
		table.children = append(table.children, line)
		if !p.take(`\\`) || p.peek() == end {
			return table
		}
	}
}
