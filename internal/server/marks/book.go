package marks

import (
	"sync"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// Books keeps the marks of every event, and their history. It is safe for concurrent use.
type Books struct {
	db      *storage.DB
	catalog *catalog.Current
	now     func() time.Time

	// mutex is held from reading a sheet until a change to it is saved.
	mutex sync.Mutex
	kept  map[string]*keptSheet
}

// keptSheet is an event's sheet at one revision of the database, with the last entry in the history of each mark.
type keptSheet struct {
	*Sheet
	revision int64
	problems map[string]*problem.Problem
	given    model.ManualMarks
	latest   map[model.MarkKey]model.MarkState
}

// NewBooks returns the books in a database. Now is the clock.
func NewBooks(db *storage.DB, course *catalog.Current, now func() time.Time) *Books {
	return &Books{db: db, catalog: course, now: now, kept: map[string]*keptSheet{}}
}

// Book is the marking.Book of one event.
type Book struct {
	*Books
	event string
}

// Of returns the book of the event with an id.
func (all *Books) Of(event string) *Book { return &Book{Books: all, event: event} }

// Record brings the history of every event up to date. A later move is then measured from the marks as they are now.
func (all *Books) Record() error {
	for _, e := range all.catalog.Get().Events {
		if _, err := all.Of(e.ID).Current(); err != nil {
			return err
		}
	}
	return nil
}

// Current returns the marks as they stand, and enters in the history whatever has changed since it was last called.
func (b *Book) Current() (*Sheet, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	kept, err := b.refresh()
	if err != nil {
		return nil, err
	}
	return kept.Sheet, nil
}

func (b *Book) refresh() (*keptSheet, error) {
	// It is not the catalog of a request, which may be older than the last entries in the history.
	course := b.catalog.Get()
	e := course.Event(b.event)
	if e == nil {
		return nil, storage.ErrNotFound
	}
	revision, err := b.db.Revision()
	if err != nil {
		return nil, err
	}
	kept := b.kept[b.event]
	if kept != nil && kept.revision == revision && kept.Event == e {
		return kept, nil
	}
	fresh := &keptSheet{revision: revision, problems: course.Problems}
	if kept != nil {
		fresh.latest = kept.latest
	} else if fresh.latest, err = b.readLatest(); err != nil {
		return nil, err
	}
	changed, err := b.markAgain(e, kept, fresh)
	if err != nil {
		return nil, err
	}
	states := changed.compareWith(fresh.latest, b.now())
	if err := b.db.SaveMarkStates(b.event, states); err != nil {
		return nil, err
	}
	fresh.remember(states)
	b.kept[b.event] = fresh
	return fresh, nil
}

// fewStudents is how many it is quicker to read one by one, than to read the class.
const fewStudents = 50

// markAgain sets the fresh sheet, and returns one with the students whose marks may differ from the kept sheet's.
// Most changes are a few students' new attempts, and the rest of a large class is then left as it was.
func (b *Book) markAgain(e *contest.Event, kept, fresh *keptSheet) (changed *Sheet, err error) {
	var users []int64
	isPartial := false
	if kept != nil && kept.Event == e {
		if users, isPartial, err = b.db.Submitters(kept.revision); err != nil {
			return nil, err
		}
	}
	if isPartial && len(users) <= fewStudents {
		facts, err := gatherFor(b.db, e, fresh.problems, users)
		if err != nil {
			return nil, err
		}
		fresh.given = kept.given
		changed = newSheet(b.db, e, facts, fresh.given)
		fresh.Sheet = kept.updated(changed)
		return changed, nil
	}
	facts, err := Gather(b.db, e, fresh.problems)
	if err != nil {
		return nil, err
	}
	if fresh.given, err = b.db.ManualMarks(b.event); err != nil {
		return nil, err
	}
	fresh.Sheet = newSheet(b.db, e, facts, fresh.given)
	return fresh.Sheet, nil
}

func (b *Book) readLatest() (map[model.MarkKey]model.MarkState, error) {
	states, err := b.db.LatestMarkStates(b.event)
	latest := map[model.MarkKey]model.MarkState{}
	for _, state := range states {
		latest[state.MarkKey] = state
	}
	return latest, err
}

func (kept *keptSheet) remember(states []*model.MarkState) {
	for _, state := range states {
		kept.latest[state.MarkKey] = *state
	}
}

// Sheet is part of marking.Book.
func (b *Book) Sheet() (*marking.Sheet, error) {
	sheet, err := b.Current()
	if err != nil {
		return nil, err
	}
	return &sheet.Sheet, nil
}

// Files is part of marking.Book.
func (b *Book) Files(mark class.Mark) ([]submission.File, error) {
	sheet, err := b.Current()
	if err != nil {
		return nil, err
	}
	s, found := sheet.Counted(mark)
	if !found {
		return nil, marking.Refusal("Another attempt has just come to count. Load the page again.")
	}
	return b.db.Files(s.ID)
}

// Change is part of marking.Book.
func (b *Book) Change(marker string, edit func(*marking.Sheet, *manual.Set) error) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	kept, err := b.refresh()
	if err != nil {
		return err
	}
	edited := kept.Manual.Clone()
	if err := edit(&kept.Sheet.Sheet, &edited); err != nil {
		return err
	}
	changed := model.ManualMarks{Marks: map[model.MarkKey]manual.Mark{}, Shared: edited.Shared}
	for _, key := range kept.Manual.Changed(edited) {
		changed.Marks[kept.StoredKey(key)] = edited.Marks[key]
	}
	states, err := b.statesAfter(kept, changed, marker)
	if err != nil {
		return err
	}
	if err := b.db.SaveManualMarks(b.event, changed, states); err != nil {
		return err
	}
	kept.remember(states)
	return nil
}

// History is part of marking.Book.
func (b *Book) History(key manual.Key) ([]history.Entry, error) {
	sheet, err := b.Current()
	if err != nil {
		return nil, err
	}
	states, err := b.db.MarkHistory(b.event, sheet.StoredKey(key))
	var entries []history.Entry
	for _, state := range states {
		entries = append(entries, sheet.entryOf(state))
	}
	return entries, err
}

// Moves is part of marking.Book.
func (b *Book) Moves() ([]history.Move, error) {
	sheet, err := b.Current()
	if err != nil {
		return nil, err
	}
	states, err := b.db.MovedMarkStates(b.event)
	byID := map[int64]history.Entry{}
	for _, state := range states {
		byID[state.ID] = sheet.entryOf(state)
	}
	var moves []history.Move
	for _, state := range states {
		if state.MovedFrom != 0 {
			moves = append(moves, history.Move{Before: byID[state.MovedFrom], After: byID[state.ID]})
		}
	}
	return moves, err
}
