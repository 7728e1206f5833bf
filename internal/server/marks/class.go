// Package marks joins the web judge's record to the files of a class: rosters
// come in, and reports, feedback and gradebooks go out.
package marks

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

type marker struct {
	record *storage.DB
	event  *contest.Event
	// counted has the record's submission behind each mark. Identical ones each have their own result.
	counted map[*submission.Submission]model.Submission
}

// Class returns every enabled student with the attempts that count. Files and results stay in the record until they are read.
func Class(r *storage.DB, e *contest.Event, f contest.Facts) (*class.Class, error) {
	m := marker{r, e, map[*submission.Submission]model.Submission{}}
	c := &class.Class{Problems: f.Problems, Result: m.result}
	for _, competitor := range e.Competitors(f) {
		u := competitor.User
		s := &class.Student{Person: class.Person{Name: u.Name, ID: u.Login, Aliases: u.Aliases}, Key: key(u), Total: new(0.0)}
		for i, p := range f.Problems {
			mark, note, err := m.mark(u, p, competitor.Efforts[i])
			if err != nil {
				return nil, fmt.Errorf("the mark of %s on %s: %w", u.Login, p.ID, err)
			}
			if s.Marks = append(s.Marks, mark); note != "" {
				s.Notes = append(s.Notes, p.ID+": "+note)
			}
			if s.Total == nil || mark.Score == nil {
				s.Total = nil
			} else {
				*s.Total = math.Round((*s.Total+*mark.Score)*100) / 100
			}
		}
		s.TotalBeforePenalty = s.Total
		c.Students = append(c.Students, s)
	}
	slices.SortFunc(c.Students, func(a, b *class.Student) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.Key, b.Key))
	})
	return c, nil
}

func (m marker) mark(u model.User, p *problem.Problem, effort contest.Effort) (mark class.Mark, note string, err error) {
	counted := m.event.Counted(u, effort.Submissions)
	if counted == nil {
		return class.Mark{Judged: new(0.0), Score: new(0.0)}, "", nil
	}
	if mark, err = m.handIn(*counted); err != nil {
		return mark, "", err
	}
	points, took := m.event.Earned(u, p, effort, counted)
	if open := m.unsettled(p, effort.Submissions, counted); open != nil {
		cause := "is still to be judged"
		if open.Status == model.Done {
			cause = "had a judge error and needs a rejudge"
		}
		if note = fmt.Sprintf("submission %d %s, so there is no score", open.ID, cause); open.ID != counted.ID && mark.Judged != nil {
			note += " (without it, " + text.Points(points) + ")"
		}
		return mark, note, nil
	}
	if mark.Score = &points; m.event.Board == contest.Falling && counted.Verdict == result.AC {
		mark.Reasons = []string{"falling score, after " + contest.Clock(took)}
	} else if mark.Judged != nil && *mark.Judged != points {
		mark.Reasons = []string{"with a falling score, only an accepted solution earns points"}
	}
	return mark, "", nil
}

// unsettled returns a submission whose verdict is not known and could change the mark, or nil. Own has the earliest first.
func (m marker) unsettled(p *problem.Problem, own []model.Submission, counted *model.Submission) *model.Submission {
	isOpen := func(s model.Submission) bool { return s.Status != model.Done || s.Verdict == result.JE }
	switch {
	case isOpen(*counted):
		return counted
	case m.event.LastCounts && !counted.Free:
		own = own[slices.IndexFunc(own, func(s model.Submission) bool { return s.ID == counted.ID }):]
	case !m.event.LastCounts && counted.Score != nil && *counted.Score >= problem.Round(p.Points):
		return nil
	}
	if i := slices.IndexFunc(own, isOpen); i >= 0 {
		return &own[i]
	}
	return nil
}

// handIn returns a mark with all that the judge said, and no Score.
func (m marker) handIn(s model.Submission) (class.Mark, error) {
	load := func() ([]submission.File, error) { return m.record.Files(s.ID) }
	files, err := load()
	if err != nil {
		return class.Mark{}, err
	}
	whole := submission.FromFiles(s.Name, files)
	mark := class.Mark{Submission: whole.Deferred(load), Language: s.Language, Verdict: cmp.Or(s.Verdict, result.JE), Judged: s.Score}
	m.counted[mark.Submission] = s
	// A report shows one result for each digest, so the same files with another outcome must not share it.
	outcome := string(s.Verdict)
	if s.Score != nil {
		outcome += text.Points(*s.Score)
	}
	mark.Digest, err = whole.Digest(s.Problem, s.Language, outcome)
	return mark, err
}

func (m marker) result(mark class.Mark) (*result.Result, error) {
	s, known := m.counted[mark.Submission]
	if !known {
		return nil, storage.ErrNotFound
	} else if s.Verdict == "" {
		overall := result.Overall{Problem: s.Problem, Submission: s.Name, Verdict: result.JE, Message: "It has not been judged yet."}
		return &result.Result{Overall: overall}, nil
	}
	return m.record.Result(s)
}

const longestKey = 64

// key is the login if that is safe as a file's name. Any other gets the user's id after a tilde, which no safe login has.
func key(u model.User) string {
	safe := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("-_.@", r) {
			return r
		}
		return '_'
	}, u.Login)
	if safe = strings.Trim(safe[:min(len(safe), longestKey)], ".-"); safe == u.Login {
		return safe
	}
	return fmt.Sprintf("%s~%d", cmp.Or(safe, "student"), u.ID)
}
