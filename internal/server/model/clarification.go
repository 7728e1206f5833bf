package model

import "time"

// Clarification is a question to the jury with its answer, or an announcement, which is an answer to no question.
type Clarification struct {
	ID    int64
	Event string
	// Problem is empty if it is about the event in general.
	Problem string

	// Asker is 0 in an announcement. Question is for the asker and the jury alone: others get Wording in its place.
	Asker    int64
	Asked    time.Time
	Question string
	Wording  string

	// Answer is empty while the question waits.
	Answer     string
	AnsweredBy int64
	Answered   time.Time
	IsPublic   bool
	// Version counts the answers that it has had.
	Version int
}

// IsAnnouncement reports whether nobody asked for it.
func (c Clarification) IsAnnouncement() bool { return c.Asker == 0 }
