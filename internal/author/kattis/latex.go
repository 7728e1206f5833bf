package kattis

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/judge/judge/internal/util/lazy"
)

// document is a LaTeX statement as Markdown. Mathematics stays as it is, between dollars.
type document struct {
	title, body string
	// unknown has the commands and environments that were not understood.
	unknown []string
	// verbatim has the blocks that are kept out of the way until the end.
	verbatim []string
	depth    int
}

const (
	maxNesting = 50
	// These stand for structure in converted text, until the enclosing environment lays it out.
	itemMark, cellMark, rowMark, indentMark, verbatimMark = "\x01", "\x02", "\x03", "\x04", "\x05"
)

var (
	plainName   = lazy.Regexp(`(?m)^%+\s*plainproblemname:\s*(.*\S)`)
	commandName = lazy.Regexp(`^(?s:[a-zA-Z]+|.)`)
	// lengthOption is the space that may follow the end of a line, as in \\[2mm].
	lengthOption = lazy.Regexp(`^\[ *-?[\d.]* *(pt|mm|cm|in|em|ex|\\[a-z]+) *\]`)
	// beforeArgument matches the spaces and comments that TeX skips on its way to an argument.
	beforeArgument = lazy.Regexp(`^(\s|%.*)*`)
	// htmlStart is what Markdown would take for a tag, and not show.
	htmlStart   = lazy.Regexp(`^<[a-zA-Z/!?]`)
	wordStart   = lazy.Regexp(`^[\pL\pN]`)
	constantTeX = lazy.Regexp(`\\constant\{([\w.]+)\}`)
	blankLines  = lazy.Regexp(`\n{3,}`)
	lineEdges   = lazy.Regexp(`[ \t]*\n[ \t]*`)
	noMarks     = strings.NewReplacer(itemMark, "", cellMark, "", rowMark, "", indentMark, "", verbatimMark, "")
	looseMarks  = strings.NewReplacer(itemMark, "- ", cellMark, "&", rowMark, "\n\n", indentMark, " ")

	ligatures = [][2]string{
		{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"`", "‘"}, {"~", " "}, {"&", cellMark}, {"*", `\*`},
	}
	styles = map[string]string{
		"textbf": "**", "bf": "**", "bfseries": "**",
		"emph": "*", "textit": "*", "it": "*", "em": "*", "itshape": "*", "underline": "*",
		"texttt": "`", "tt": "`", "t": "`", "ttfamily": "`",
		"sout": "~~", "textsc": "", "textrm": "", "textsf": "", "text": "", "mbox": "",
	}
	declarations = []string{"bf", "bfseries", "it", "em", "itshape", "tt", "ttfamily"}
	symbols      = map[string]string{
		"ldots": "…", "dots": "…", "textellipsis": "…", "LaTeX": "LaTeX", "TeX": "TeX",
		"textbackslash": `\\`, "textless": `\<`, "textgreater": ">", "textasciitilde": "~",
		"par": "\n\n", `\`: rowMark, "newline": rowMark, "\n": "\n",
		",": " ", ";": " ", " ": " ", "quad": " ", "qquad": " ", "-": "", "/": "", "!": "", "@": "",
	}
	letters = map[string]string{
		"ss": "ß", "o": "ø", "O": "Ø", "aa": "å", "AA": "Å", "ae": "æ", "AE": "Æ", "l": "ł", "L": "Ł", "i": "ı",
	}
	// starred has the commands that take a star. After any other, a star is text.
	starred = []string{"section", "subsection", "subsubsection", "paragraph", "caption", "includegraphics",
		"vspace", "hspace", "verb"}
	accents = map[string]string{
		"'": "\u0301", "`": "\u0300", `"`: "\u0308", "^": "\u0302", "~": "\u0303", "c": "\u0327", "v": "\u030c",
	}
	headings = map[string]string{"section": "## ", "subsection": "### ", "subsubsection": "#### ", "paragraph": "#### "}
	// layout has the commands that Markdown has no use for, with how many arguments they take.
	layout = map[string]int{
		"noindent": 0, "centering": 0, "hline": 0, "toprule": 0, "midrule": 0, "bottomrule": 0,
		"medskip": 0, "smallskip": 0, "bigskip": 0, "newpage": 0, "clearpage": 0, "pagebreak": 0, "hfill": 0,
		"nextsample": 0, "remainingsamples": 0, "tiny": 0, "scriptsize": 0,
		"footnotesize": 0, "small": 0, "normalsize": 0, "large": 0, "Large": 0, "LARGE": 0, "huge": 0, "Huge": 0,
		"vspace": 1, "hspace": 1, "label": 1, "cline": 1, "setlength": 2, "multirow": 2,
	}
	// placed are the environments whose option says where they go. That of any other may be text.
	placed = []string{"figure", "table", "minipage", "wrapfigure"}
	// wrappers are the environments that only place their contents, with how many arguments they take.
	wrappers = map[string]int{
		"center": 0, "figure": 0, "table": 0, "flushleft": 0, "flushright": 0, "document": 0,
		"minipage": 1, "wrapfigure": 2,
	}
)

func convertLaTeX(source string, constants map[string]string) *document {
	d := &document{}
	source = constantTeX().ReplaceAllStringFunc(noMarks.Replace(source), func(use string) string {
		return cmp.Or(constants[constantTeX().FindStringSubmatch(use)[1]], use)
	})
	d.body = blankLines().ReplaceAllString(looseMarks.Replace(tidy(d.convert(source))), "\n\n")
	for _, block := range d.verbatim {
		d.body = strings.Replace(d.body, verbatimMark, block, 1)
	}
	if m := plainName().FindStringSubmatch(source); m != nil {
		d.title = m[1]
	}
	return d
}

// texComment matches a comment, after the character that shows that its sign is not escaped.
var texComment = lazy.Regexp(`(^|[^\\])%.*`)

// formula writes mathematics on one line, with no space beside its dollar signs. Markdown would take those for money.
func formula(fence, source string) string {
	source = texComment().ReplaceAllString(source, "$1")
	source = strings.Join(strings.Fields(source), " ")
	if strings.HasSuffix(source, `\`) {
		source += " " // the command for a space, or the end of a line
	}
	return fence + source + fence
}

func tidy(s string) string {
	return strings.TrimSpace(blankLines().ReplaceAllString(lineEdges().ReplaceAllString(s, "\n"), "\n\n"))
}

// tex is the source that has not been read yet.
type tex struct{ rest string }

func (t *tex) take(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *tex) until(end string) (before string) {
	before, t.rest, _ = strings.Cut(t.rest, end)
	return before
}

// balanced reads up to the end that matches an opening which has just been read.
func (t *tex) balanced(opening, end string) (inside string) {
	for i, depth := 0, 0; i < len(t.rest); i++ {
		switch at := t.rest[i:]; {
		case strings.HasPrefix(at, end) && depth == 0:
			inside, t.rest = t.rest[:i], at[len(end):]
			return inside
		case strings.HasPrefix(at, end):
			depth--
		case strings.HasPrefix(at, opening):
			depth++
		case at[0] == '\\':
			i++
		}
	}
	inside, t.rest = t.rest, ""
	return inside
}

func (t *tex) option() string {
	if t.take("[") {
		return t.balanced("[", "]")
	}
	return ""
}

// argument reads what is in braces. Without them an argument is one character or command, as in \texttt A.
func (t *tex) argument() string {
	t.take(beforeArgument().FindString(t.rest))
	switch {
	case t.take("{"):
		return t.balanced("{", "}")
	case t.take("$"):
		return "$" + t.balanced("$", "$") + "$"
	case t.take(`\`):
		name := commandName().FindString(t.rest)
		t.take(name)
		return `\` + name
	}
	return t.next()
}

func (t *tex) skip(arguments int) {
	for range arguments {
		t.option()
		t.argument()
	}
}

func (d *document) convert(source string) string {
	if d.depth == maxNesting {
		return source
	}
	d.depth++
	defer func() { d.depth-- }()
	var out strings.Builder
	for t := (&tex{source}); t.rest != ""; {
		switch {
		case t.take("%"):
			t.until("\n")
			if strings.HasPrefix(t.rest, "\n") {
				out.WriteString("\n")
			}
		case t.take("$$"):
			out.WriteString(formula("$$", t.until("$$")))
		case t.take(`\[`):
			out.WriteString(formula("$$", t.until(`\]`)))
		case t.take("$"):
			out.WriteString(formula("$", t.balanced("$", "$")))
		case t.take(`\(`):
			out.WriteString(formula("$", t.until(`\)`)))
		case t.take("{"):
			out.WriteString(d.convert(t.balanced("{", "}")))
		case t.take(`\`):
			name := commandName().FindString(t.rest)
			t.take(name)
			out.WriteString(d.command(name, t))
		default:
			out.WriteString(t.character())
		}
	}
	return out.String()
}

func (t *tex) character() string {
	for _, ligature := range ligatures {
		if t.take(ligature[0]) {
			return ligature[1]
		}
	}
	if htmlStart().MatchString(t.rest) {
		return `\` + t.next()
	}
	return t.next()
}

// next reads one character as it stands.
func (t *tex) next() string {
	_, size := utf8.DecodeRuneInString(t.rest)
	c := t.rest[:size]
	t.take(c)
	return c
}

func (d *document) notUnderstood(what string) {
	if !slices.Contains(d.unknown, what) {
		d.unknown = append(d.unknown, what)
	}
}
