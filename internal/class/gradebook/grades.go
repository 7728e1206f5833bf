package gradebook

import (
	"io"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

// WriteGrades writes grades.csv. Its byte order mark makes Excel read it as UTF-8.
func WriteGrades(w io.Writer, c *class.Class) error {
	header := []string{"student", "id"}
	for _, p := range c.Problems {
		header = append(header, asText(p.ID))
	}
	records := [][]string{append(header, "total", "note")}
	for _, student := range c.Students {
		record := []string{asText(student.Name), asText(student.ID)}
		notes := slices.Clone(student.Notes)
		for i, mark := range student.Marks {
			record = append(record, number(mark.Score))
			for _, reason := range mark.Reasons {
				// With the problem's id before it, "-5 by hand" needs no apostrophe in the middle of the note.
				if len(c.Problems) > 1 || len(notes) > 0 && formulaStart().MatchString(reason) {
					reason = c.Problems[i].ID + ": " + reason
				}
				notes = append(notes, reason)
			}
		}
		records = append(records, append(record, number(student.Total), asText(strings.Join(notes, "; "))))
	}
	return writeForExcel(w, records)
}

func number(score *float64) string {
	if score == nil {
		return ""
	}
	return text.Number(*score)
}

// Where the decimal sign is a comma, Excel starts a new cell at each semicolon.
var formulaStart = lazy.Regexp(`(^|;)([\p{Zs}"]*[-=+@＝＋－＠])`)

// asText keeps a cell from being read as a formula.
func asText(s string) string { return formulaStart().ReplaceAllString(text.Line(s), "$1'$2") }
