package gradebook

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/text"
)

// Fill writes the sheet with each student's total, scaled to the sheet's maximum. It leaves out
// the row of a student who has no total, since an empty cell would erase a mark. The warnings
// name everyone, in the class or in the sheet, who gets no mark.
func (s *Sheet) Fill(w io.Writer, c *class.Class, beforePenalty bool) (warnings []string, err error) {
	outOf := new(big.Rat)
	for _, p := range c.Problems {
		outOf.Add(outOf, p.Points)
	}
	if outOf.Sign() <= 0 {
		return nil, errors.New("the problems are worth no points, so there is nothing to scale to the gradebook's maximum")
	}
	scale := new(big.Rat).Quo(exact(s.maximum), outOf)
	placed, warnings := s.place(c.Students)
	hasGroups := slices.ContainsFunc(c.Students, func(student *class.Student) bool { return student.Origin.IsGroup })

	records, next := [][]string{s.header}, 0
	for _, r := range s.rows {
		if next == len(s.members) || s.members[next].line != r.line {
			records = append(records, r.cells)
			continue
		}
		m, students := s.members[next], placed[next]
		next++
		var total *float64
		if len(students) == 1 {
			if total = students[0].Total; beforePenalty && total != nil {
				total = students[0].TotalBeforePenalty
			}
		}
		cells, warning := r.cells, ""
		switch {
		case len(students) == 0:
			warning = "was not graded, so the row is as it was"
		case len(students) > 1:
			cells, warning = nil, fmt.Sprintf("matches %d students of the class, so the row is left out", len(students))
		case total == nil:
			cells, warning = nil, "has no total, so the row is left out"
		case strings.EqualFold(r.get(s.grade), "EX"):
			warning = "is excused, so the row is as it was"
		case hasGroups && *total == 0 && students[0].Origin.Platform == "":
			cells, warning = nil, "may have handed in with a group, so the row is left out"
		default:
			cells = append(slices.Clone(cells), make([]string, max(0, len(s.header)-len(cells)))...)
			cells[s.grade] = s.format(new(big.Rat).Mul(exact(*total), scale))
		}
		if cells != nil {
			records = append(records, cells)
		}
		if warning != "" {
			warnings = append(warnings, label(m.Person)+" "+warning)
		}
	}
	if s.hasBOM {
		if _, err := io.WriteString(w, text.BOM); err != nil {
			return warnings, err
		}
	}
	writer := csv.NewWriter(w)
	writer.Comma = s.comma
	return warnings, writer.WriteAll(records)
}

// exact returns the decimal that a score stands for, so that halves round up.
func exact(score float64) *big.Rat {
	r, _ := new(big.Rat).SetString(number(&score))
	return r
}

func (s *Sheet) format(mark *big.Rat) string {
	if s.decimalComma {
		return strings.Replace(mark.FloatString(2), ".", ",", 1)
	}
	return mark.FloatString(2)
}

func label(p class.Person) string {
	if p.ID == "" || p.ID == p.Name {
		return text.Line(p.Name)
	}
	return text.Line(p.Name + " (" + p.ID + ")")
}
