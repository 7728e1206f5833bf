// Package gradebook reads rosters and hand-in times, and writes marks in the
// forms that a spreadsheet, Canvas and Moodle take.
package gradebook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/judge/judge/internal/util/text"
)

const maxFileSize = 64 << 20

// table is a CSV file from its header on, less the blank rows.
type table struct {
	path   string
	comma  rune
	hasBOM bool
	header []string
	rows   []row
	// isUnicode is false if any of the file had to be read as Windows-1252, and guessedWords then has the names and
	// ids that depend on it.
	isUnicode    bool
	guessedWords []string
	warnings     []string
}

type row struct {
	line  int
	cells []string
}

// readTable finds the header with rate, which gives 0 for a row that cannot be one, and more for a likelier one.
// Wanted describes that row.
func readTable(path, wanted string, rate func(cells []string) int) (*table, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	t := &table{path: path, hasBOM: bytes.HasPrefix(data, []byte(text.BOM))}
	t.isUnicode = text.IsUTF16(data) || utf8.Valid(data)
	data = text.Decode(data)
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, t.errorf(0, "not a text file; save it as CSV in UTF-8")
	}
	var splitErr error
	best := 0
	// The separator is the one that gives the likeliest header, and then the most columns.
	for _, comma := range ",;\t|" {
		rows, err := split(data, comma)
		at, rating := findHeader(rows, rate)
		if at >= 0 && (rating > best || rating == best && len(rows[at].cells) > len(t.header)) {
			best = rating
			t.comma = comma
			t.header = rows[at].cells
			t.rows = rows[at+1:]
			splitErr = err
		}
	}
	if t.header == nil {
		return nil, t.errorf(0, "found no header row with %s", wanted)
	}
	if syntax, ok := errors.AsType[*csv.ParseError](splitErr); ok {
		return nil, t.errorf(syntax.StartLine, "a quotation mark is not closed, or text follows it")
	}
	t.rows = slices.DeleteFunc(t.rows, func(r row) bool { return slices.Equal(r.cells, t.header) })
	for _, r := range t.rows {
		if len(r.cells) > len(t.header) && !isBlank(r.cells[len(t.header):]) {
			const advice = "put quotation marks around a cell that holds"
			return nil, t.errorf(r.line, "the row has more cells than the header; %s %q", advice, t.comma)
		}
	}
	return t, nil
}

// findHeader returns the position of the header, or -1. A title may hold a heading by chance, so the few rows below
// the first that could be the header compete with it.
func findHeader(rows []row, rate func(cells []string) int) (at, best int) {
	const longestTitle = 10
	first := slices.IndexFunc(rows, func(r row) bool { return rate(r.cells) > 0 })
	if first < 0 {
		return -1, 0
	}
	for i := first; i < min(len(rows), first+longestTitle+1); i++ {
		rating := 2 * rate(rows[i].cells)
		// Of two rows that rate the same, the one with a number or a date in it is the title.
		if rating > 0 && !slices.ContainsFunc(rows[i].cells, startsWithDigit) {
			rating++
		}
		if rating > best {
			at = i
			best = rating
		}
	}
	return at, best
}

func startsWithDigit(cell string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(cell))
	return unicode.IsDigit(first)
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: larger than the limit of %s", path, text.Size(maxFileSize))
	}
	return data, err
}

// split returns the rows up to the first error.
func split(data []byte, comma rune) ([]row, error) {
	rows, err := splitWith(data, comma, false)
	if !errors.Is(err, csv.ErrBareQuote) {
		return rows, err
	}
	// People type quotation marks within a cell. Allowing that also lets an unclosed one swallow the rows below.
	rows, err = splitWith(data, comma, true)
	for i, r := range rows {
		if slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
			return rows[:i], &csv.ParseError{StartLine: r.line, Err: csv.ErrQuote}
		}
	}
	return rows, err
}

func splitWith(data []byte, comma rune, lax bool) (rows []row, err error) {
	reader := csv.NewReader(bytes.NewReader(data))
	reader.Comma = comma
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = lax
	reader.TrimLeadingSpace = lax && comma != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		if !isBlank(cells) {
			line, _ := reader.FieldPos(0)
			rows = append(rows, row{line, cells})
		}
	}
}

func isBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

func (t *table) errorf(line int, format string, args ...any) error {
	place := t.path
	if line > 0 {
		place = fmt.Sprintf("%s:%d", t.path, line)
	}
	return fmt.Errorf("%s: %s", place, fmt.Sprintf(format, args...))
}

func (t *table) warnf(line int, format string, args ...any) {
	t.warnings = append(t.warnings, t.errorf(line, format, args...).Error())
}

var invisible = strings.NewReplacer("\u200b", "", "\ufeff", "", "\u200e", "", "\u200f", "")

// get returns a cell with its spacing tidied, or "" if there is no such column.
func (r row) get(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return norm.NFC.String(strings.Join(strings.Fields(invisible.Replace(r.cells[column])), " "))
}

// id is get, less the two wrappings by which a spreadsheet keeps leading zeros.
func (r row) id(column int) string {
	id := r.get(column)
	if inner, ok := strings.CutPrefix(id, `="`); ok {
		return strings.TrimSuffix(inner, `"`)
	}
	return strings.TrimPrefix(id, "'")
}

// heading reduces a column's title to its letters and digits, in lower case and without accents.
func heading(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(title))
}

// columns returns those that have one of some headings, in the order of the headings.
func columns(header []string, headings ...string) (found []int) {
	for i, title := range header {
		if slices.Contains(headings, heading(title)) {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int {
		return slices.Index(headings, heading(header[a])) - slices.Index(headings, heading(header[b]))
	})
	return found
}

// column returns the first of columns, or -1.
func column(header []string, headings ...string) int {
	found := columns(header, headings...)
	if len(found) == 0 {
		return -1
	}
	return found[0]
}
