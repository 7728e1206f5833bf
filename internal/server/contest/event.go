// Package contest has the rules of assignments and contests: who may see and submit what and when, and who leads.
// The rules of a mark are in package policy. It stores nothing.
package contest

import (
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/policy"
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
	// File is the path that it was read from, or "" for the practice problems.
	File string
	// Problems has ids. Two events may share a problem only if one is over before the other begins.
	Problems []string
	// Only has the folded logins of the students that it is for. If it is nil, it is for all.
	Only map[string]bool

	// Policy has the times, and the rules of a mark. Its Zone is also the one in which pages show times.
	policy.Policy
	// Practice takes submissions after it is over, which do not count.
	Practice bool

	// Attempts caps a student's submissions to each problem, unless it is 0.
	Attempts int
	// VerdictAlone keeps the cases and the score from a student until it is over.
	VerdictAlone bool
	// Counterexamples gives a failed submission its smallest failing input.
	Counterexamples bool

	Board Board
	// Freeze is how long before End an ICPC board stops showing verdicts, and Penalty what a rejected attempt costs.
	Freeze, Penalty time.Duration
	// HoldsFreeze keeps the board frozen after the end, until the organiser reveals it.
	HoldsFreeze bool
	// IsPublic shows the students' board to anyone, with no sign-in.
	IsPublic bool
	// Challenge is the length of a match's challenge phase, and Intermission that of the pause before it.
	Challenge, Intermission time.Duration
}

// HasBoard reports whether there is a scoreboard.
func (e *Event) HasBoard() bool { return e.Board != "" && e.Board != NoBoard }

// HasBegun reports whether students may know its problems.
func (e *Event) HasBegun(now time.Time) bool { return !now.Before(e.Start) }

// EndFor returns a user's own end, which is zero if there is none.
func (e *Event) EndFor(u model.User) time.Time { return e.ForLogin(u.Login).Deadline }

// IsOpenTo reports whether a submission by a user at some time counts.
func (e *Event) IsOpenTo(u model.User, at time.Time) bool {
	return e.IsFor(u) && e.ForLogin(u.Login).Accepts(at)
}

// ClosesFor returns when a user's late hand-ins close, or without those their end. It is zero if there is none.
func (e *Event) ClosesFor(u model.User) time.Time { return e.ForLogin(u.Login).Closes }

// LatenessOf describes a student's attempt at some time, if it is late and yet can count. Else it returns nil.
func (e *Event) LatenessOf(u model.User, at time.Time) *policy.Lateness {
	if e.Late == nil || u.Role != model.Student || !e.IsFor(u) {
		return nil
	}
	return e.ForLogin(u.Login).Lateness(at)
}

// IsOver reports whether nobody can hand in any more, not even late, or challenge. Only then is anything disclosed.
func (e *Event) IsOver(now time.Time) bool {
	if !now.After(e.End) {
		return false
	}
	closes := e.Closes()
	return !closes.IsZero() && now.After(closes.Add(e.Intermission+e.Challenge))
}

// IsRunning reports whether it has begun, and is not over.
func (e *Event) IsRunning(now time.Time) bool { return e.HasBegun(now) && !e.IsOver(now) }

// IsFor reports whether a user may know of it. Staff may know of every event.
func (e *Event) IsFor(u model.User) bool {
	return e.Only == nil || u.Role.IsStaff() || e.Only[class.FoldID(u.Login)]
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
		s = onSamplesAlone(s)
		s.SamplesOnly = true
		// A hidden case can decide whether it took an attempt, too.
		s.Free = s.Free && (s.Verdict == result.CE || s.Verdict == result.JE)
	}
	if e.VerdictAlone && !e.IsOver(now) {
		s.Score = nil
		s.SampleVerdict = ""
	}
	return s
}

// onSamplesAlone takes from a submission what the system tests said. All may know of a challenge that it fell to.
func onSamplesAlone(s model.Submission) model.Submission {
	s.Verdict = s.SampleVerdict
	s.Untested = false
	if s.Fell != model.ToChallenge {
		s.Fell = model.Stands
		s.FellTo = 0
	}
	return s
}
