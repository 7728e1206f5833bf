package gradebook

import (
	"slices"
	"strconv"
)

// IsRowNumber reports whether an id is small enough to be the number of a row in a list.
func IsRowNumber(id string) bool {
	n, err := strconv.Atoi(id)
	return err == nil && n >= 0 && len(id) <= 4
}

// idColumns returns the columns that have one of some headings, less a row counter if that leaves any.
func (t *table) idColumns(headings []string) []int {
	all := columns(t.header, headings...)
	if ids := slices.DeleteFunc(slices.Clone(all), t.isCounter); len(ids) > 0 {
		return ids
	}
	return all
}

// isCounter reports whether a column only numbers the rows. Its numbers may have gaps, be out of order, or go on
// from another section's. A heading that says "id" or "student" is taken at its word.
func (t *table) isCounter(at int) bool {
	if heading(t.header[at]) != "number" {
		return false
	}
	startsLow := false
	for _, r := range t.rows {
		written := heading(r.id(at)) // "1." and "#1" are 1
		if written == "" {
			continue
		}
		if !IsRowNumber(written) {
			return false
		}
		n, _ := strconv.Atoi(written)
		startsLow = startsLow || n < 100
	}
	return startsLow
}

// counterColumn returns the column that only numbers the rows, or -1.
func (t *table) counterColumn() int {
	for at := range t.header {
		if t.isCounter(at) {
			return at
		}
	}
	return -1
}
