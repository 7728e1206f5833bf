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
}

type row struct {
	line  int
	cells []string
}

// readTable takes for the header the first row that isHeader accepts. Wanted describes that row.
func readTable(path, wanted string, isHeader func([]string) bool) (*table, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	t := &table{path: path, hasBOM: bytes.HasPrefix(data, []byte(text.BOM))}
	data = text.Decode(data)
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, t.errorf(0, "not a text file; save it as CSV in UTF-8")
	}
	var splitErr error
	// The separator is the one that gives the header the most columns.
	for _, comma := range ",;\t|" {
		rows, err := split(data, comma)
		at := slices.IndexFunc(rows, func(r row) bool { return isHeader(r.cells) })
		if at >= 0 && len(rows[at].cells) > len(t.header) {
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
