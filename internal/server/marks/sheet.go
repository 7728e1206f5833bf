package marks

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/class/marking"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

// Sheet is an event's class with its marks, and what stands behind them in the database.
type Sheet struct {
	marking.Sheet
	Event *contest.Event

	db *storage.DB
	// users has everyone by the Key that they have in a class, and keys the reverse.
	users map[string]model.User
	keys  map[int64]string
	// counted has the submission behind each HandIn.
	counted map[string]*model.Submission
	// progress has how far each mark's submissions have come.
	progress map[model.MarkKey]*progress
}

// progress tells the history what has happened to a student's submissions to one problem.
type progress struct {
	// latest is the id of the last one.
	latest     int64
	latestTime time.Time
	rejudges   int
	// isWaiting says that a submission is still to be judged. Even one that cannot change the score may come to count.
	isWaiting bool
}

// newSheet marks every student. It reads neither files nor results, and so is quick.
func newSheet(db *storage.DB, e *contest.Event, f contest.Facts, given model.ManualMarks) *Sheet {
	sheet := &Sheet{
		Event: e, db: db,
		users: map[string]model.User{}, keys: map[int64]string{},
		counted: map[string]*model.Submission{}, progress: map[model.MarkKey]*progress{},
	}
	sheet.Title = e.Title
	sheet.Class = &class.Class{Problems: f.Problems, Result: sheet.result}
	for _, u := range f.Users {
		sheet.keys[u.ID] = key(u)
		sheet.users[key(u)] = u
	}
	sheet.Manual = manual.Set{Marks: map[manual.Key]manual.Mark{}, Shared: given.Shared}
	for stored, mark := range given.Marks {
		if _, isOnSheet := sheet.keys[stored.User]; isOnSheet {
			sheet.Manual.Marks[sheet.KeyOf(stored)] = mark
		}
	}
	sheet.followProgress(f)
	for _, competitor := range e.Competitors(f) {
		sheet.Students = append(sheet.Students, sheet.student(competitor, given))
	}
	slices.SortFunc(sheet.Students, func(a, b *class.Student) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.Key, b.Key))
	})
	return sheet
}

func (sheet *Sheet) followProgress(f contest.Facts) {
	// Each submission finds its student's row by number, which is quicker than by user and problem together.
	rows := make(map[int64][]progress, len(f.Users))
	for _, u := range f.Users {
		row := make([]progress, len(f.Problems))
		rows[u.ID] = row
		for column, p := range f.Problems {
			sheet.progress[model.MarkKey{User: u.ID, Problem: p.ID}] = &row[column]
		}
	}
	for i := range f.Submissions {
		s := &f.Submissions[i]
		soFar := &rows[s.User][sheet.Column(s.Problem)]
		soFar.rejudges += s.Round - 1
		if s.ID > soFar.latest {
			soFar.latest = s.ID
			soFar.latestTime = s.Time
		}
	}
}

// updated returns a copy of the sheet in which some students are as they are on a newer sheet of those alone.
func (sheet *Sheet) updated(part *Sheet) *Sheet {
	whole := *sheet
	whole.Class = &class.Class{Problems: sheet.Problems, Students: slices.Clone(sheet.Students), Result: whole.result}
	for _, newer := range part.Students {
		row := slices.IndexFunc(whole.Students, func(s *class.Student) bool { return s.Key == newer.Key })
		if row >= 0 {
			whole.Students[row] = newer
		}
	}
	whole.counted = maps.Clone(sheet.counted)
	maps.Copy(whole.counted, part.counted)
	whole.progress = maps.Clone(sheet.progress)
	maps.Copy(whole.progress, part.progress)
	return &whole
}

// KeyOf turns the database's key of a mark into the sheet's.
func (sheet *Sheet) KeyOf(stored model.MarkKey) manual.Key {
	return manual.Key{Student: sheet.keys[stored.User], Problem: stored.Problem}
}

// StoredKey turns the sheet's key of a mark into the database's.
func (sheet *Sheet) StoredKey(key manual.Key) model.MarkKey {
	return model.MarkKey{User: sheet.users[key.Student].ID, Problem: key.Problem}
}

// Counted returns the submission behind a mark.
func (sheet *Sheet) Counted(mark class.Mark) (s model.Submission, found bool) {
	if counted := sheet.counted[mark.HandIn]; counted != nil {
		return *counted, true
	}
	return s, false
}

func (sheet *Sheet) student(competitor contest.Competitor, given model.ManualMarks) *class.Student {
	user := competitor.User
	problems := sheet.Problems
	s := &class.Student{
		Person: class.Person{Name: user.Name, ID: user.Login, Aliases: user.Aliases},
		Key:    sheet.keys[user.ID],
		Marks:  make([]class.Mark, len(problems)),
	}
	for i, outcome := range competitor.Mark(s, problems, given) {
		mark := &s.Marks[i]
		stored := model.MarkKey{User: user.ID, Problem: problems[i].ID}
		sheet.progress[stored].isWaiting = slices.ContainsFunc(competitor.Efforts[i].Submissions, isUnjudged)
		counted := competitor.Efforts[i].Submission(outcome.Counted)
		if counted == nil {
			mark.Judged = new(0.0)
			continue
		}
		sheet.counted[mark.HandIn] = new(*counted) // a copy, so that the other attempts can be let go
		mark.Language = counted.Language
		mark.Verdict = cmp.Or(counted.Verdict, result.JE)
		mark.Judged = counted.Score
		if outcome.Awaited == nil || mark.Score != nil {
			continue
		}
		s.Notes = append(s.Notes, problems[i].ID+": "+explainWait(outcome))
		if outcome.Awaited.Pending {
			mark.Pending = "Your work is still to be judged."
		} else {
			mark.Pending = "The judge failed on one of your attempts, which is not your fault."
		}
	}
	return s
}

func isUnjudged(s model.Submission) bool { return s.Status != model.Done }

// explainWait says why a mark has no score yet.
func explainWait(outcome policy.Outcome) string {
	cause := "had a judge error and needs a rejudge"
	if outcome.Awaited.Pending {
		cause = "is still to be judged"
	}
	note := fmt.Sprintf("submission %d %s, so there is no score", outcome.Awaited.ID, cause)
	if outcome.Awaited.ID != outcome.Counted.ID && outcome.Counted.Score != nil {
		note += " (without it, " + text.Points(outcome.Earned) + ")"
	}
	return note
}

func (sheet *Sheet) result(mark class.Mark) (*result.Result, error) {
	s, found := sheet.Counted(mark)
	if !found {
		return nil, storage.ErrNotFound
	}
	if s.Verdict == "" {
		overall := result.Overall{Problem: s.Problem, Submission: s.Name, Verdict: result.JE}
		overall.Message = "It has not been judged yet."
		return &result.Result{Overall: overall}, nil
	}
	return sheet.db.Result(s)
}
