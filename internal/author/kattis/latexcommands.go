package kattis

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// literal undoes typography in code, which students must be able to copy.
var literal = strings.NewReplacer("—", "---", "–", "--", "“", "``", "”", "''", "‘", "`", `\*`, "*", cellMark, "&")

func (d *document) command(name string, t *tex) string {
	name = strings.TrimSuffix(name, "*")
	inner := func() string { return strings.TrimSpace(d.convert(t.argument())) }
	if mark, known := styles[name]; known {
		return d.styled(name, mark, t)
	}
	if symbol, known := symbols[name]; known {
		if symbol == rowMark {
			t.option()
		}
		return symbol
	}
	if arguments, known := layout[name]; known {
		t.skip(arguments)
		return ""
	}
	if accent, known := accents[name]; known && t.rest != "" {
		letter := ""
		if strings.HasPrefix(t.rest, "{") {
			letter = t.argument()
		} else {
			letter = t.character()
		}
		if letter == "" {
			return name
		}
		return norm.NFC.String(strings.TrimPrefix(letter, `\`) + accent)
	}
	if heading, known := headings[name]; known {
		return "\n\n" + heading + inner() + "\n\n"
	}
	switch name {
	case "problemname":
		d.title = noMarks.Replace(inner())
		return ""
	case "begin":
		return d.environment(t.argument(), t)
	case "item":
		return itemMark + d.convert(t.option())
	case "verb", "lstinline":
		if t.rest == "" || t.take("{") {
			return "`" + t.until("}") + "`"
		}
		delimiter := t.rest[:1]
		t.take(delimiter)
		return "`" + t.until(delimiter) + "`"
	case "url":
		return "<" + t.argument() + ">"
	case "href":
		address := t.argument()
		return "[" + inner() + "](" + address + ")"
	case "footnote":
		return " (" + inner() + ")"
	case "caption":
		return "\n\n" + inner() + "\n\n"
	case "epigraph":
		return "\n\n> " + inner() + " — " + inner() + "\n\n"
	case "includegraphics":
		return "\n\n(Figure: " + t.argument() + ")\n\n"
	case "illustration":
		t.skip(1)
		return "\n\n(Figure: " + t.argument() + ") " + inner() + "\n\n"
	case "multicolumn":
		span, _ := strconv.Atoi(t.argument())
		t.skip(1)
		return inner() + strings.Repeat(cellMark, min(max(span-1, 0), maxNesting))
	case "$":
		return `\$`
	case "%", "&", "#", "_", "{", "}", "":
		return name
	}
	d.notUnderstood(`\` + name)
	kept := `\` + name
	for strings.HasPrefix(t.rest, "{") {
		kept += "{" + inner() + "}"
	}
	return kept
}

func (d *document) styled(name, mark string, t *tex) string {
	source := ""
	if slices.Contains(declarations, name) {
		source, t.rest = t.rest, ""
	} else {
		source = t.argument()
	}
	s := strings.TrimSpace(d.convert(source))
	if mark == "`" {
		s = strings.ReplaceAll(literal.Replace(s), `\$`, "$")
	}
	if s == "" {
		return ""
	}
	return mark + s + mark
}

func (d *document) environment(name string, t *tex) string {
	body := &tex{t.balanced(`\begin{`+name+"}", `\end{`+name+"}")}
	block := func(s string) string { return "\n\n" + s + "\n\n" }
	name = strings.TrimSuffix(name, "*")
	switch name {
	case "comment":
		return ""
	case "verbatim", "lstlisting", "Verbatim":
		body.option()
		d.verbatim = append(d.verbatim, "```\n"+strings.TrimRight(strings.TrimLeft(body.rest, "\n"), " \n")+"\n```")
		return block(verbatimMark)
	case "equation", "displaymath":
		return block("$$" + body.rest + "$$")
	case "align", "eqnarray", "gather":
		return block(`$$\begin{aligned}` + body.rest + `\end{aligned}$$`)
	case "Input", "Output", "Interaction":
		return block("## " + name + block(d.convert(body.rest)))
	case "quote", "quotation":
		return block("> " + strings.ReplaceAll(tidy(d.convert(body.rest)), "\n", "\n> "))
	case "itemize", "enumerate", "description":
		body.option()
		return block(layOutList(d.convert(body.rest), name == "enumerate"))
	case "tabular":
		body.skip(1)
		return block(layOutTable(d.convert(body.rest)))
	}
	arguments, known := wrappers[name]
	if !known {
		d.notUnderstood(`\begin{` + name + "}")
	}
	body.option()
	body.skip(arguments)
	return block(d.convert(body.rest))
}

func layOutList(converted string, numbered bool) string {
	items := strings.Split(converted, itemMark)
	for i := 1; i < len(items); i++ {
		bullet := "- "
		if numbered {
			bullet = strconv.Itoa(i) + ". "
		}
		items[i] = bullet + strings.ReplaceAll(tidy(items[i]), "\n", "\n"+strings.Repeat(indentMark, len(bullet)))
	}
	return strings.Join(items, "\n")
}

func layOutTable(converted string) string {
	var lines []string
	for row := range strings.SplitSeq(converted, rowMark) {
		if strings.TrimSpace(row) == "" {
			continue
		}
		cells := strings.Split(strings.ReplaceAll(row, "|", `\|`), cellMark)
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
		if len(lines) == 1 {
			lines = append(lines, strings.Repeat("|---", len(cells))+"|")
		}
	}
	return strings.Join(lines, "\n")
}
