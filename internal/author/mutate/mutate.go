// Package mutate makes small changes to Go or Python source. Each is an edit of the text,
// so that the rest of the file keeps its layout and a diff shows only the change.
package mutate

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxMutants is the most that one program may give.
const MaxMutants = 5000

// Kind is a family of changes.
type Kind string

// The kinds of change.
const (
	Operator  Kind = "operator"
	Condition Kind = "condition"
	Bound     Kind = "bound"
	Constant  Kind = "constant"
	Opposite  Kind = "opposite"
	Dropped   Kind = "dropped"
)

// Mutant is a file with one change.
type Mutant struct {
	File string
	Line int
	Kind Kind

	original   string
	start, end int
	// built does the same as shown, in a form that compiles. In Go it still mentions what shown leaves unused.
	shown, built string
}

// Source returns the changed file, to compile.
func (m Mutant) Source() string { return m.original[:m.start] + m.built + m.original[m.end:] }

// Lines returns the whole lines that change, before and after. After is empty if they are dropped.
func (m Mutant) Lines() (before, after string) {
	head := m.original[strings.LastIndexByte(m.original[:m.start], '\n')+1 : m.start]
	tail, _, _ := strings.Cut(m.original[m.end:], "\n")
	after = head + m.shown + tail
	if strings.TrimSpace(after) == "" {
		after = ""
	}
	return head + m.original[m.start:m.end] + tail, after
}

// ErrTooMany is the error for a program with more than MaxMutants.
var ErrTooMany = errors.New("too many mutants")

// finish puts mutants in the order of the source, and drops those that repeat another or change nothing.
func finish(mutants []Mutant) ([]Mutant, error) {
	if len(mutants) > MaxMutants {
		return nil, fmt.Errorf("%w: it has %d, and the limit is %d", ErrTooMany, len(mutants), MaxMutants)
	}
	slices.SortStableFunc(mutants, func(a, b Mutant) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.start-b.start)
	})
	return distinct(mutants), nil
}

func distinct(mutants []Mutant) []Mutant {
	seen := map[[sha256.Size]byte]bool{}
	return slices.DeleteFunc(mutants, func(m Mutant) bool {
		source := m.Source()
		key := sha256.Sum256([]byte(m.File + "\x00" + source))
		repeated := seen[key] || source == m.original
		seen[key] = true
		return repeated
	})
}
