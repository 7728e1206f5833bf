package yamlnode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sort"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
	"gopkg.in/yaml.v3"
)

var (
	errorPrefix  = lazy.Regexp(`^yaml: (line \d+: )?`)
	noBreakSpace = lazy.Regexp(`^[ -]*(\w+:)?\x{a0}`)
	indentingTab = lazy.Regexp(`^[ -]*\t`)
)

// syntaxError finds the line of an error. The library's own line is often where
// the enclosing block starts, counted from 0 or from 1, and some errors have
// none. So the line at fault is the first that the file needs to fail in this way.
func syntaxError(name string, data []byte, err error) error {
	// The library words an error differently if its block starts on the first line.
	lines := [][]byte{[]byte("\n")}
	for line := range bytes.Lines(data) {
		lines = append(lines, line)
	}
	message, last := firstFailure(lines)
	if message == "" {
		return &Error{name, 0, err.Error()}
	}
	fails := func(line int) bool {
		m, _ := firstFailure(lines[:line+1])
		return m == message
	}
	// The library reads little past the fault, so search back from there.
	step := 1
	for ; step < last && fails(last-step); step *= 2 {
		last -= step
	}
	first := max(1, last-step+1)
	line := first + sort.Search(last-first, func(i int) bool { return fails(first + i) })
	// A key before a no-break space reads as text, which fails only on the next line.
	for _, at := range []int{line, line - 1} {
		if noBreakSpace().Match(lines[at]) {
			return &Error{name, at, "a no-break space (U+00A0) stands where YAML needs a plain one"}
		}
	}
	// A # hides the bracket that ends its line, and that too fails only later.
	for at := line; at >= max(1, line-1); at-- {
		hashInCondition := bytes.Contains(lines[at], []byte("where: [")) && bytes.Contains(lines[at], []byte(", #"))
		if hashInCondition && !bytes.ContainsAny(lines[at], `"'`) {
			return &Error{name, at, "invalid YAML: a # starts a comment, so put the whole condition in quotes"}
		}
	}
	return &Error{name, line, reword(errorPrefix().ReplaceAllString(message, ""), lines[line])}
}

func reword(cause string, line []byte) string {
	mayBeTab := strings.Contains(cause, "tab character") || strings.Contains(cause, "cannot start any token")
	switch {
	case mayBeTab && indentingTab().Match(line):
		return "a tab is used for indentation; YAML needs spaces"
	case bytes.HasPrefix(line, []byte("```")):
		cause = "remove this Markdown fence"
	case bytes.Contains(line, []byte("type: list[")):
		cause = "write a type with angle brackets, as in list<int>"
	case strings.Contains(cause, "exceeded max depth"):
		return fmt.Sprintf(tooDeep, maxDepth)
	case strings.Contains(cause, "mapping values are not allowed"):
		cause += `; check the indentation, and put text that has ": " in quotes`
	case strings.Contains(cause, "expected key"), strings.Contains(cause, "expected '-'"):
		cause += "; check the indentation and the quotes"
	case strings.Contains(cause, "end of stream"):
		cause = "a quote is not closed"
	}
	return "invalid YAML: " + cause
}

// firstFailure returns the library's message, if any, and the index of the last line that it read.
func firstFailure(lines [][]byte) (message string, last int) {
	reader := &lineReader{lines: lines}
	for decoder := yaml.NewDecoder(reader); ; {
		if err := decoder.Decode(new(yaml.Node)); errors.Is(err, io.EOF) {
			return "", 0
		} else if err != nil {
			return err.Error(), reader.started - 1
		}
	}
}

// lineReader gives no more than a line at a time, which keeps the library from reading ahead.
type lineReader struct {
	lines   [][]byte
	started int
	rest    []byte
}

func (r *lineReader) Read(buffer []byte) (int, error) {
	if len(r.rest) == 0 {
		if r.started == len(r.lines) {
			return 0, io.EOF
		}
		r.rest = r.lines[r.started]
		r.started++
	}
	n := copy(buffer, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}
