// Package policy has every rule of a mark: which attempt counts, deadlines and extensions, late penalties, falling
// scores, manual marks and totals. "judge grade" and the web judge both mark through it, and differ only in where
// the attempts come from.
//
// A Policy is read from a marks.yaml (ReadMarksFile) or from an assignment's file (ReadAssignment). Policy.For gives
// the Terms of one student, and Terms.Mark turns that student's attempts into marks.
package policy

import (
	"cmp"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/util/yamlnode"
	"github.com/judge/judge/internal/util/yamltime"
)

// Policy is the rules of one assignment. Its zero value gives each student the best score that the judge gave them.
type Policy struct {
	// Zone is the zone of the times that are written without an offset. It is nil if the file names none.
	Zone *time.Location
	// Start is when attempts begin to count, and End is the deadline. Each is zero if there is none.
	Start, End time.Time
	// Late is the penalty for work after the deadline. If it is nil, such work does not count at all.
	Late *Late
	// LastCounts makes the last attempt count, and not the best.
	LastCounts bool
	// Falls gives points only to an accepted solution, and fewer the longer it took.
	Falls bool
	// Exceptions has what is different for single students, in the order of the file.
	Exceptions []Exception
	// Warnings say what in the file may not mean what its author meant.
	Warnings []string

	// shared has the marks of a marks.yaml that go to groups of students.
	shared []manual.Shared
}

// Exception is what the instructor has decided for one student.
type Exception struct {
	// ID names the student.
	ID string
	// Deadline is the student's own, and HandedIn corrects the time of their hand-in. Each may be zero.
	Deadline, HandedIn time.Time

	marks []listedMark
	at    yamlnode.Node
}

// HasDeadline reports whether the time of a hand-in matters.
func (p *Policy) HasDeadline() bool { return !p.End.IsZero() }

// readTime reads a time in the policy's zone. One that a change of the clocks skips or repeats gets a warning.
func (p *Policy) readTime(n yamlnode.Node) time.Time {
	moment, doubt := yamltime.Time(n, p.Zone)
	if doubt != "" {
		p.Warnings = append(p.Warnings, n.Position()+": "+doubt)
	}
	return moment
}

// after returns the time a span later, such as a deadline after an extension. Its days are those of the policy's
// zone, so that the hour stays the same when the clocks change, also if the time was written with an offset.
func (p *Policy) after(from time.Time, span time.Duration) time.Time {
	if p.Zone != nil {
		from = from.In(p.Zone)
	}
	return yamltime.Add(from, span)
}

// Terms is a policy as it applies to one student.
type Terms struct {
	// Deadline is the student's own. It is zero if there is none.
	Deadline time.Time
	// Closes is the last moment at which an attempt can count, late or not. It is zero if there is none.
	Closes time.Time

	policy *Policy
}

// For returns the terms of a student. One who has no exception is given the zero Exception.
func (p *Policy) For(exception Exception) Terms {
	terms := Terms{Deadline: cmp.Or(exception.Deadline, p.End), policy: p}
	switch {
	case p.Late == nil:
		terms.Closes = terms.Deadline
	case p.Late.Until > 0:
		terms.Closes = p.after(terms.Deadline, p.Late.Until)
	}
	return terms
}

// ForLogin returns the terms of a student of the web judge.
func (p *Policy) ForLogin(login string) Terms {
	exception, _ := p.exceptionFor(login)
	return p.For(exception)
}

func (p *Policy) exceptionFor(login string) (exception Exception, found bool) {
	folded := class.FoldID(login)
	for _, exception := range p.Exceptions {
		if exception.ID == folded {
			return exception, true
		}
	}
	return Exception{}, false
}

// Accepts reports whether an attempt at some time can count. One at the very deadline is in time.
func (t Terms) Accepts(at time.Time) bool {
	if at.Before(t.policy.Start) {
		return false
	}
	return t.Closes.IsZero() || !at.After(t.Closes)
}

// Closes returns the last moment at which anyone's attempt can count. It is zero if there is none.
func (p *Policy) Closes() time.Time {
	last := p.For(Exception{}).Closes
	for _, exception := range p.Exceptions {
		if own := p.For(exception).Closes; own.After(last) {
			last = own
		}
	}
	return last
}
