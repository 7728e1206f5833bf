package model

import (
	"time"

	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/class/manual"
)

// MarkKey says whose a mark is, within one event.
type MarkKey struct {
	User    int64
	Problem string
}

// ManualMarks is what markers have given in one event.
type ManualMarks struct {
	Marks  map[MarkKey]manual.Mark
	Shared []manual.Shared
}

// MarkState is one entry in the history of a mark.
type MarkState struct {
	ID int64
	MarkKey
	history.Entry
	// Latest is the id of the student's latest submission to the problem, and Rejudges counts the rejudges of all of
	// them. They tell a new attempt from a rejudge, and both from a change of the rules.
	Latest   int64
	Rejudges int
	// MovedFrom is the ID of the entry before, if a rejudge or a change of the rules has moved the score since.
	MovedFrom int64
}

// Regrade is a student's request to look at a mark again.
type Regrade struct {
	ID int64
	MarkKey
	Time time.Time
	Text string
	// Answer is empty while the request is open.
	Answer, AnsweredBy string
	Answered           time.Time
}
