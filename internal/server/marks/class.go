// Package marks connects the web judge's database to the files of a class: rosters come in, and reports, feedback
// and gradebooks go out. It hands the attempts to package policy, and has no rule of a mark itself.
package marks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/policy"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

// handIns reads the submissions behind a class's marks.
type handIns struct {
	db *storage.DB
	// counted has the stored submission behind each mark. Identical ones each have their own result.
	counted map[*submission.Submission]model.Submission
}

// Class returns every enabled student with their marks. Files and results stay in the database until they are read.
func Class(db *storage.DB, e *contest.Event, f contest.Facts) (*class.Class, error) {
	h := handIns{db: db, counted: map[*submission.Submission]model.Submission{}}
	c := &class.Class{Problems: f.Problems, Result: h.result}
	for _, competitor := range e.Competitors(f) {
		student, err := h.student(competitor, f.Problems)
		if err != nil {
			return nil, err
		}
		c.Students = append(c.Students, student)
	}
	slices.SortFunc(c.Students, func(a, b *class.Student) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.Key, b.Key))
	})
	return c, nil
}

func (h handIns) student(competitor contest.Competitor, problems []*problem.Problem) (*class.Student, error) {
	user := competitor.User
	s := &class.Student{
		Person: class.Person{Name: user.Name, ID: user.Login, Aliases: user.Aliases},
		Key:    key(user),
		Marks:  make([]class.Mark, len(problems)),
	}
	var works []policy.Work
	for _, effort := range competitor.Efforts {
		works = append(works, effort.Work())
	}
	for i, outcome := range competitor.Terms.Mark(s, problems, works) {
		counted := competitor.Efforts[i].Submission(outcome.Counted)
		if counted == nil {
			s.Marks[i].Judged = new(0.0)
			continue
		}
		if err := h.attach(&s.Marks[i], *counted); err != nil {
			return nil, fmt.Errorf("the mark of %s on %s: %w", user.Login, problems[i].ID, err)
		}
		if outcome.Awaited != nil {
			s.Notes = append(s.Notes, problems[i].ID+": "+explainWait(outcome))
		}
	}
	return s, nil
}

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

// attach gives a mark its submission, and what the judge said of it.
func (h handIns) attach(mark *class.Mark, s model.Submission) error {
	load := func() ([]submission.File, error) { return h.db.Files(s.ID) }
	files, err := load()
	if err != nil {
		return err
	}
	whole := submission.FromFiles(s.Name, files)
	mark.Submission = whole.Deferred(load)
	mark.Language = s.Language
	mark.Verdict = cmp.Or(s.Verdict, result.JE)
	mark.Judged = s.Score
	h.counted[mark.Submission] = s
	mark.Digest, err = whole.Digest(s.Problem, s.Language)
	return err
}

func (h handIns) result(mark class.Mark) (*result.Result, error) {
	s, known := h.counted[mark.Submission]
	if !known {
		return nil, storage.ErrNotFound
	}
	if s.Verdict == "" {
		overall := result.Overall{Problem: s.Problem, Submission: s.Name, Verdict: result.JE}
		overall.Message = "It has not been judged yet."
		return &result.Result{Overall: overall}, nil
	}
	return h.db.Result(s)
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
