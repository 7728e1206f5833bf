// Package marking is the work of a person who marks: finding the next hand-in, and changing marks so that nobody's
// change is lost. The marking pages do it through a Book, and so serve the web judge and "judge mark" alike.
package marking

import (
	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/engine/submission"
)

// Book is where the marks of one assignment are kept. It is safe for concurrent use.
type Book interface {
	// Sheet returns the class as it stands. The caller must not change it.
	Sheet() (*Sheet, error)
	// Files returns the hand-in behind one of the marks of a sheet.
	Files(mark class.Mark) ([]submission.File, error)
	// Change gives edit the present sheet and a clone of its manual marks. If edit returns nil, all that it has
	// changed in the clone is saved and entered in the history under the marker's name. No other change comes between.
	Change(marker string, edit func(now *Sheet, marks *manual.Set) error) error
	// History returns the states of one mark, the oldest first.
	History(key manual.Key) ([]history.Entry, error)
	// Moves returns the scores that a rejudge or a change of rules has moved, the latest first.
	Moves() ([]history.Move, error)
}

// Sheet is a class with its manual marks, at one moment.
type Sheet struct {
	Title string
	// Class is marked. A mark has work behind it unless its HandIn is manual.NoHandIn, and Result then loads its
	// result. Its Submission and Digest need not be set.
	*class.Class
	Manual manual.Set
}

// Refusal is a change that cannot be made, in words for the marker.
type Refusal string

func (r Refusal) Error() string { return string(r) }
