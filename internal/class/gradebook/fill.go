package gradebook

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/util/text"
)

// Fill writes the sheet with each student's total, scaled to the sheet's maximum. It leaves out
// the row of a student who has no total, since an empty cell would erase a mark. The warnings
// name everyone, in the class or in the sheet, who gets no mark.
func (s *Sheet) Fill(w io.Writer, c *class.Class, beforePenalty bool) (warnings []string, err error) {
	filled, err := s.FillWith(w, c, FillOptions{BeforePenalty: beforePenalty})
	return filled.Warnings, err
}

// FillOptions says how to fill in a sheet.
type FillOptions struct {
	BeforePenalty bool
	// Unfinished has the students who can still hand in. Their rows stay as they are.
	Unfinished map[*class.Student]bool
}

// Filled says what was written in a sheet.
type Filled struct {
	// Column is the heading of the marks. A total of OutOf points became Maximum.
	Column         string
	OutOf, Maximum float64
	// Marked counts the rows that got a mark, and Rows all the students' rows.
	Marked, Rows int
	// Unfinished has those of the options that the sheet has a row for.
	Unfinished []*class.Student
	Warnings   []string
}

// FillWith is Fill with more options, and a fuller account of what it did.
func (s *Sheet) FillWith(w io.Writer, c *class.Class, options FillOptions) (Filled, error) {
	// Full marks are the sum of rounded scores, so the points are rounded too.
	outOf := 0.0
	for _, p := range c.Problems {
		outOf = policy.Total(outOf, p.Worth())
	}
	if outOf <= 0 {
		return Filled{}, errors.New("the problems are worth no points, " +
			"so there is nothing to scale to the gradebook's maximum")
	}
	filled := Filled{Column: s.header[s.grade], OutOf: outOf, Maximum: s.maximum, Rows: len(s.members)}
	byRow, warnings := studentsByRow(c.Students)
	hasGroups := slices.ContainsFunc(c.Students, func(student *class.Student) bool { return student.Origin.IsGroup })

	var zeroed []string
	records := [][]string{s.header}
	var unmarked []string
	next := 0 // the index of the next row that is a student's
	for _, r := range s.rows {
		if next == len(s.members) || s.members[next].line != r.line {
			records = append(records, r.cells)
			continue
		}
		m := s.members[next]
		student := byRow[m.number]
		next++
		var total *float64
		if student != nil {
			total = student.Total
			if options.BeforePenalty && total != nil {
				total = student.TotalBeforePenalty
			}
		}
		cells, warning := r.cells, ""
		switch {
		case student == nil:
			warning = "was not graded, so the row is as it was"
		case options.Unfinished[student]:
			filled.Unfinished = append(filled.Unfinished, student)
		case total == nil && student.Doubt != "":
			cells, warning = nil, "is left out: "+text.Line(student.Doubt)
		case total == nil && slices.ContainsFunc(student.Notes, policy.IsUnmarkedNote):
			cells = nil
			unmarked = append(unmarked, label(m.Person))
		case total == nil:
			cells, warning = nil, "has no total, so the row is left out"
		case strings.EqualFold(r.get(s.grade), "EX"):
			warning = "is excused, so the row is as it was"
		case hasNothing(student) && !isEmpty(r.get(s.grade)):
			warning = "has nothing to grade, and keeps the mark " + text.Line(r.get(s.grade))
		case hasNothing(student) && hasGroups && student.Origin.Platform == "":
			cells, warning = nil, "may have handed in with a group, so the row is left out"
		default:
			if hasNothing(student) && s.platform == class.Canvas && len(student.Origin.Entries) == 0 {
				zeroed = append(zeroed, label(m.Person))
			}
			missing := max(0, len(s.header)-len(cells))
			cells = append(slices.Clone(cells), make([]string, missing)...)
			cells[s.grade] = s.formatScaled(*total, outOf)
			filled.Marked++
		}
		if cells != nil {
			records = append(records, cells)
		}
		if warning != "" {
			warnings = append(warnings, label(m.Person)+" "+warning)
		}
	}
	if len(zeroed) > 0 {
		warnings = append(warnings, "Canvas lists group work under one member, "+
			"so check these, who get 0 for no hand-in: "+strings.Join(zeroed, "; "))
	}
	if len(unmarked) > 0 {
		warnings = append(warnings, "The rows of these, who wait for a marker, are left out: "+
			strings.Join(unmarked, "; "))
	}
	filled.Warnings = warnings
	if s.hasBOM {
		if _, err := io.WriteString(w, text.BOM); err != nil {
			return filled, err
		}
	}
	writer := csv.NewWriter(w)
	writer.Comma = s.comma
	return filled, writer.WriteAll(records)
}

// hasNothing reports whether a student has neither a submission nor a manual mark.
func hasNothing(student *class.Student) bool {
	isMarked := func(m class.Mark) bool { return m.Submission != nil || len(m.Reasons) > 0 }
	return !slices.ContainsFunc(student.Marks, isMarked)
}

func label(p class.Person) string {
	if p.ID == "" || p.ID == p.Name {
		return text.Line(p.Name)
	}
	return text.Line(p.Name + " (" + p.ID + ")")
}
