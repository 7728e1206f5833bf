package marks

import (
	"archive/zip"
	"io"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/htmlreport"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/storage"
)

// Fill writes a Canvas export or a Moodle worksheet with an event's totals. The warnings name everyone who gets no mark.
func Fill(w io.Writer, sheetPath, column string, r *storage.DB, e *contest.Event, f contest.Facts) (warnings []string, err error) {
	sheet, err := gradebook.OpenSheet(sheetPath, column)
	if err != nil {
		return nil, err
	}
	c, err := Class(r, e, f)
	if err != nil {
		return nil, err
	}
	roster := make([]class.Person, len(c.Students))
	for i, s := range c.Students {
		roster[i] = s.Person
	}
	for i, p := range sheet.Join(roster)[:len(roster)] {
		// An account is its student's own place to hand in, so no work can be under a group's other member.
		c.Students[i].Person, c.Students[i].Origin.Entries = p, []string{p.ID}
	}
	return sheet.Fill(w, c, false)
}

// WriteFeedback writes a zip with each student's page, in which hidden cases stay hidden.
func WriteFeedback(w io.Writer, c *class.Class) error {
	archive, now := zip.NewWriter(w), time.Now()
	for _, s := range c.Students {
		page, err := archive.CreateHeader(&zip.FileHeader{Name: s.Key + ".html", Method: zip.Deflate, Modified: now})
		if err != nil {
			return err
		}
		if err := htmlreport.WriteFeedback(page, c, s, false); err != nil {
			return err
		}
	}
	return archive.Close()
}
