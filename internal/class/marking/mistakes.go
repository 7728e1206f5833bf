package marking

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class/htmlreport"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/engine/result"
)

// Group is the students whose work on a problem has the same verdict on each case.
type Group struct {
	*htmlreport.Mistake
	// ID is the same for the same verdicts.
	ID      string
	Members []Work
}

// Groups sorts the work on the problem in some column by its mistakes. The largest group is first, and the accepted
// work last. Work that the judge failed on, or has yet to judge, is in none.
func (sheet *Sheet) Groups(column int, hidesNames bool) ([]*Group, error) {
	var groups []*Group
	byID := map[string]*Group{}
	for _, s := range sheet.Ordered(hidesNames) {
		w := sheet.WorkOf(s, column)
		if !w.IsHandedIn() || w.Mark.Verdict == result.JE {
			continue
		}
		r, err := sheet.Result(*w.Mark)
		if err != nil {
			return nil, err
		}
		view := r.View(true)
		id := htmlreport.MistakeID(view)
		if byID[id] == nil {
			if hidesNames {
				view = MaskView(s, view)
			}
			byID[id] = &Group{Mistake: htmlreport.DescribeMistake(w.Problem, view), ID: id}
			groups = append(groups, byID[id])
		}
		byID[id].Members = append(byID[id].Members, w)
	}
	size := func(g *Group) int {
		if g.Verdict == result.AC {
			return 0
		}
		return len(g.Members)
	}
	slices.SortStableFunc(groups, func(a, b *Group) int { return size(b) - size(a) })
	return groups, nil
}

// Version stands for the members and their hand-ins, so that a mark goes only to those whom the marker saw.
func (g *Group) Version() string {
	var members []string
	for _, w := range g.Members {
		members = append(members, w.Student.Key+" "+w.Mark.HandIn)
	}
	slices.Sort(members)
	sum := sha256.Sum256([]byte(g.ID + strings.Join(members, "\n")))
	return hex.EncodeToString(sum[:8])
}

// GroupChange is a change to the shared marks of one problem.
type GroupChange struct {
	Book            Book
	Marker, Problem string
}

// Create writes a new shared mark, and gives it to the group with some Version.
func (c GroupChange) Create(group, text string, add *big.Rat) error {
	if err := checkSharedText(text); err != nil {
		return err
	}
	return c.onGroup(group, func(members []Work, marks *manual.Set) error {
		name := freeName(marks, c.Problem, text)
		shared := manual.Shared{Problem: c.Problem, Name: name, Text: text, Add: add, By: c.Marker}
		marks.Shared = append(marks.Shared, shared)
		give(members, name, marks)
		return nil
	})
}

// Give gives a shared mark to those in a group who lack it.
func (c GroupChange) Give(group, name string) error {
	return c.onGroup(group, func(members []Work, marks *manual.Set) error {
		if findShared(marks, c.Problem, name) < 0 {
			return errSharedChanged
		}
		give(members, name, marks)
		return nil
	})
}

// TakeBack takes a shared mark from everyone in a group.
func (c GroupChange) TakeBack(group, name string) error {
	return c.onGroup(group, func(members []Work, marks *manual.Set) error {
		for _, w := range members {
			takeBack(w.Key(), name, marks)
		}
		return nil
	})
}

// Edit changes a shared mark for all who have it, unless it has changed since the marker saw it at some Version.
func (c GroupChange) Edit(name, seen, text string, add *big.Rat) error {
	if err := checkSharedText(text); err != nil {
		return err
	}
	return c.onShared(name, seen, func(i int, marks *manual.Set) {
		marks.Shared[i] = manual.Shared{Problem: c.Problem, Name: name, Text: text, Add: add, By: c.Marker}
	})
}

// Remove takes a shared mark from all who have it, and deletes it.
func (c GroupChange) Remove(name, seen string) error {
	return c.onShared(name, seen, func(i int, marks *manual.Set) {
		marks.Shared = slices.Delete(marks.Shared, i, i+1)
		for key := range marks.Marks {
			if key.Problem == c.Problem {
				takeBack(key, name, marks)
			}
		}
	})
}

const errSharedChanged = Conflict("Someone changed that comment while you had this page open, so nothing was saved. " +
	"Check it, and try again.")

func (c GroupChange) onShared(name, seen string, edit func(i int, marks *manual.Set)) error {
	return c.Book.Change(c.Marker, func(_ *Sheet, marks *manual.Set) error {
		i := findShared(marks, c.Problem, name)
		if i < 0 || marks.Shared[i].Version() != seen {
			return errSharedChanged
		}
		edit(i, marks)
		return nil
	})
}

func (c GroupChange) onGroup(seen string, edit func(members []Work, marks *manual.Set) error) error {
	return c.Book.Change(c.Marker, func(now *Sheet, marks *manual.Set) error {
		column := now.Column(c.Problem)
		if column < 0 {
			return Refusal("This problem is no longer in the assignment.")
		}
		groups, err := now.Groups(column, false)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(groups, func(g *Group) bool { return g.Version() == seen })
		if i < 0 {
			return Conflict("That group has changed since you opened this page, so nothing was saved. " +
				"Check who is in it now, and try again.")
		}
		return edit(groups[i].Members, marks)
	})
}

func checkSharedText(text string) error {
	if text == "" {
		return Refusal("Write a comment, which the students see.")
	}
	return CheckText(text)
}

func findShared(marks *manual.Set, problemID, name string) int {
	isIt := func(s manual.Shared) bool { return s.Problem == problemID && s.Name == name }
	return slices.IndexFunc(marks.Shared, isIt)
}

// freeName makes a name of a text's first words, so that a marks.yaml is easy to read.
func freeName(marks *manual.Set, problemID, text string) string {
	const mostWords, longest = 3, 30
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' })
	stem := strings.Join(words[:min(len(words), mostWords)], "-")
	stem = cmp.Or(stem[:min(len(stem), longest)], "mistake")
	name := stem
	for n := 2; findShared(marks, problemID, name) >= 0; n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	return name
}

// give passes over work that has a mark for an earlier hand-in, which this would confirm unread.
func give(members []Work, name string, marks *manual.Set) {
	for _, w := range members {
		mark := marks.Marks[w.Key()]
		if w.Mark.Marking == manual.Outdated || slices.Contains(mark.Mistakes, name) {
			continue
		}
		if mark.IsBlank() {
			mark.HandIn = w.Mark.HandIn
		}
		mark.Mistakes = append(slices.Clone(mark.Mistakes), name)
		marks.Marks[w.Key()] = mark
	}
}

func takeBack(key manual.Key, name string, marks *manual.Set) {
	mark := marks.Marks[key]
	if !slices.Contains(mark.Mistakes, name) {
		return
	}
	mark.Mistakes = slices.DeleteFunc(slices.Clone(mark.Mistakes), func(other string) bool { return other == name })
	marks.Marks[key] = mark
	if mark.IsBlank() && mark.By == "" {
		delete(marks.Marks, key)
	}
}
