// Package marks connects the web judge's database to the files of a class: rosters come in, and reports, feedback
// and gradebooks go out. It hands the attempts to package policy, and has no rule of a mark itself.
package marks

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// Class returns every enabled student with their marks, the manual ones included. Files and results stay in the
// database until they are read.
func Class(db *storage.DB, e *contest.Event, f contest.Facts) (*class.Class, error) {
	sheet, err := SheetWithFiles(db, e, f)
	if err != nil {
		return nil, err
	}
	return sheet.Class, nil
}

// SheetWithFiles is Class, with the manual marks and the submissions that stand behind it.
func SheetWithFiles(db *storage.DB, e *contest.Event, f contest.Facts) (*Sheet, error) {
	given, err := db.ManualMarks(e.ID)
	if err != nil {
		return nil, err
	}
	sheet := newSheet(db, e, f, given)
	return sheet, sheet.attachAll()
}

// ClassForStudents is Class without the manual marks, until those are released.
func ClassForStudents(db *storage.DB, e *contest.Event, f contest.Facts) (*class.Class, error) {
	isReleased, err := db.IsReleased(e.ID)
	if err != nil {
		return nil, err
	}
	if isReleased {
		return Class(db, e, f)
	}
	sheet := newSheet(db, e, f, model.ManualMarks{})
	return sheet.Class, sheet.attachAll()
}

// attachAll gives each mark its submission, or else says why none counts.
func (sheet *Sheet) attachAll() error {
	for _, s := range sheet.Students {
		for i, p := range sheet.Problems {
			mark := &s.Marks[i]
			counted, found := sheet.Counted(*mark)
			if !found {
				mark.Missing = sheet.explainMissing(s, p.ID)
			} else if err := sheet.attach(mark, counted); err != nil {
				return fmt.Errorf("the mark of %s on %s: %w", s.ID, p.ID, err)
			}
		}
	}
	return nil
}

func (sheet *Sheet) attach(mark *class.Mark, s model.Submission) error {
	load := func() ([]submission.File, error) { return sheet.db.Files(s.ID) }
	files, err := load()
	if err != nil {
		return err
	}
	whole := submission.FromFiles(s.Name, files)
	mark.Submission = whole.Deferred(load)
	mark.Digest, err = whole.Digest(s.Problem, s.Language)
	return err
}

// explainMissing tells a student why none of their attempts counts. It gives "" if they made none.
func (sheet *Sheet) explainMissing(s *class.Student, problemID string) string {
	work := sheet.progress[sheet.StoredKey(manual.Key{Student: s.Key, Problem: problemID})]
	switch {
	case work.latest == 0:
		return ""
	case work.latestTime.Before(sheet.Event.Start):
		return "You handed in work before the start, and none after it, so no attempt counts."
	}
	return "You handed in work after the end, so no attempt counts."
}

const longestKey = 64

// key is the login, if that is safe as a file's name. Any other login gets the user's id after a tilde, which no
// safe login has.
func key(u model.User) string {
	safe := strings.Map(func(r rune) rune {
		isAlphanumeric := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
		if isAlphanumeric || strings.ContainsRune("-_.@", r) {
			return r
		}
		return '_'
	}, u.Login)
	safe = strings.Trim(safe[:min(len(safe), longestKey)], ".-")
	if safe == u.Login {
		return safe
	}
	return fmt.Sprintf("%s~%d", cmp.Or(safe, "student"), u.ID)
}
