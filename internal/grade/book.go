package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/history"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/grade/resultsdb"
)

// Book is the marking.Book of a folder that a grading wrote. It saves to that grading's marks.yaml. Other books,
// gradings and editors may work on the same folder at the same time.
type Book struct {
	engine *engine.Engine
	// request has only Out, JudgeVersion and Warn.
	request Request
	db      *resultsdb.DB

	// latest can be read at any time. It is replaced only within locked.
	latest atomic.Pointer[snapshot]
	mutex  sync.Mutex
}

// snapshot is one grading, marked with one state of its marks.yaml. It never changes.
type snapshot struct {
	*Grading
	// serial tells the grading, and unpacked is the folder that has its hand-ins.
	serial   int
	unpacked string
}

// OpenBook opens the folder request.Out. Of the rest of the request, it needs only JudgeVersion and Warn.
func OpenBook(ctx context.Context, e *engine.Engine, request Request) (*Book, error) {
	path := filepath.Join(request.Out, databaseFile)
	if !exists(path) {
		return nil, fmt.Errorf(`%s has no %s; --out must name a folder that "judge grade" wrote`,
			request.Out, databaseFile)
	}
	db, err := resultsdb.Open(path)
	if err != nil {
		return nil, failure(err)
	}
	request.Warn = onceEach(request.Warn)
	b := &Book{engine: e, request: request, db: db}
	if err := b.locked(ctx, func(*snapshot) error { return nil }); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return b, nil
}

// Close brings the folder's files up to date, and closes the book.
func (b *Book) Close() error {
	err := b.Publish(context.Background())
	if err != nil {
		err = fmt.Errorf("%s and the feedback may lack the latest marks: %w", gradesFile, err)
	}
	return errors.Join(err, failure(b.db.Close()))
}

// MarksPath returns the file that marks are saved to.
func (b *Book) MarksPath() string { return b.latest.Load().pathToSave() }

// locked calls use with the folder as it is now, and keeps every other judge from changing it meanwhile.
func (b *Book) locked(ctx context.Context, use func(now *snapshot) error) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	unlock, err := lockMarks(b.request.Out)
	if err != nil {
		return failure(err)
	}
	defer unlock()
	if !b.isCurrent(b.latest.Load()) {
		if err := b.refresh(ctx); err != nil {
			return err
		}
	}
	return use(b.latest.Load())
}

// isCurrent is false after an error too, which refresh then meets and reports.
func (b *Book) isCurrent(s *snapshot) bool {
	status, err := b.db.Status()
	if s == nil || err != nil || status.Serial != s.serial {
		return false
	}
	marks, err := s.readMarksFile()
	return err == nil && marks.isSame(s.marks)
}

// refresh takes in a new grading, or what others have done to marks.yaml.
func (b *Book) refresh(ctx context.Context) (err error) {
	status, err := b.db.Status()
	if err != nil {
		return failure(err)
	}
	if status.Serial == 0 {
		return fmt.Errorf(`%s was graded by an earlier judge, or not to the end; run "judge grade" on it again, `+
			"which judges only what is new and keeps the marks", b.request.Out)
	}
	old := b.latest.Load()
	if old != nil && old.serial == status.Serial {
		return b.follow(old)
	}
	fresh := &snapshot{serial: status.Serial}
	if fresh.unpacked, err = os.MkdirTemp(b.engine.Scratch(), "book-"); err != nil {
		return failure(err)
	}
	fresh.Grading, err = recall(ctx, b.engine, b.db, b.request, fresh.unpacked)
	if err == nil {
		err = b.follow(fresh)
	}
	// What cannot be removed goes with the engine's scratch folder.
	if err != nil {
		_ = os.RemoveAll(fresh.unpacked)
	} else if old != nil {
		_ = os.RemoveAll(old.unpacked)
	}
	return err
}

// follow marks a grading with its marks.yaml as that is now.
func (b *Book) follow(s *snapshot) error {
	marks, err := s.readMarksFile()
	if err != nil {
		return err
	}
	next := s.clone()
	if err := next.readPolicyAgain(marks); err != nil {
		return err
	}
	return b.adopt(next, "")
}

func (s *snapshot) clone() *snapshot {
	grading := *s.Grading
	return &snapshot{Grading: &grading, serial: s.serial, unpacked: s.unpacked}
}

// adopt marks a snapshot, enters what has changed in the history, and makes it the latest.
func (b *Book) adopt(next *snapshot, marker string) error {
	if err := next.mark(); err != nil {
		return failure(err)
	}
	entries, _, err := next.compareWithHistory(marker)
	if err != nil {
		return failure(err)
	}
	if len(entries) > 0 {
		if err := errors.Join(b.db.SetPublished(""), b.db.Append(entries)); err != nil {
			return failure(err)
		}
	}
	b.latest.Store(next)
	return nil
}

// current waits for the lock only if something has changed.
func (b *Book) current() (*snapshot, error) {
	latest := b.latest.Load()
	if b.isCurrent(latest) {
		return latest, nil
	}
	err := b.locked(context.Background(), func(now *snapshot) error {
		latest = now
		return nil
	})
	return latest, refusal(err)
}

// refusal makes a fault in the instructor's files one that the marker is shown.
func refusal(err error) error {
	if _, isFailure := errors.AsType[*Failure](err); err == nil || isFailure {
		return err
	}
	return marking.Refusal(err.Error())
}

// Sheet returns the class as it stands.
func (b *Book) Sheet() (*marking.Sheet, error) {
	now, err := b.current()
	if err != nil {
		return nil, err
	}
	return now.markingSheet(), nil
}

func (s *snapshot) markingSheet() *marking.Sheet {
	c := *s.Class
	c.Result = func(mark class.Mark) (*result.Result, error) {
		r, err := s.load(mark)
		if errors.Is(err, errUnfinished) {
			return nil, refusal(err)
		}
		return r, err
	}
	return &marking.Sheet{Title: filepath.Base(realPath(s.request.Out)), Class: &c, Manual: s.policy.Manual}
}

// Files returns the hand-in behind a mark, as it was graded.
func (b *Book) Files(mark class.Mark) ([]submission.File, error) {
	if mark.Submission == nil {
		return nil, nil
	}
	now := b.latest.Load()
	w := now.workOf(mark)
	if w == nil {
		return nil, marking.Refusal("The folder has just been graded again. Load the page again.")
	}
	if w.unreadable != nil {
		return nil, nil // its result says why
	}
	var files []submission.File
	for _, name := range mark.Submission.Files {
		data, err := mark.Submission.Read(name, maxShown)
		if err != nil {
			return nil, refusal(changedError(now.request.Download))
		}
		files = append(files, submission.File{Name: name, Data: data})
	}
	// The files of a folder are read where they lie, so they may have been edited.
	digest, err := mark.Submission.Digest(now.Class.Problems[w.problem].ID, mark.Language)
	if err != nil || digest != mark.Digest {
		return nil, refusal(changedError(now.request.Download))
	}
	return files, nil
}

// Change saves what edit changes to marks.yaml, and enters it in the history.
func (b *Book) Change(marker string, edit func(now *marking.Sheet, marks *manual.Set) error) error {
	var editErr error
	err := b.locked(context.Background(), func(now *snapshot) error {
		wanted := now.policy.Manual.Clone()
		if editErr = edit(now.markingSheet(), &wanted); editErr != nil {
			return nil
		}
		next, err := now.save(wanted)
		if next == nil {
			return err
		}
		return b.adopt(next, marker)
	})
	return cmp.Or(editErr, refusal(err))
}

// History returns the states of one mark, the oldest first.
func (b *Book) History(key manual.Key) ([]history.Entry, error) {
	if _, err := b.current(); err != nil {
		return nil, err
	}
	return b.db.History(key.Student, key.Problem)
}

// Moves returns the scores that a grading or a change of the rules has moved, the latest first.
func (b *Book) Moves() ([]history.Move, error) {
	now, err := b.current()
	if err != nil {
		return nil, err
	}
	entries, err := b.db.AllHistory()
	if err != nil {
		return nil, err
	}
	// The history also has students and problems that are no longer graded.
	isGraded := map[manual.Key]bool{}
	for _, s := range now.Class.Students {
		for _, p := range now.Class.Problems {
			isGraded[manual.Key{Student: s.Key, Problem: p.ID}] = true
		}
	}
	var moves []history.Move
	last := map[manual.Key]history.Entry{}
	for _, after := range entries {
		key := manual.Key{Student: after.Student, Problem: after.Problem}
		before, hasBefore := last[key]
		last[key] = after
		isMarkersAlone := before.Manual != after.Manual && reflect.DeepEqual(before.Judged, after.Judged)
		if hasBefore && isGraded[key] && !isMarkersAlone && history.HasMoved(before, after) {
			moves = append(moves, history.Move{Before: before, After: after})
		}
	}
	slices.Reverse(moves)
	return moves, nil
}
