package policy

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/problem"
)

// Times is what a platform's files say of a download. The keys are ids in lower case, or class.Participant.
type Times struct {
	// HandedIn has when each student handed in, and Extended the later deadlines that the platform has granted.
	HandedIn, Extended map[string]time.Time
}

// Download is a policy that is matched to the students of a download, who have one hand-in for each problem.
type Download struct {
	policy             *Policy
	class              *class.Class
	exceptions         map[*class.Student]Exception
	handedIn, extended map[*class.Student]time.Time
}

// ForDownload finds the student whom each exception and each time belongs to.
func (p *Policy) ForDownload(c *class.Class, times Times) (*Download, error) {
	d := &Download{
		policy:     p,
		class:      c,
		exceptions: map[*class.Student]Exception{},
		handedIn:   matchTimes(c, times.HandedIn),
		extended:   matchTimes(c, times.Extended),
	}
	for _, exception := range p.Exceptions {
		student, err := c.Find(exception.ID)
		if err != nil {
			exception.at.Failf("%v", err)
		}
		if other, taken := d.exceptions[student]; taken {
			exception.at.Failf("this is the same student as %q", other.ID)
		}
		checkManualScores(exception.manual, c.Problems)
		if err := exception.at.Err(); err != nil {
			return nil, err
		}
		d.exceptions[student] = exception
	}
	return d, nil
}

func checkManualScores(marks []manualMark, problems []*problem.Problem) {
	for _, mark := range marks {
		for _, p := range problems {
			if p.ID == mark.problem && mark.replaces && mark.points.Cmp(p.Points) > 0 {
				mark.at.Failf("%s is worth %v points; use add for a bonus", p.ID, problem.Round(p.Points))
			}
		}
	}
}

// matchTimes finds each student's time, and never under an id that is another student's own.
func matchTimes(c *class.Class, times map[string]time.Time) map[*class.Student]time.Time {
	ownIDs := map[string]bool{}
	for _, s := range c.Students {
		ownIDs[strings.ToLower(s.ID)] = true
	}
	matched := map[*class.Student]time.Time{}
	for _, s := range c.Students {
		if s.Disputed {
			continue
		}
		if s.Listing.Platform == class.Moodle {
			matched[s] = times[class.Participant(s.Listing.Number)]
		} else if s.Origin.Platform == class.Moodle && !s.Origin.IsGroup {
			matched[s] = times[class.Participant(s.Origin.Number)]
		}
		for _, id := range s.IDs() {
			key := strings.ToLower(id)
			if id == s.ID || !ownIDs[key] {
				matched[s] = cmp.Or(matched[s], times[key])
			}
		}
	}
	return matched
}

// Mark gives every student their scores and totals, once their hand-ins are judged.
func (d *Download) Mark() {
	for _, s := range d.class.Students {
		exception := d.exceptionFor(s)
		works := make([]Work, len(s.Marks))
		for i, mark := range s.Marks {
			if mark.Submission != nil {
				works[i].Attempts = []Attempt{{Time: exception.HandedIn, Verdict: mark.Verdict, Score: mark.Judged}}
			}
		}
		d.policy.For(exception).Mark(s, d.class.Problems, works)
	}
}

// exceptionFor completes what marks.yaml says of a student with what the platform says. It notes what is not known.
func (d *Download) exceptionFor(s *class.Student) Exception {
	exception := d.exceptions[s]
	if !d.policy.HasDeadline() {
		if s.Origin.Late {
			s.Notes = append(s.Notes, "marked late, but no deadline is set, so there is no penalty")
		}
		return exception
	}
	hasHandIn := slices.ContainsFunc(s.Marks, func(m class.Mark) bool { return m.Submission != nil })
	if !hasHandIn {
		return exception
	}
	exception.HandedIn = cmp.Or(exception.HandedIn, d.handedIn[s])
	if exception.HandedIn.IsZero() {
		// Canvas marks all late work as late, so its other work is known to be in time.
		if s.Origin.Late {
			s.Notes = append(s.Notes, "marked late, but the time is not known, so there is no penalty")
		} else if s.Origin.Platform != class.Canvas {
			s.Notes = append(s.Notes, "the time of the hand-in is not known, so there is no penalty")
		}
		return exception
	}
	if until := d.extended[s]; exception.Deadline.IsZero() && until.After(d.policy.End) {
		exception.Deadline = until
		s.Notes = append(s.Notes, "has an extension in Moodle until "+until.Format("2006-01-02 15:04"))
	}
	return exception
}
