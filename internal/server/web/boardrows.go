package web

import (
	"fmt"
	"html/template"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// Body returns the rows of the table. A template would take most of the time that goes into a board, and a page
// that waits for one would be the slowest on the site.
func (t boardTable) Body() template.HTML {
	var html strings.Builder
	for _, line := range t.Lines {
		t.writeLine(&html, line)
	}
	return template.HTML(html.String())
}

// rowStart begins a user's row, and leaves room for one more attribute.
func rowStart(user int64) string { return fmt.Sprintf(`<tr data-user="%d"`, user) }

// writeLine writes a row such as:
//
//	<tr data-user="7"><td>1<th scope="row"><span>student-7</span><td><b>1</b><td>12<td class="solved">12<small>…
func (t boardTable) writeLine(html *strings.Builder, line boardLine) {
	name := template.HTMLEscapeString(text.Line(line.Name))
	fmt.Fprintf(html, "\n"+`%s><td>%d<th scope="row"><span>%s</span>`, rowStart(line.User.ID), line.Rank, name)
	if t.IsICPC {
		fmt.Fprintf(html, "<td><b>%d</b><td>%d", line.Solved, line.Penalty)
	} else {
		fmt.Fprintf(html, "<td><b>%s</b>", text.Points(line.Score))
	}
	if t.Event.IsMatch() {
		html.WriteString("<td>")
		if made := line.Challenges; made.Succeeded+made.Failed > 0 {
			fmt.Fprintf(html, "%+g<small>%d ✓ %d ✗</small>", made.Points(), made.Succeeded, made.Failed)
		}
	}
	for _, box := range line.Boxes {
		box.write(html)
	}
}

func (box boardBox) write(html *strings.Builder) {
	if box.Class == "" {
		html.WriteString("<td>")
		return
	}
	escape := template.HTMLEscapeString
	words := escape(box.Large) + "<small>" + escape(box.Small) + "</small>"
	if box.Link != "" {
		words = `<a href="` + escape(box.Link) + `">` + words + "</a>"
	}
	fmt.Fprintf(html, `<td class="%s">%s`, escape(box.Class), words)
}
