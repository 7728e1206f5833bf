package gradebook

import (
	"encoding/csv"
	"io"

	"github.com/judge/judge/internal/util/text"
)

// WriteText writes CSV as WriteGrades does, in which no cell is read as a formula.
func WriteText(w io.Writer, rows [][]string) error {
	records := make([][]string, len(rows))
	for i, cells := range rows {
		for _, cell := range cells {
			records[i] = append(records[i], asText(cell))
		}
	}
	return writeForExcel(w, records)
}

// writeForExcel writes CSV with a byte order mark and CRLF line ends.
func writeForExcel(w io.Writer, records [][]string) error {
	if _, err := io.WriteString(w, text.BOM); err != nil {
		return err
	}
	writer := csv.NewWriter(w)
	writer.UseCRLF = true
	return writer.WriteAll(records)
}
