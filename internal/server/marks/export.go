package marks

import (
	"cmp"
	"io"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/htmlreport"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// Upload is a gradebook to fill in.
type Upload struct {
	// Column names Canvas's assignment, and may be empty if there is only one.
	Path, Column string
	// Time leaves alone the students who can still hand in then. If it is zero, everyone gets a mark.
	Time time.Time
}

// Fill writes a Canvas export or a Moodle worksheet with an event's totals. The warnings name everyone who gets no
// mark, and every guess.
func Fill(w io.Writer, upload Upload, db *storage.DB, e *contest.Event, f contest.Facts) (gradebook.Filled, error) {
	sheet, err := gradebook.OpenUploadedSheet(upload.Path, upload.Column)
	if err != nil {
		return gradebook.Filled{}, err
	}
	c, err := Class(db, e, f)
	if err != nil {
		return gradebook.Filled{}, err
	}
	unfinished := map[*class.Student]bool{}
	roster := make([]class.Person, len(c.Students))
	for i, s := range c.Students {
		roster[i] = s.Person
		// With no deadline there is no last moment to wait for.
		unfinished[s] = !upload.Time.IsZero() && e.HasDeadline() && e.IsOpenTo(model.User{Login: s.ID}, upload.Time)
	}
	warnings := sheet.Warnings()
	people, guesses := sheet.Join(roster)
	for _, guess := range guesses {
		warnings = append(warnings, guess.String())
	}
	for i, p := range people[:len(roster)] {
		c.Students[i].Person = p
		// Every student hands in through their own account, so their work cannot lie with a member of their group.
		c.Students[i].Origin.Entries = []string{p.ID}
	}
	warnings = append(warnings, compareDeadlines(sheet, c, e)...)
	// The path is that of a temporary copy, which would mean nothing to whoever uploaded the file.
	for i, warning := range warnings {
		warnings[i] = strings.Replace(warning, upload.Path, "the gradebook", 1)
	}
	filled, err := sheet.FillWith(w, c, gradebook.FillOptions{Unfinished: unfinished})
	filled.Warnings = append(warnings, filled.Warnings...)
	return filled, err
}

// compareDeadlines names the students whose own deadline in Moodle's worksheet is not the one that they had here.
func compareDeadlines(sheet *gradebook.Sheet, c *class.Class, e *contest.Event) (warnings []string) {
	if !e.HasDeadline() {
		return nil
	}
	zone := cmp.Or(e.Zone, e.End.Location())
	rows, err := sheet.Worksheet(zone)
	if err != nil {
		return []string{"The due dates were not compared with the end here: " + err.Error()}
	}
	worksheet := e.MatchWorksheet(c, rows)
	for _, s := range c.Students {
		own, note := worksheet.OwnDeadline(s)
		end := e.ForLogin(s.ID).Deadline.In(zone).Truncate(time.Minute)
		if !own.IsZero() && !own.Equal(end) {
			note += ", but the mark counts work until " + end.Format("2006-01-02 15:04")
			warnings = append(warnings, gradebook.Guess{Person: s.Person, Note: note}.String())
		}
	}
	return warnings
}

// WriteFeedback writes a zip with each student's page, in which hidden cases stay hidden.
func WriteFeedback(w io.Writer, c *class.Class) error {
	return gradebook.WriteFeedbackZip(w, c, func(page io.Writer, s *class.Student) error {
		return htmlreport.WriteFeedback(page, c, s, false)
	})
}
