package maths

import (
	"slices"
	"strings"
)

// environment is a table, with the brackets around it.
type environment struct{ class, open, closing string }

var (
	environments = map[string]environment{
		"aligned": {class: "aligned"}, "align": {class: "aligned"}, "split": {class: "aligned"},
		"gathered": {class: "lines"}, "array": {class: "lines"}, "matrix": {class: "lines"},
		"pmatrix": {"lines", "(", ")"}, "bmatrix": {"lines", "[", "]"}, "vmatrix": {"lines", "|", "|"},
		"cases": {class: "cases", open: "{"},
	}
	accents = map[string]string{
		`\bar`: "‾", `\overline`: "‾", `\hat`: "^", `\widehat`: "^", `\tilde`: "~", `\vec`: "→",
		`\overrightarrow`: "→", `\dot`: "˙",
	}
	// fonts has the class by which a page styles each.
	fonts = map[string]string{
		"text": "upright", "textrm": "upright", "mbox": "upright", "textnormal": "upright", "textsc": "upright",
		"mathrm": "upright", "mathsf": "upright", "textsf": "upright",
		"textit": "italic", "mathit": "italic", "emph": "italic", "mathcal": "italic",
		"textbf": "bold", "mathbf": "bold", "boldsymbol": "bold", "texttt": "code", "mathtt": "code",
	}
	blackboard  = map[string]string{"N": "ℕ", "Z": "ℤ", "Q": "ℚ", "R": "ℝ", "C": "ℂ", "P": "ℙ", "E": "𝔼"}
	textEscapes = strings.NewReplacer(
		`\_`, "_", `\#`, "#", `\%`, "%", `\&`, "&", `\$`, "$", `\{`, "{", `\}`, "}", "{", "", "}", "",
		// A browser drops ordinary spaces at the ends of the text.
		`\ `, wideSpace, `\,`, thinSpace, "~", wideSpace, " ", wideSpace, "\n", wideSpace,
	)
)

// command reads the arguments of a command that is no mere symbol.
func (p *parser) command(name string) node {
	accent, isAccent := accents[name]
	if isAccent {
		mark := node{tag: "mo", text: accent}
		return node{tag: "mover", attributes: ` accent="true"`, children: []node{p.argument(), mark}}
	}
	class, isFont := fonts[strings.TrimPrefix(name, `\`)]
	if isFont {
		return p.inFont(name, class)
	}
	switch name {
	case `\frac`, `\dfrac`, `\tfrac`:
		return element("mfrac", p.argument(), p.argument())
	case `\binom`, `\dbinom`:
		return binomial(p.argument(), p.argument())
	case `\sqrt`:
		return p.root()
	case `\left`:
		return p.bracketed()
	case `\begin`:
		return p.environment()
	case `\operatorname`:
		return functionNamed(p.words())
	case `\pmod`:
		gap := node{tag: "mtext", text: wideSpace}
		return row(gap, bracket("(", opening), functionNamed("mod"), p.argument(), bracket(")", ordinary))
	case `\mathbb`:
		letter := p.verbatim()
		if blackboard[letter] != "" {
			return node{tag: "mi", text: blackboard[letter]}
		}
	case `\not`:
		negated := p.item()
		if negated.role == infix {
			negated.text += "\u0338" // a stroke through it
			return negated
		}
	}
	p.failf("%s is not known", name)
	return element("mrow")
}

// inFont reads text, or mathematics in another font.
func (p *parser) inFont(command, class string) node {
	attributes := ` class="` + class + `"`
	start := p.rest
	inside := p.verbatim()
	isMaths := strings.HasPrefix(command, `\math`) || command == `\boldsymbol`
	if isMaths && strings.ContainsAny(textEscapes.Replace(inside), `\^`) || isMaths && strings.Contains(inside, "_") {
		p.rest = start
		return node{tag: "mrow", attributes: attributes, children: []node{p.argument()}}
	}
	p.rest = start
	return node{tag: "mtext", attributes: attributes, text: p.words()}
}

// words reads an argument that is plain text.
func (p *parser) words() string {
	inside := p.verbatim()
	words := textEscapes.Replace(inside)
	if strings.Contains(words, `\`) || strings.Count(inside, "$") > strings.Count(inside, `\$`) {
		p.failf("the text %q has commands or mathematics in it", inside)
	}
	return words
}

func binomial(above, below node) node {
	stack := node{tag: "mfrac", attributes: withoutBar, children: []node{above, below}}
	return row(node{tag: "mo", text: "(", role: opening}, stack, node{tag: "mo", text: ")"})
}

func (p *parser) root() node {
	if !p.take("[") {
		return element("msqrt", p.argument())
	}
	degree := row(p.sequence("]")...)
	p.need("]")
	return element("mroot", p.argument(), degree)
}

// bracketed reads from \left to \right, whose brackets grow with what they hold.
func (p *parser) bracketed() node {
	open := p.delimiter()
	inside := p.sequence(`\right`)
	p.need(`\right`)
	return fenced(open, inside, p.delimiter())
}

func (p *parser) delimiter() string {
	token := p.next()
	if token == "." {
		return ""
	}
	symbol, known := symbolOf(token)
	if !known || symbol.tag != "mo" {
		p.failf("%s is no bracket", token)
	}
	return symbol.text
}

func fenced(open string, inside []node, closing string) node {
	left := node{tag: "mo", text: open, role: opening}
	right := node{tag: "mo", text: closing}
	return element("mrow", slices.Concat([]node{left}, inside, []node{right})...)
}

func (p *parser) environment() node {
	name := p.verbatim()
	kind, known := environments[strings.TrimSuffix(name, "*")]
	if !known {
		p.failf("the environment %s is not known", name)
	}
	if name == "array" {
		p.verbatim() // how its columns line up
	}
	table := p.table(`\end`, kind.class)
	p.need(`\end`)
	if p.verbatim() != name {
		p.failf("the environment %s does not end", name)
	}
	return fenced(kind.open, []node{table}, kind.closing)
}
