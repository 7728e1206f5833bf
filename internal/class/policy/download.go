package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/wallclock"
)

// Times is what a platform's files say of a download.
type Times struct {
	// HandedIn has when each student handed in. The keys are ids in lower case, or class.Participant.
	HandedIn  map[string]time.Time
	Worksheet []WorksheetRow
}

// Download is a policy that is matched to the students of a download, who have one hand-in for each problem.
type Download struct {
	// Warnings say what in the files is in doubt.
	Warnings []string
	// Manual has the manual marks, also those for problems that are not graded now.
	Manual manual.Set

	policy     *Policy
	class      *class.Class
	exceptions map[*class.Student]Exception
}

// ForDownload finds the student whom each exception and each time belongs to, and adds to the students' notes.
func (p *Policy) ForDownload(c *class.Class, times Times) (*Download, error) {
	d := &Download{Warnings: slices.Clone(p.Warnings), policy: p, class: c, exceptions: map[*class.Student]Exception{}}
	d.Manual = manual.Set{Marks: map[manual.Key]manual.Mark{}, Shared: p.shared}
	for _, exception := range p.Exceptions {
		student, err := c.Find(exception.ID)
		if err != nil {
			exception.at.Failf("%v", err)
		}
		if other, taken := d.exceptions[student]; taken {
			exception.at.Failf("this is the same student as %q", other.ID)
		}
		checkManualMarks(exception.marks, c.Problems)
		if err := exception.at.Err(); err != nil {
			return nil, err
		}
		d.exceptions[student] = exception
		for _, mark := range exception.marks {
			d.Manual.Marks[manual.Key{Student: student.Key, Problem: mark.problem}] = mark.Mark
		}
	}
	handedIn := matchByID(c, times.HandedIn)
	worksheet := p.MatchWorksheet(c, times.Worksheet)
	if disagreement := worksheet.disagreement(); disagreement != "" {
		d.Warnings = append(d.Warnings, disagreement)
	}
	for _, s := range c.Students {
		worksheet.noteStatus(s)
		d.exceptions[s] = d.exceptionFor(s, handedIn[s], worksheet)
	}
	return d, nil
}

func checkManualMarks(marks []listedMark, problems []*problem.Problem) {
	for _, mark := range marks {
		for _, p := range problems {
			if p.ID == mark.problem {
				mark.check(p)
			}
		}
	}
}

// ListedAs returns the key that a student has under "students" in the marks.yaml, or "" if they are not there.
func (d *Download) ListedAs(s *class.Student) string { return d.exceptions[s].ID }

// matchByID finds what there is for each student, and never under an id that is another student's own.
func matchByID[T any](c *class.Class, byID map[string]T) map[*class.Student]T {
	ownIDs := map[string]bool{}
	uses := map[string]int{} // of each id and row number
	for _, s := range c.Students {
		ownIDs[strings.ToLower(s.ID)] = true
		uses[s.RowNumber]++
		for _, id := range s.IDs() {
			uses[id]++
		}
	}
	matched := map[*class.Student]T{}
	for _, s := range c.Students {
		if s.Disputed {
			continue
		}
		var keys []string
		if s.Listing.Platform == class.Moodle {
			keys = append(keys, class.Participant(s.Listing.Number))
		} else if s.Origin.Platform == class.Moodle && !s.Origin.IsGroup {
			keys = append(keys, class.Participant(s.Origin.Number))
		}
		for _, id := range s.IDs() {
			key := strings.ToLower(id)
			if id == s.ID || !ownIDs[key] {
				keys = append(keys, key)
			}
		}
		if s.RowNumber != "" && uses[s.RowNumber] == 1 {
			keys = append(keys, s.RowNumber)
		}
		for _, key := range keys {
			if value, found := byID[key]; found {
				matched[s] = value
				break
			}
		}
	}
	return matched
}

// Mark gives every student their scores and totals, once their hand-ins are judged.
func (d *Download) Mark() {
	for _, s := range d.class.Students {
		exception := d.exceptions[s]
		works := make([]Work, len(s.Marks))
		for i, mark := range s.Marks {
			key := manual.Key{Student: s.Key, Problem: d.class.Problems[i].ID}
			works[i] = Work{Manual: d.Manual.Marks[key], Shared: d.Manual.SharedWith(key)}
			if mark.Submission != nil {
				attempt := Attempt{Time: exception.timeOf(key.Problem), Verdict: mark.Verdict, Score: mark.Judged}
				attempt.Digest = mark.Digest
				works[i].Attempts = []Attempt{attempt}
			}
		}
		d.policy.For(exception).Mark(s, d.class.Problems, works)
	}
}

// exceptionFor completes what marks.yaml says of a student with what the platform says. It notes what is not known.
func (d *Download) exceptionFor(s *class.Student, handedIn time.Time, worksheet Worksheet) Exception {
	exception := d.exceptions[s]
	if !d.policy.HasDeadline() {
		if s.Origin.Late {
			s.Notes = append(s.Notes, "marked late, but no deadline is set, so there is no penalty")
		}
		return exception
	}
	if !hasHandIn(s) {
		return exception
	}
	exception.HandedIn = cmp.Or(exception.HandedIn, handedIn)
	if exception.HandedIn.IsZero() && !s.Origin.HandedIn.IsZero() {
		exception.HandedIn = d.timeInDownload(s)
	}
	if d.lacksTime(s, exception) {
		// Canvas marks all late work as late, so its other work is known to be in time.
		if s.Origin.Late {
			s.Notes = append(s.Notes, "marked late, but the time is not known, so there is no penalty")
		} else if s.Origin.Platform != class.Canvas {
			s.Notes = append(s.Notes, "the time of the hand-in is not known, so there is no penalty")
		}
	}
	if d.latestTime(exception).IsZero() {
		return exception
	}
	own, note := worksheet.OwnDeadline(s)
	switch {
	case !exception.Deadline.IsZero():
		if own.After(exception.Deadline) {
			const format = "%s: %s %s, but the earlier deadline here counts"
			warning := fmt.Sprintf(format, exception.at.Position(), text.Line(exception.ID), note)
			d.Warnings = append(d.Warnings, warning)
		}
	case !own.IsZero():
		exception.Deadline = own
		s.Notes = append(s.Notes, note)
	case worksheet.lacksDueDate(s) && d.latestTime(exception).After(d.policy.End):
		s.Notes = append(s.Notes, "has no due date in Moodle's worksheet, so the class's deadline counts")
	}
	return exception
}

// timeOf returns when the work on a problem was handed in, or zero. A mark's own time goes before the student's.
func (e Exception) timeOf(problemID string) time.Time {
	for _, mark := range e.marks {
		if mark.problem == problemID && !mark.handedIn.IsZero() {
			return mark.handedIn
		}
	}
	return e.HandedIn
}

// lacksTime reports whether any of a student's work has no time.
func (d *Download) lacksTime(s *class.Student, exception Exception) bool {
	for i, p := range d.class.Problems {
		if s.Marks[i].Submission != nil && exception.timeOf(p.ID).IsZero() {
			return true
		}
	}
	return false
}

// latestTime is zero if no time is known for any problem.
func (d *Download) latestTime(exception Exception) (latest time.Time) {
	for _, p := range d.class.Problems {
		if at := exception.timeOf(p.ID); at.After(latest) {
			latest = at
		}
	}
	return latest
}

// timeInDownload returns the moment that the time in a download's names stands for. Those names have no zone.
func (d *Download) timeInDownload(s *class.Student) time.Time {
	zone := d.policy.Zone
	if zone == nil {
		zone = d.policy.End.Location()
		warning := "the times in the download's names are read with the deadline's offset, " +
			d.policy.End.Format("-07:00") + "; set timezone to the platform's zone"
		if !slices.Contains(d.Warnings, warning) {
			d.Warnings = append(d.Warnings, warning)
		}
	}
	clock := s.Origin.HandedIn
	moments := wallclock.Moments(clock, zone)
	if len(moments) == 1 {
		return moments[0]
	}
	// The student gets the benefit of the doubt. For an hour that is skipped, the later offset gives the earlier time.
	_, offset := clock.AddDate(0, 0, 1).In(zone).Zone()
	earliest := clock.Add(-time.Duration(offset) * time.Second)
	if len(moments) > 0 {
		earliest = moments[0]
	}
	s.Notes = append(s.Notes, "handed in at "+formatTime(clock)+", as the clocks changed; the earlier reading counts")
	return earliest
}

func hasHandIn(s *class.Student) bool {
	return slices.ContainsFunc(s.Marks, func(m class.Mark) bool { return m.Submission != nil })
}
