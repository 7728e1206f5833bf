package web

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/marks"
	"github.com/judge/judge/internal/util/text"
)

// errScores says that a course was reloaded, but its scores could not all be stored.
var errScores = errors.New("the course was reloaded, but not all scores follow it yet")

// errUnconfirmed says that a course was not reloaded, since the instructor must first agree to what that would do.
var errUnconfirmed = errors.New("the reload is not confirmed")

// Reload reads the course again, and makes the scores follow it. If it has a fault, the one before stays.
// It cannot ask anyone first, so it logs what the edited events do at once.
func (s *Server) Reload() error {
	return s.reloadIf(func([]editedEvent) error { return nil })
}

// reloadIf is Reload, unless approve refuses what the edited events would do.
func (s *Server) reloadIf(approve func([]editedEvent) error) error {
	s.recordMarks()
	defer s.recordMarks()
	var edited []editedEvent
	err := s.Catalog.ReloadIf(func(before, after *catalog.Catalog) (err error) {
		if edited, err = s.editedEvents(before, after); err != nil {
			return err
		}
		return approve(edited)
	})
	if errors.Is(err, errUnconfirmed) {
		return err
	}
	if err != nil {
		s.Log.Error("the course was not reloaded", "error", err)
		return err
	}
	for _, e := range edited {
		s.Log.Warn("an edit took effect", "file", e.file, "effects", strings.Join(e.effects, " "))
	}
	s.statements.Clear()
	err = s.Catalog.Rescore(s.Storage)
	s.boards.Clear()
	if err != nil {
		s.Log.Error(errScores.Error(), "error", err)
		return errScores
	}
	for _, warning := range s.Catalog.Get().Warnings {
		s.Log.Warn(warning)
	}
	s.Log.Info("course reloaded", "problems", len(s.Catalog.Get().Problems))
	return nil
}

// editedEvent is one whose file has been edited, added or removed, in a way that an instructor should know of.
type editedEvent struct {
	title, file string
	effects     []string
}

func (s *Server) editedEvents(before, after *catalog.Catalog) (edited []editedEvent, err error) {
	// Both sides get the new problems, so that only the edit of the event makes a difference.
	problems := maps.Clone(before.Problems)
	maps.Copy(problems, after.Problems)
	for _, change := range changesBetween(before, after) {
		e := cmp.Or(change.After, change.Before)
		if change.Before != nil {
			if change.FactsBefore, err = marks.Gather(s.Storage, change.Before, problems); err != nil {
				return nil, err
			}
		}
		if change.After != nil {
			if change.FactsAfter, err = marks.Gather(s.Storage, change.After, problems); err != nil {
				return nil, err
			}
		}
		if change.Given, err = s.Storage.ManualMarks(e.ID); err != nil {
			return nil, err
		}
		if effects := change.Effects(s.Now()); len(effects) > 0 {
			edited = append(edited, editedEvent{e.Title, e.File, effects})
		}
	}
	return edited, nil
}

// changesBetween has a change, with no facts yet, for each event's file that differs between two catalogs.
func changesBetween(before, after *catalog.Catalog) (changes []contest.Change) {
	var common contest.Change
	for id := range before.Problems {
		if after.Problems[id] == nil {
			common.Removed = append(common.Removed, id)
		}
	}
	isPractice := func(e *contest.Event) bool { return e.ID == contest.PracticeID }
	common.Events = slices.DeleteFunc(slices.Clone(after.Events), isPractice)
	seen := map[string]bool{contest.PracticeID: true}
	for _, e := range slices.Concat(after.Events, before.Events) {
		change := common
		change.Before = before.Event(e.ID)
		change.After = after.Event(e.ID)
		if !seen[e.ID] && !reflect.DeepEqual(change.Before, change.After) {
			changes = append(changes, change)
		}
		seen[e.ID] = true
	}
	return changes
}

// askAbout refuses a reload from a page's form until the instructor has ticked the box, which stands for the files as
// they are. A script's request has no onceField, and is not asked.
func (v *visit) askAbout(edited []editedEvent) error {
	if len(edited) == 0 || !v.r.PostForm.Has(onceField) {
		return nil
	}
	var lines, contents []string
	for _, e := range edited {
		data, _ := os.ReadFile(e.file) // it may be gone, which is the edit
		contents = append(contents, e.file, string(data))
		for _, effect := range e.effects {
			lines = append(lines, text.Clip(e.title, 60)+": "+effect)
		}
	}
	confirmation := fingerprint(fmt.Sprintf("%q", contents))
	if v.r.PostFormValue("confirmed") == confirmation {
		return nil
	}
	// The form comes back with what was typed, and makes its box from this field.
	v.r.PostForm.Set("to-confirm", confirmation)
	const question = "Nothing is reloaded yet, since files have been edited. If you go on:\n%s"
	return errors.Join(errUnconfirmed, refusef(statusUnconfirmed, question, strings.Join(lines, "\n")))
}
