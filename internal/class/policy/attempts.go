package policy

import (
	"slices"
	"strconv"
	"time"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/engine/result"
)

// Attempt is what the rules need to know of one submission.
type Attempt struct {
	// ID is the caller's, to find the submission again.
	ID int64
	// Time is zero if it is not known.
	Time time.Time
	// Verdict is empty until there is a result. Score is the judge's, and nil after a judge error.
	Verdict result.Verdict
	Score   *float64
	// Free is what IsFree said of its result.
	Free bool
	// Pending says that it is still to be judged, perhaps for a second time.
	Pending bool
	// Challenged says that it fell to a challenge in a match.
	Challenged bool
	// Digest stands for its files. It is empty on the web judge, where the ID stands for them.
	Digest string
}

// HandIn returns what stands for the attempt in a manual mark. The attempt may be nil.
func (a *Attempt) HandIn() string {
	const digits = 12
	switch {
	case a == nil:
		return manual.NoHandIn
	case a.Digest != "":
		return a.Digest[:min(digits, len(a.Digest))]
	}
	return "submission " + strconv.FormatInt(a.ID, 10)
}

// Work is what one student did on one problem.
type Work struct {
	// Attempts has the earliest first, and only those that the student's terms accept.
	Attempts []Attempt
	// Opened is when the student first saw the problem, or zero if that is not known.
	Opened time.Time
	// Manual is what markers gave this student, and Shared what they gave to the groups that the student is in.
	Manual manual.Mark
	Shared []manual.Shared

	// rubricPoints is what a marker can give to any of the attempts.
	rubricPoints float64
}

// IsFree reports whether a result costs its student no attempt: the judge failed, or no case could be run.
// Work that only a marker reads has no cases, and is an attempt all the same.
func IsFree(r *result.Result) bool {
	if r.Verdict == result.HandedIn {
		return false
	}
	wasRun := func(c result.Case) bool { return c.Verdict != result.CE && c.Verdict != result.Skip }
	return r.Verdict == result.JE || !slices.ContainsFunc(r.Cases, wasRun)
}

// IsJudged reports whether the attempt has a verdict that says something of the student's work.
func (a *Attempt) IsJudged() bool { return a.Verdict != "" && a.Verdict != result.JE }

// IsSpent reports whether the attempt was judged, and was not free.
func (a *Attempt) IsSpent() bool { return a.IsJudged() && !a.Free }

// rank orders attempts by how much they say of the student's work. One of a lower rank never displaces a higher.
func (a *Attempt) rank() int {
	switch {
	case a.IsSpent():
		return 2
	case a.IsJudged():
		return 1
	}
	return 0
}

func (a *Attempt) score() float64 {
	if a.Score == nil {
		return 0
	}
	return *a.Score
}

// Counted returns the best or the last attempt, or nil if there is none. Of equal ones, the best is the earliest,
// or with a rubric the latest, since a student who has tidied their code wants that read.
// One that was free, or has no verdict yet, counts only if there is nothing else.
func (t Terms) Counted(work Work) *Attempt {
	var counted *Attempt
	for i := range work.Attempts {
		attempt := &work.Attempts[i]
		if counted == nil || t.displaces(attempt, counted, work.rubricPoints) {
			counted = attempt
		}
	}
	return counted
}

func (t Terms) displaces(later, earlier *Attempt, rubricPoints float64) bool {
	if later.rank() != earlier.rank() {
		return later.rank() > earlier.rank()
	}
	if t.policy.LastCounts {
		return true
	}
	laterScore := t.afterPenalty(later.score()+rubricPoints, later.Time)
	earlierScore := t.afterPenalty(earlier.score()+rubricPoints, earlier.Time)
	if laterScore != earlierScore {
		return laterScore > earlierScore
	}
	if (later.Verdict == result.AC) != (earlier.Verdict == result.AC) {
		return later.Verdict == result.AC
	}
	return rubricPoints > 0
}

// awaited returns an attempt that has no final verdict and could change the mark, or nil if the mark is settled.
func (t Terms) awaited(points float64, work Work, counted *Attempt) *Attempt {
	isOpen := func(a Attempt) bool { return a.Pending || a.Verdict == result.JE }
	if isOpen(*counted) {
		return counted
	}
	earliestWins := !t.policy.LastCounts && work.rubricPoints == 0
	if earliestWins && t.afterPenalty(counted.score(), counted.Time) >= points {
		return nil // nothing can beat full marks
	}
	rivals := work.Attempts
	if t.policy.LastCounts && !counted.Free {
		// Only a later attempt can displace it.
		position := slices.IndexFunc(rivals, func(a Attempt) bool { return a.ID == counted.ID })
		rivals = rivals[position:]
	}
	if i := slices.IndexFunc(rivals, isOpen); i >= 0 {
		return &rivals[i]
	}
	return nil
}
