// Package model has the web judge's own types: users, submissions and jobs. It stores nothing and has no rules, so
// every other part of the server can import it without importing SQLite or NATS.
package model

import "github.com/judge/judge/internal/class"

// Role is what a user may do.
type Role string

// The roles.
const (
	Student    Role = "student"
	Assistant  Role = "ta"
	Instructor Role = "instructor"
)

// IsStaff reports whether the role reads and marks everyone's work. Only an instructor also changes the course.
func (r Role) IsStaff() bool { return r == Assistant || r == Instructor }

// User is an account.
type User struct {
	ID int64
	// Login is unique without regard to case. Name is what people see.
	Login, Name string
	Role        Role
	// Aliases are the other ids that a roster gave.
	Aliases  []string
	Disabled bool
}

// Fold returns the form of a login that is unique.
func Fold(login string) string { return class.FoldID(login) }
