package maths

import (
	"strings"

	"github.com/judge/judge/internal/util/lazy"
)

// Text writes the formula on one line for a terminal, such as "1 ≤ a_i ≤ 10^9".
// Scripts stay on the line, since many terminal fonts lack the raised letters.
func (f Formula) Text() string {
	return strings.Join(strings.Fields(f.root.plain()), " ")
}

func (n node) plain() string {
	switch n.tag {
	case "mrow", "mtr", "mtd":
		// On one line, nothing else would show where some cases end.
		if len(n.children) == 3 && n.children[0].text == "{" && n.children[1].tag == "mtable" {
			return "{" + n.children[1].plain() + "}"
		}
		return plainRow(n.children)
	case "mtable":
		var lines []string
		for _, line := range n.children {
			var cells []string
			for _, cell := range line.children {
				cells = append(cells, cell.plain())
			}
			lines = append(lines, strings.TrimRight(strings.Join(cells, " "), " ,"))
		}
		return strings.Join(lines, "; ")
	case "mfrac":
		if n.attributes == withoutBar {
			return n.children[0].enclosed() + " choose " + n.children[1].enclosed()
		}
		return n.children[0].enclosed() + "/" + n.children[1].enclosed()
	case "msqrt":
		return "√" + n.children[0].enclosed()
	case "mroot":
		return n.children[0].enclosed() + "^(1/" + n.children[1].enclosed() + ")"
	case "msub", "munder":
		return n.base() + "_" + n.children[1].script()
	case "msubsup", "munderover":
		return n.base() + "_" + n.children[1].script() + "^" + n.children[2].script()
	case "msup", "mover":
		if n.attributes != "" { // an accent
			return n.children[0].enclosed() + n.children[1].text
		}
		if n.children[1].text == "∘" {
			return n.base() + "°"
		}
		return n.base() + "^" + n.children[1].script()
	}
	return n.text
}

// oneFactor matches a number or a letter, perhaps with scripts, which needs no brackets around it.
var oneFactor = lazy.Regexp(`^([\pN.]+|\pL)([_^]([\pN.]+|\pL))*$|^.$`)

func (n node) enclosed() string { return enclose(n.plain()) }

func (n node) script() string {
	// Spaces would make a script hard to tell from what follows it.
	return enclose(strings.ReplaceAll(n.plain(), " ", ""))
}

// base writes what some scripts are attached to.
func (n node) base() string {
	base := n.children[0]
	if base.tag == "mfrac" {
		return "(" + base.plain() + ")"
	}
	return base.plain()
}

func enclose(s string) string {
	s = strings.TrimSpace(s)
	if oneFactor().MatchString(s) {
		return s
	}
	return "(" + s + ")"
}

func plainRow(nodes []node) string {
	var b strings.Builder
	for i, n := range nodes {
		words := n.plain()
		isLast := i == len(nodes)-1
		isSign := (words == "−" || words == "+" || words == "±") && (i == 0 || nodes[i-1].role != ordinary)
		hasScripts := strings.ContainsAny(words, "_^") && n.tag != "mrow"
		touchesTerm := !isLast && (nodes[i+1].tag != "mo" || nodes[i+1].role == opening) && nodes[i+1].text != "."
		switch {
		case isSign:
		case n.role == infix:
			words = " " + words + " "
		case n.role == separator:
			words += " "
		case n.role == function || n.role == stacked:
			if i > 0 && nodes[i-1].role == ordinary {
				words = " " + words
			}
			if !isLast && (nodes[i+1].role != opening || hasScripts) {
				words += " "
			}
		case n.tag == "mfrac" && n.attributes == "" && (touchesTerm || i > 0 && nodes[i-1].role == ordinary):
			// Beside a factor, a/b would be read with that factor above or below the line.
			words = "(" + words + ")"
		case hasScripts && !isLast && (nodes[i+1].tag != "mo" && nodes[i+1].tag != "mtext"):
			words += " "
		}
		b.WriteString(words)
	}
	return b.String()
}
