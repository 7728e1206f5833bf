package marking

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/problem"
)

// Work is one student's work on one problem, on a sheet.
type Work struct {
	Student *class.Student
	Problem *problem.Problem
	Mark    *class.Mark
}

// Key is what its manual mark is kept under.
func (w Work) Key() manual.Key { return manual.Key{Student: w.Student.Key, Problem: w.Problem.ID} }

// IsHandedIn reports whether there are files and a result behind the mark.
func (w Work) IsHandedIn() bool { return w.Mark.HandIn != manual.NoHandIn }

// Alias stands for a student in an address, which must not give their name away to a marker.
func Alias(s *class.Student) string {
	sum := sha256.Sum256([]byte("alias " + s.Key))
	return hex.EncodeToString(sum[:6])
}

// HiddenName is what a student is called while names are hidden.
func HiddenName(s *class.Student) string { return "Student " + strings.ToUpper(Alias(s)[:6]) }

// Ordered returns the students by name or, while names are hidden, in an order that tells nothing of them.
func (sheet *Sheet) Ordered(hidesNames bool) []*class.Student {
	if !hidesNames {
		return sheet.Students
	}
	aliases := make(map[*class.Student]string, len(sheet.Students))
	for _, s := range sheet.Students {
		aliases[s] = Alias(s)
	}
	byAlias := func(a, b *class.Student) int { return strings.Compare(aliases[a], aliases[b]) }
	return slices.SortedFunc(slices.Values(sheet.Students), byAlias)
}

// Column returns the place of the problem with an id, or -1.
func (sheet *Sheet) Column(problemID string) int {
	return slices.IndexFunc(sheet.Problems, func(p *problem.Problem) bool { return p.ID == problemID })
}

// WorkOf returns a student's work on the problem in some column.
func (sheet *Sheet) WorkOf(s *class.Student, column int) Work {
	return Work{Student: s, Problem: sheet.Problems[column], Mark: &s.Marks[column]}
}

// Find returns the work of the student with an alias.
func (sheet *Sheet) Find(alias, problemID string) (w Work, found bool) {
	row := slices.IndexFunc(sheet.Students, func(s *class.Student) bool { return Alias(s) == alias })
	column := sheet.Column(problemID)
	if row < 0 || column < 0 {
		return Work{}, false
	}
	return sheet.WorkOf(sheet.Students[row], column), true
}

// Version stands for all that a marker saw of some work. It is another once the mark or the hand-in has changed.
func (sheet *Sheet) Version(w Work) string {
	return sheet.Manual.Marks[w.Key()].Version() + " " + w.Mark.HandIn
}

// Conflict is a change that was made from a page that no longer shows how things stand.
type Conflict string

func (c Conflict) Error() string { return string(c) }

// CheckVersion returns a Conflict if some work has changed since a marker saw it at some Version.
func (sheet *Sheet) CheckVersion(w Work, seen string) error {
	present := sheet.Manual.Marks[w.Key()]
	seenMark, seenHandIn, _ := strings.Cut(seen, " ")
	switch {
	case seenHandIn != w.Mark.HandIn:
		return Conflict("Another hand-in has come to count since you opened this page, so nothing was saved. " +
			"It is shown below. Check your marks against it, and save again.")
	case seenMark != present.Version():
		return Conflict(cmp.Or(present.By, "Someone") + " changed this mark while you had it open, so yours was not " +
			"saved. The form has their changes, with yours on top. Compare it with “Saved”, and save again.")
	}
	return nil
}

// Save gives some work a mark, unless it has changed since the marker saw it at some Version. It returns what it saved.
func Save(book Book, w Work, seen string, mark manual.Mark) (manual.Mark, error) {
	err := book.Change(mark.By, func(now *Sheet, marks *manual.Set) error {
		w, found := now.Find(Alias(w.Student), w.Problem.ID)
		if !found {
			return Refusal("This student or problem is no longer in the assignment.")
		}
		if err := now.CheckVersion(w, seen); err != nil {
			return err
		}
		if err := Check(mark, w.Problem); err != nil {
			return err
		}
		isGone := func(name string) bool { return findShared(marks, w.Problem.ID, name) < 0 }
		if slices.ContainsFunc(mark.Mistakes, isGone) {
			return errSharedChanged
		}
		mark.HandIn = w.Mark.HandIn
		marks.Marks[w.Key()] = mark
		return nil
	})
	return mark, err
}

// UsedComments returns the texts of the comments on a problem, the most used first.
func (sheet *Sheet) UsedComments(problemID string) []string {
	const most = 50
	uses := map[string]int{}
	for key, mark := range sheet.Manual.Marks {
		if key.Problem != problemID {
			continue
		}
		for _, comment := range mark.Comments {
			uses[comment.Text]++
		}
	}
	byUse := func(a, b string) int { return cmp.Or(uses[b]-uses[a], strings.Compare(a, b)) }
	texts := slices.SortedFunc(maps.Keys(uses), byUse)
	return texts[:min(len(texts), most)]
}
