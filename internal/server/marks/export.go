package marks

import (
	"io"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/htmlreport"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/storage"
)

// Fill writes a Canvas export or a Moodle worksheet with an event's totals. The warnings name everyone who gets no
// mark.
func Fill(
	w io.Writer, sheetPath, column string, db *storage.DB, e *contest.Event, f contest.Facts,
) (warnings []string, err error) {
	sheet, err := gradebook.OpenSheet(sheetPath, column)
	if err != nil {
		return nil, err
	}
	c, err := Class(db, e, f)
	if err != nil {
		return nil, err
	}
	roster := make([]class.Person, len(c.Students))
	for i, s := range c.Students {
		roster[i] = s.Person
	}
	for i, p := range sheet.Join(roster)[:len(roster)] {
		c.Students[i].Person = p
		// Every student hands in through their own account, so their work cannot lie with a member of their group.
		c.Students[i].Origin.Entries = []string{p.ID}
	}
	return sheet.Fill(w, c, false)
}

// WriteFeedback writes a zip with each student's page, in which hidden cases stay hidden.
func WriteFeedback(w io.Writer, c *class.Class) error {
	return gradebook.WriteFeedbackZip(w, c, func(page io.Writer, s *class.Student) error {
		return htmlreport.WriteFeedback(page, c, s, false)
	})
}
