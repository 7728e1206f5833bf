package kattis

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// literal undoes typography in code, which students must be able to copy.
var literal = strings.NewReplacer(
	"—", "---", "–", "--", "“", "``", "”", "''", "‘", "`", cellMark, "&",
	`\\`, `\`, `\*`, "*", `\$`, "$", `\<`, "<", `\_`, "_", `\#`, "#",
)

func (d *document) command(name string, t *tex) string {
	if slices.Contains(starred, name) {
		t.take("*")
	}
	inner := func() string { return strings.TrimSpace(d.convert(t.argument())) }
	if mark, known := styles[name]; known {
		return d.styled(name, mark, t)
	}
	if symbol, known := symbols[name]; known {
		if name == `\` {
			t.take(lengthOption().FindString(t.rest))
		}
		return symbol
	}
	if letter, known := letters[name]; known {
		t.take(" ") // it only ends the command's name
		return letter
	}
	if arguments, known := layout[name]; known {
		t.skip(arguments)
		return ""
	}
	if accent, known := accents[name]; known && t.rest != "" {
		letter := t.argument()
		if letter == "" {
			return name
		}
		if letter == `\i` { // the accent takes the place of the dot
			letter = "i"
		}
		return norm.NFC.String(d.convert(letter) + accent)
	}
	if heading, known := headings[name]; known {
		t.option()
		return "\n\n" + heading + inner() + "\n\n"
	}
	switch name {
	case "problemname":
		d.title = noMarks.Replace(inner())
		return ""
	case "begin":
		return d.environment(t.argument(), t)
	case "item":
		if label := t.option(); label != "" {
			t.take(" ")
			return itemMark + d.convert(label) + " "
		}
		return itemMark
	case "verb", "lstinline":
		if t.rest == "" || t.take("{") {
			return codeSpan(t.until("}"))
		}
		return codeSpan(t.until(t.next()))
	case "url":
		return "<" + t.argument() + ">"
	case "href":
		address := t.argument()
		return "[" + inner() + "](" + address + ")"
	case "footnote":
		t.option()
		return " (" + inner() + ")"
	case "caption":
		t.option()
		return "\n\n" + inner() + "\n\n"
	case "epigraph":
		return "\n\n> " + inner() + " — " + inner() + "\n\n"
	case "includegraphics":
		t.option()
		return "\n\n" + figure(t.argument()) + "\n\n"
	case "illustration":
		t.skip(1)
		return "\n\n" + figure(t.argument()) + "\n\n" + inner() + "\n\n"
	case "multicolumn":
		span, _ := strconv.Atoi(t.argument())
		t.skip(1)
		return inner() + strings.Repeat(cellMark, min(max(span-1, 0), maxNesting))
	case "$", "#":
		return `\` + name
	case "_":
		if wordStart().MatchString(t.rest) {
			return name // before a letter it cannot close an emphasis
		}
		return `\_`
	case "%", "&", "{", "}", "":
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
	var source string
	if slices.Contains(declarations, name) {
		source = strings.TrimLeft(t.rest, " \n")
		t.rest = ""
	} else {
		source = t.argument()
	}
	converted := d.convert(source)
	s := strings.TrimSpace(converted)
	if s == "" {
		return converted
	}
	// Markdown allows no space just inside its marks, so the spaces go outside them.
	before, after, _ := strings.Cut(converted, s)
	if mark == "`" {
		return before + codeSpan(literal.Replace(s)) + after
	}
	return before + mark + s + mark + after
}

// codeSpan puts text between more backticks than it has in a row.
func codeSpan(s string) string {
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		s = " " + s + " "
	}
	return fence + s + fence
}

func (d *document) environment(name string, t *tex) string {
	body := &tex{t.balanced(`\begin{`+name+"}", `\end{`+name+"}")}
	block := func(s string) string { return "\n\n" + s + "\n\n" }
	name = strings.TrimSuffix(name, "*")
	switch name {
	case "comment":
		return ""
	case "verbatim", "lstlisting", "Verbatim":
		if name != "verbatim" {
			body.option()
		}
		d.verbatim = append(d.verbatim, "```\n"+strings.TrimRight(strings.TrimLeft(body.rest, "\n"), " \n")+"\n```")
		return block(verbatimMark)
	case "equation", "displaymath":
		return block(formula("$$", body.rest))
	case "align", "eqnarray", "gather":
		return block(formula("$$", `\begin{aligned}`+body.rest+`\end{aligned}`))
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
	if slices.Contains(placed, name) {
		body.option()
	}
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
	var rows [][]string
	columns := 0
	for row := range strings.SplitSeq(converted, rowMark) {
		if strings.TrimSpace(row) == "" {
			continue
		}
		cells := strings.Split(strings.ReplaceAll(row, "|", `\|`), cellMark)
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		rows = append(rows, cells)
		columns = max(columns, len(cells))
	}
	var lines []string
	for i, cells := range rows {
		// Markdown drops the cells that lie beyond those of the first row.
		cells = append(cells, make([]string, columns-len(cells))...)
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
		if i == 0 {
			lines = append(lines, strings.Repeat("|---", columns)+"|")
		}
	}
	return strings.Join(lines, "\n")
}
