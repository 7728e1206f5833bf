// Package class is the record of a graded class: who is in it, what they
// handed in and their marks. It is data that the readers of hand-ins, the
// grader and the writers of reports share, and it decides nothing.
package class

import (
	"slices"
	"time"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
)

// Person is a row of a roster or of a gradebook.
type Person struct {
	Name, ID string
	// Aliases are the other ids that a hand-in may carry: a login, an e-mail address, a platform's own number.
	Aliases []string
	// RowNumber is from a roster's column that only counts its rows. It is no id, but a hand-in, a file of times, a
	// marks.yaml or a history of marks may know the person by it.
	RowNumber string
	// Listing is the zero value unless a platform's sheet has the person.
	Listing Listing
}

// Listing is what a Canvas export or a Moodle worksheet says of a person.
type Listing struct {
	Platform            Platform
	Number, Name, Group string
	// Submitted says that the platform has a hand-in.
	Submitted bool
	// OffRoster says that there is a roster too, which lacks the person.
	OffRoster bool
}

// Platform is the system that a download came from.
type Platform string

// The platforms. A plain folder or zip has none.
const (
	Canvas      Platform = "canvas"
	Moodle      Platform = "moodle"
	Blackboard  Platform = "blackboard"
	Brightspace Platform = "brightspace"
)

// MatchedByName is the note of a student whose hand-in has none of their ids.
const MatchedByName = "matched to the roster by name alone"

// Origin is where a hand-in stood in the download.
type Origin struct {
	Platform Platform
	// Number is Canvas's user id or anonymous id, Moodle's participant number or Brightspace's user number. It is a
	// group's if IsGroup is set. Blackboard has none.
	Number  string
	IsGroup bool
	// Late says that the download marks it so.
	Late bool
	// HandedIn is the time in the download's names, and zero if they have none. The names give no zone, so it is
	// the time that the platform's clock showed, written as if in UTC.
	HandedIn time.Time
	// Entries are its own files or folders at the top of the download, by their names there.
	Entries []string
}

// Student is someone who is on the roster, or handed in, or both.
type Student struct {
	Person
	// Key is unique in the class, also in lower case, and the same at each grading with one roster. It is safe as a
	// file's name.
	Key string
	// KeyWithoutRoster is the Key that the hand-in alone gives, and empty if there is none.
	KeyWithoutRoster string
	Origin           Origin
	// Refusal says why the hand-in was not read, in words for the student.
	Refusal string
	// Doubt says why the student's work may not be what was found, or not found. Their scores are then empty.
	Doubt string
	// Disputed says that the hand-in's name and number fit different people, so that its number identifies nobody.
	Disputed bool
	// Notes are short phrases for the instructor, such as "not on the roster". They never name another student.
	Notes []string
	// Marks has one for each of the class's problems, in order.
	Marks []Mark
	// Total is the sum of the scores, and nil if any is. TotalBeforePenalty leaves out only the late penalty.
	Total, TotalBeforePenalty *float64
}

// Mark is one student's standing on one problem.
type Mark struct {
	// Submission is nil if nothing was handed in. Its Name is the student's own name for the file or folder.
	Submission *submission.Submission
	// Language is set where the files alone would not tell.
	Language string

	// Digest is the same for identical submissions to a problem.
	Digest  string
	Verdict result.Verdict
	// Judged is the judge's score, and Score is what counts, after penalties and
	// manual marks. Both are nil after a judge error, unless a manual mark sets Score.
	// Score is also nil where the student has a Doubt.
	Judged, Score *float64
	// Reasons say why Score is not Judged, in words for the student.
	Reasons []string
	// Pending says why there is no Score, and Missing why no work counts although there is some. Both are in words
	// for the student, and may be empty.
	Pending, Missing string
	// HandIn stands for the work that counts, as in a manual mark.
	HandIn string
	// Marking is how far markers have come. Comments has theirs on this very hand-in.
	Marking  manual.State
	Comments []manual.Comment
	// UncaughtFailure is an input on which the submission fails, though it is accepted.
	UncaughtFailure *result.Counterexample
}

// Class is a class, graded on some problems.
type Class struct {
	Problems []*problem.Problem
	// Students is ordered by name.
	Students []*Student
	// Result loads the full result behind a mark that has a Submission. Results
	// are large and classes too, so use one at a time and do not keep it.
	Result func(Mark) (*result.Result, error)
}

// IsFromPlatform reports whether any hand-in came from a platform's download.
func (c *Class) IsFromPlatform() bool {
	return slices.ContainsFunc(c.Students, func(s *Student) bool { return s.Origin.Platform != "" })
}
