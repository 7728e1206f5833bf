// Package figures works out the figures that class reports and contest pages give for a problem.
package figures

import (
	"fmt"

	"github.com/judge/judge/internal/util/text"
)

// None stands for a figure that there is nothing to work out from.
const None = "–"

// Entry is how one student did. With no Score, it is not known yet.
// One that is not Judged may have a Score given by hand.
type Entry struct {
	Submitted, Judged, Correct bool
	Score                      *float64
}

// Figures sums up the entries on one problem.
type Figures struct {
	students, submitted, judged, correct int
	high                                 *float64
	correctSum                           float64
}

// Add counts a student.
func (f *Figures) Add(e Entry) {
	f.students++
	if !e.Submitted {
		return
	}
	f.submitted++
	if e.Score == nil {
		return
	}
	if e.Judged {
		f.judged++
	}
	if f.high == nil || *e.Score > *f.high {
		f.high = e.Score
	}
	if e.Correct {
		f.correct++
		f.correctSum += *e.Score
	}
}

// SubmissionRate is the share of the class that handed in.
func (f Figures) SubmissionRate() string { return rate(f.submitted, f.students) }

// SuccessRate is the share of the judged submissions that were accepted.
func (f Figures) SuccessRate() string { return rate(f.correct, f.judged) }

// HighScore is the best score of any submission.
func (f Figures) HighScore() string {
	if f.high == nil {
		return None
	}
	return text.Points(*f.high)
}

// AverageOfCorrect is the mean score of the accepted submissions.
func (f Figures) AverageOfCorrect() string {
	if f.correct == 0 {
		return None
	}
	return text.Points(f.correctSum / float64(f.correct))
}

func rate(part, whole int) string {
	if whole == 0 {
		return None
	}
	return fmt.Sprintf("%d/%d (%.2f%%)", part, whole, 100*float64(part)/float64(whole))
}
