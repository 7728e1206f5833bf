// Package highlight colours source for a web page, and marks where two texts differ.
// Its HTML has classes, which the style sheet of the pages gives their look.
package highlight

import (
	"html"
	"html/template"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// colour is what a piece of source is.
type colour uint8

const (
	plain colour = iota
	keyword
	quoted
	number
	comment
	builtIn
)

var classes = [...]string{
	keyword: "keyword", quoted: "string", number: "number", comment: "comment", builtIn: "builtin",
}

type style struct {
	colour colour
	marked bool
}

// Text is text with a style for each byte. Its lines share their styles with it.
type Text struct {
	text   string
	styles []style
}

// Plain returns text without colour.
func Plain(s string) Text { return Text{s, make([]style, len(s))} }

func (t Text) String() string { return t.text }

func (t Text) slice(start, end int) Text { return Text{t.text[start:end], t.styles[start:end]} }

func (t Text) mark() {
	for i := range t.styles {
		t.styles[i].marked = true
	}
}

// Lines returns each line with its end.
func (t Text) Lines() []Text {
	var lines []Text
	start := 0
	for line := range strings.Lines(t.text) {
		lines = append(lines, t.slice(start, start+len(line)))
		start += len(line)
	}
	return lines
}

// HTML returns the contents of a pre element. Characters that a browser would obey or hide are spelt out.
func (t Text) HTML() template.HTML {
	var page strings.Builder
	t.write(&page)
	return template.HTML(page.String())
}

// NumberedHTML is HTML with an element for each line, which the style sheet numbers.
func (t Text) NumberedHTML() template.HTML {
	var page strings.Builder
	for _, line := range t.Lines() {
		page.WriteString(`<span class="line">`)
		line.write(&page)
		page.WriteString("</span>")
	}
	return template.HTML(page.String())
}

func (t Text) write(page *strings.Builder) {
	start := 0
	for i, current := range t.styles {
		isLast := i+1 == len(t.styles)
		if isLast || t.styles[i+1] != current {
			writeRun(page, t.text[start:i+1], current)
			start = i + 1
		}
	}
}

// writeRun is the one place where a user's text enters the HTML.
func writeRun(page *strings.Builder, run string, s style) {
	element := html.EscapeString(text.Printable(run))
	if s.colour != plain {
		element = `<span class="` + classes[s.colour] + `">` + element + "</span>"
	}
	if s.marked {
		element = "<mark>" + element + "</mark>"
	}
	page.WriteString(element)
}
