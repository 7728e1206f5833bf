package htmlreport

import (
	"bufio"
	"io"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
)

type report struct {
	Points       float64
	Distribution distribution
	Problems     []*analysis
	Rows         []row
	// JudgeErrors has a cell for each mark that the judge failed to give.
	JudgeErrors []*cell
	// UncaughtFailures has a cell for each accepted submission that is known to be wrong.
	UncaughtFailures []*cell
	Noted            int
}

type row struct {
	*class.Student
	Cells []*cell
}

// cell is one student on one problem.
type cell struct {
	*class.Mark
	Student *class.Student
	// Problem and Row are indices in the class.
	Problem, Row int
	// Work is nil if nothing was handed in.
	Work *work
}

// WriteReport writes the instructor's page, which shows hidden cases too.
func WriteReport(w io.Writer, c *class.Class) error {
	out := bufio.NewWriterSize(w, 64<<10)
	if err := templates().ExecuteTemplate(out, "report-start", nil); err != nil {
		return err
	}
	page := report{Points: totalPoints(c), Distribution: distribute(c), Rows: make([]row, len(c.Students))}
	for i, s := range c.Students {
		page.Rows[i].Student = s
		if len(s.Notes) > 0 {
			page.Noted++
		}
	}
	// The details come first in the file, so that each is written as soon as it is loaded, and let go.
	writeDetail := func(d detail) error { return templates().ExecuteTemplate(out, "detail", d) }
	for index := range c.Problems {
		a := newAnalysis(c, index)
		for i, s := range c.Students {
			cell := &cell{Mark: &s.Marks[index], Student: s, Problem: index, Row: i}
			if err := a.add(cell, writeDetail); err != nil {
				return err
			}
			page.Rows[i].Cells = append(page.Rows[i].Cells, cell)
			if cell.Verdict == result.JE {
				page.JudgeErrors = append(page.JudgeErrors, cell)
			} else if cell.UncaughtFailure != nil {
				page.UncaughtFailures = append(page.UncaughtFailures, cell)
			}
		}
		if err := a.conclude(); err != nil {
			return err
		}
		page.Problems = append(page.Problems, a)
	}
	if err := templates().ExecuteTemplate(out, "report", page); err != nil {
		return err
	}
	return out.Flush()
}
