// Package contest has the rules of assignments and contests: who may see and
// submit what and when, which attempt counts, and who leads. It stores nothing.
package contest

import (
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/model"
)

// Board is how competitors are ranked, named as in the file.
type Board string

// The scoreboards.
const (
	NoBoard Board = "none"
	Points  Board = "points"
	ICPC    Board = "icpc"
	Falling Board = "falling"
)

// Event is an assignment or a contest. Its zero value is open practice: no times, no cap, and full feedback.
type Event struct {
	ID, Title string
	// Description is Markdown, which students see from the start.
	Description string
	IsContest   bool
	// Problems has ids. No problem is in two events.
	Problems []string

	// Start and End are zero where there is none. Zone is the one to show them in.
	Start, End time.Time
	Zone       *time.Location
	// Extra has the later end of each student with extra time, by folded login.
	Extra map[string]time.Time
	// Practice takes submissions after it is over, which do not count.
	Practice bool

	// Attempts caps a student's submissions to each problem, unless it is 0.
	Attempts int
	// LastCounts counts the last attempt, and not the best.
	LastCounts bool
	// VerdictAlone keeps the cases and the score from a student until it is over.
	VerdictAlone bool
	// Counterexamples gives a failed submission its smallest failing input.
	Counterexamples bool

	Board Board
	// Freeze is how long before End an ICPC board stops showing verdicts, and Penalty what a rejected attempt costs.
	Freeze, Penalty time.Duration
}

// HasBoard reports whether there is a scoreboard.
func (e *Event) HasBoard() bool { return e.Board != "" && e.Board != NoBoard }

// HasBegun reports whether students may know its problems.
func (e *Event) HasBegun(now time.Time) bool { return !now.Before(e.Start) }

// EndFor returns a user's own end, which is zero if there is none.
func (e *Event) EndFor(u model.User) time.Time {
	if end, extended := e.Extra[model.Fold(u.Login)]; extended {
		return end
	}
	return e.End
}

// IsOpenTo reports whether a submission by a user at some time counts. One at the very end does.
func (e *Event) IsOpenTo(u model.User, at time.Time) bool {
	return e.HasBegun(at) && (e.End.IsZero() || !at.After(e.EndFor(u)))
}

// IsOver reports whether it has ended for everyone. Only then is anything disclosed.
func (e *Event) IsOver(now time.Time) bool {
	for _, end := range e.Extra {
		if !now.After(end) {
			return false
		}
	}
	return !e.End.IsZero() && now.After(e.End)
}

// JudgesSamplesInView reports whether students see only what the samples give.
func (e *Event) JudgesSamplesInView(now time.Time) bool { return e.Board == Falling && !e.IsOver(now) }

// View returns what a student may see of their own result.
func (e *Event) View(r *result.Result, now time.Time) result.View {
	view := r.View(false)
	if !e.Counterexamples {
		view.Counterexample = nil
	}
	if e.JudgesSamplesInView(now) {
		view = view.Samples()
	}
	if e.VerdictAlone && !e.IsOver(now) {
		view = view.VerdictAlone()
	}
	return view
}

// Preview returns a submission with only as much of its summary as View would show.
func (e *Event) Preview(s model.Submission, now time.Time) model.Submission {
	if e.Board == Falling {
		s.Score = nil // the judge's is not the one that counts
	}
	if e.JudgesSamplesInView(now) {
		s.Verdict, s.SamplesOnly = s.SampleVerdict, true
		// A hidden case can decide whether it took an attempt, too.
		s.Free = s.Free && (s.Verdict == result.CE || s.Verdict == result.JE)
	}
	if e.VerdictAlone && !e.IsOver(now) {
		s.Score, s.SampleVerdict = nil, ""
	}
	return s
}
