package policy

import (
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/class"
)

// WorksheetRow is what Moodle's worksheet says of one student.
type WorksheetRow struct {
	// IDs are in lower case, and include class.Participant.
	IDs []string
	// Due is the student's due date, and Extended the end of their extension. Each may be zero.
	Due, Extended       time.Time
	IsDraft, IsReopened bool
}

// Worksheet is Moodle's worksheet, matched to the students of a class.
type Worksheet struct {
	deadline time.Time
	rows     map[*class.Student]WorksheetRow
	// usual is the due date that most rows have. It is zero if none has one.
	usual time.Time
}

// MatchWorksheet finds the student whom each row belongs to.
func (p *Policy) MatchWorksheet(c *class.Class, rows []WorksheetRow) Worksheet {
	byID := map[string]WorksheetRow{}
	for _, r := range rows {
		for _, id := range r.IDs {
			byID[id] = r
		}
	}
	// The worksheet has no seconds.
	deadline := p.End.Truncate(time.Minute)
	return Worksheet{deadline: deadline, rows: matchByID(c, byID), usual: usualDueDate(rows, deadline)}
}

// usualDueDate returns the commonest due date. Of equally common ones it takes the deadline, or else the earliest.
func usualDueDate(rows []WorksheetRow, deadline time.Time) (usual time.Time) {
	var dates []time.Time
	counts := map[int64]int{}
	for _, r := range rows {
		if !r.Due.IsZero() {
			dates = append(dates, r.Due)
			counts[r.Due.Unix()]++
		}
	}
	slices.SortFunc(dates, time.Time.Compare)
	most := 0
	for _, date := range dates {
		count := counts[date.Unix()]
		if count > most || count == most && date.Equal(deadline) {
			usual = date
			most = count
		}
	}
	return usual
}

// OwnDeadline returns the deadline that the worksheet gives a student, and a note that says so. It is zero if the
// class's deadline holds for them.
//
// Nobody is late before the date that Moodle showed them, so a later date always counts. An earlier one counts only if
// it is before the usual date too, so that a deadline that was moved for the whole class moves for everyone.
func (w Worksheet) OwnDeadline(s *class.Student) (own time.Time, note string) {
	r := w.rows[s]
	due := w.deadline
	isEarly := !r.Due.IsZero() && r.Due.Before(w.deadline) && r.Due.Before(w.usual)
	if isEarly || r.Due.After(w.deadline) {
		due = r.Due
	}
	switch {
	case r.Extended.After(due):
		return r.Extended, "has an extension in Moodle until " + formatTime(r.Extended)
	case !due.Equal(w.deadline):
		return due, "has the due date " + formatTime(due) + " in Moodle"
	}
	return time.Time{}, ""
}

// lacksDueDate reports whether a student's due date is empty, though others have one. Moodle writes that both for an
// override that leaves the date alone and for one that takes it away.
func (w Worksheet) lacksDueDate(s *class.Student) bool {
	r, listed := w.rows[s]
	return listed && r.Due.IsZero() && !w.usual.IsZero()
}

// disagreement says that the worksheet's usual due date is not the deadline. It is empty if it is.
func (w Worksheet) disagreement() string {
	if w.usual.IsZero() || w.usual.Equal(w.deadline) {
		return ""
	}
	return fmt.Sprintf("the usual due date in Moodle's worksheet is %s, but the deadline is %s; "+
		"the later one counts for those who have that date. Check the deadline and the timezone",
		formatTime(w.usual), formatTime(w.deadline.In(w.usual.Location())))
}

// noteStatus notes work that the student has not submitted.
func (w Worksheet) noteStatus(s *class.Student) {
	r := w.rows[s]
	switch {
	case r.IsDraft && hasHandIn(s):
		s.Notes = append(s.Notes, "a draft in Moodle (not submitted), graded as it stands")
	case r.IsDraft:
		s.Notes = append(s.Notes, "has a draft in Moodle (not submitted), with nothing to grade")
	case r.IsReopened && hasHandIn(s):
		s.Notes = append(s.Notes, "reopened in Moodle and not submitted again, graded as it stands")
	case r.IsReopened && s.Doubt == "":
		// Only a student who has made an attempt can have it reopened.
		s.Doubt = "reopened in Moodle, and the earlier attempt is not in the download"
		s.Notes = append(s.Notes, s.Doubt)
	}
}

func formatTime(t time.Time) string { return t.Format("2006-01-02 15:04") }
