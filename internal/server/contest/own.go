package contest

import (
	"slices"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
)

// OwnMark is where a student stands on one problem, as far as they may know.
type OwnMark struct {
	// Counted is the attempt that counts, or nil.
	Counted *model.Submission
	// Score is the one in the gradebook. It is nil if that has none yet, or if it is Withheld.
	Score    *float64
	Withheld bool
	// Penalty is the one of the mark's reasons that is about lateness, or "".
	Penalty string
	// Spent counts the attempts that a cap counts.
	Spent int
	// Mark has the reasons and the comments. It is zero if the score is Withheld.
	Mark class.Mark
}

// WithholdsMarks reports whether students may not know their marks yet.
func (e *Event) WithholdsMarks(now time.Time) bool {
	return e.JudgesSamplesInView(now) || e.VerdictAlone && !e.IsOver(now)
}

// OwnMark works out a student's mark by the policy that the gradebook follows. Own has their submissions to the
// problem, as far as the reader may see them, and opened is when they opened it, if that is known. Given has the manual
// marks that they may see.
func (e *Event) OwnMark(
	u model.User, p *problem.Problem, own []model.Submission, opened time.Time, given model.ManualMarks, withheld bool,
) OwnMark {
	terms := e.ForLogin(u.Login)
	effort := Effort{Opened: opened}
	mark := OwnMark{Withheld: withheld}
	for _, s := range own {
		if terms.Accepts(s.Time) {
			effort.Submissions = append(effort.Submissions, s)
		}
		if !s.Free && !s.Time.Before(e.Start) {
			mark.Spent++
		}
	}
	slices.SortFunc(effort.Submissions, byTime)
	student := &class.Student{Marks: make([]class.Mark, 1)}
	competitor := Competitor{User: u, Terms: terms, Efforts: []Effort{effort}}
	outcomes := competitor.Mark(student, []*problem.Problem{p}, given)
	mark.Counted = effort.Submission(outcomes[0].Counted)
	if !mark.Withheld {
		mark.Score = student.Marks[0].Score
		mark.Mark = student.Marks[0]
		if mark.Counted != nil {
			mark.Mark.Judged = mark.Counted.Score
			late := terms.Lateness(mark.Counted.Time)
			if late != nil && slices.Contains(mark.Mark.Reasons, late.String()) {
				mark.Penalty = late.String()
			}
		}
	}
	return mark
}

// Bearing is what one attempt means for a mark.
type Bearing struct {
	// Brief is a few words for a list, and Sentence gives the reason.
	Brief, Sentence string
	Counts          bool
	// Late is nil unless the attempt was late, and yet can count.
	Late *policy.Lateness
}

// BearingOf says whether one of a user's submissions counts, and why.
func (e *Event) BearingOf(s model.Submission, u model.User, mark OwnMark) Bearing {
	bearing := e.whetherItCounts(s, u, mark)
	bearing.Late = e.LatenessOf(u, s.Time)
	return bearing
}

func (e *Event) whetherItCounts(s model.Submission, u model.User, mark OwnMark) Bearing {
	const doesNotCount = "does not count"
	isCounted := mark.Counted != nil && mark.Counted.ID == s.ID
	switch {
	case u.Role != model.Student:
		return Bearing{Brief: doesNotCount, Sentence: "Only students get marks."}
	case !e.IsFor(u):
		return Bearing{Brief: doesNotCount, Sentence: "The assignment is for other students."}
	case s.Time.Before(e.Start):
		return Bearing{Brief: doesNotCount, Sentence: "This attempt was made before the start, so it does not count."}
	case !e.IsOpenTo(u, s.Time):
		return Bearing{Brief: doesNotCount, Sentence: "This attempt was made after the end, so it does not count."}
	case s.Fell == model.ToChallenge:
		return Bearing{Brief: "fell to a challenge", Counts: isCounted,
			Sentence: "This solution failed on another competitor's input, and has lost its points."}
	case s.Status != model.Done:
		return Bearing{Brief: "may count", Sentence: "Whether this attempt counts depends on its result."}
	case s.Free:
		return Bearing{Brief: "free, " + doesNotCount,
			Sentence: "No case was judged, so this took no attempt, and it cannot lower the mark."}
	case mark.Withheld && !e.LastCounts:
		// Which one is the best would tell of the scores.
		return Bearing{Brief: "may count", Sentence: "The best attempt counts. Which that is, is shown after the end."}
	case isCounted:
		return Bearing{Brief: "counts", Sentence: "This is the attempt that counts.", Counts: true}
	case e.LastCounts:
		return Bearing{Brief: doesNotCount, Sentence: "A later attempt counts in place of this one."}
	case e.LatenessOf(u, s.Time) != nil:
		return Bearing{Brief: doesNotCount,
			Sentence: "After the late penalty, another attempt is at least as good, and counts in place of this one."}
	}
	return Bearing{Brief: doesNotCount,
		Sentence: "Another attempt is at least as good, and counts in place of this one."}
}
