package model

import (
	"time"

	"github.com/judge/judge/internal/engine/result"
)

// Fall is what brought down a solution of a match, beyond the problem's own cases.
type Fall string

// The falls. A solution that has none Stands.
const (
	Stands      Fall = ""
	ToChallenge Fall = "challenge"
	// ToAddedTest is to another's successful challenge, which joined the system tests.
	ToAddedTest Fall = "test"
)

// Outcome is what came of a challenge.
type Outcome string

// The outcomes. A Withdrawn challenge was struck out by the organiser, and counts for nothing.
const (
	Succeeded Outcome = "succeeded"
	Failed    Outcome = "failed"
	Withdrawn Outcome = "withdrawn"
)

// Challenge is an input that one competitor offered against another's solution.
type Challenge struct {
	ID, User, Submission int64
	Event, Problem       string
	Time                 time.Time
	// Input is as Problem.ReadQuestion reads it.
	Input   string
	Outcome Outcome
	// Result is what the solution did with it. Lists of a whole event's challenges leave it out, and Input too.
	Result result.Case
}
