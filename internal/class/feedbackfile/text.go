package feedbackfile

import (
	"html"
	"io"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
)

// token is a tag, or the text between two. The page is our own, and has every < and > of a user's text escaped.
var token = lazy.Regexp(`<(/?[a-z0-9]*)[^>]*>|[^<]+`)

// plainLines returns the text of a page, line by line.
func plainLines(page []byte) []string {
	_, body, _ := strings.Cut(string(page), "<body")
	// The first two lines are fixed, since Python reads its encoding from a comment there, and a shell its program.
	t := &plainText{lines: []string{"Feedback on your hand-in", ""}}
	for _, parts := range token().FindAllStringSubmatch("<body"+body, -1) {
		if strings.HasPrefix(parts[0], "<") {
			t.addTag(parts[1])
		} else {
			t.addText(html.UnescapeString(parts[0]))
		}
	}
	t.endLine()
	return t.lines
}

// plainText gathers the lines of a page.
type plainText struct {
	lines []string
	line  string
	// block has the text of a pre element, while one is open.
	block *strings.Builder
}

func (t *plainText) addTag(name string) {
	switch name {
	case "pre":
		t.endLine()
		t.block = &strings.Builder{}
	case "/pre":
		// As in a browser, the first newline is dropped.
		for line := range strings.Lines(strings.TrimPrefix(t.block.String(), "\n")) {
			t.lines = append(t.lines, "    "+strings.TrimSuffix(line, "\n"))
		}
		t.block = nil
	case "section", "div", "details":
		t.endLine()
		if t.lines[len(t.lines)-1] != "" {
			t.lines = append(t.lines, "")
		}
	case "li":
		t.endLine()
		t.line = "- "
	case "td":
		t.line += "  "
	case "dd":
		t.line += ": "
	case "h1", "h2", "h3", "p", "/p", "dt", "/dl", "tr", "br":
		t.endLine()
	}
}

func (t *plainText) addText(s string) {
	if t.block != nil {
		t.block.WriteString(s)
		return
	}
	for i, part := range strings.Split(s, "\n") {
		if i > 0 {
			t.endLine()
		}
		t.line += part
	}
}

func (t *plainText) endLine() {
	if strings.TrimSpace(t.line) != "" {
		t.lines = append(t.lines, strings.TrimRight(t.line, " "))
	}
	t.line = ""
}

// textAfter returns a writer of the page's text, with a prefix on each line.
func textAfter(prefix string) func(io.Writer, []byte) error {
	return func(w io.Writer, page []byte) error {
		_, err := io.WriteString(w, prefixed(prefix, page))
		return err
	}
}

func prefixed(prefix string, page []byte) string {
	var b strings.Builder
	for _, line := range plainLines(page) {
		if line == "" {
			b.WriteString(strings.TrimSpace(prefix) + "\n")
		} else {
			b.WriteString(prefix + line + "\n")
		}
	}
	return b.String()
}

// javaEscape matches an odd number of backslashes before a u.
var javaEscape = lazy.Regexp(`([^\\](?:\\\\)*)\\u`)

// writeJava adds a backslash to each \u, since Java reads such an escape even in a comment, which it may end.
// So do Groovy and older versions of Scala.
func writeJava(w io.Writer, page []byte) error {
	source := prefixed("// ", page)
	// Matches cannot overlap, so in \u\u the second is found only by another pass.
	for javaEscape().MatchString(source) {
		source = javaEscape().ReplaceAllString(source, `$1\\u`)
	}
	_, err := io.WriteString(w, source)
	return err
}
