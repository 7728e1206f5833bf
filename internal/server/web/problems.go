package web

import (
	"html/template"
	"net/http"
	"slices"
	"time"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/statement"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

const recentAttempts = 5

// shownProblem is a problem in one human and one programming language.
type shownProblem struct {
	statement.Statement
	HTML        template.HTML
	Translation string
	Language    *language.Language
	// Starter is a zip if there are several files, and has no Name if there is none.
	Starter language.File
	// Skeleton is the starter with no statement, for the box beside that.
	Skeleton string
}

type statementKey struct {
	problem     *problem.Problem
	translation string
	language    *language.Language
}

// statement takes the translation that is asked for, and else the spec's own words.
func (v *visit) statement(entry catalog.Entry, l *language.Language) (*shownProblem, error) {
	vocabularies := entry.Vocabularies()
	asked := v.r.FormValue("translation")
	i := slices.IndexFunc(vocabularies, func(t problem.Translation) bool { return t.Language == asked })
	words := vocabularies[max(0, i)]
	key := statementKey{entry.Problem, words.Language, l}
	if kept, found := v.statements.Load(key); found {
		return kept.(*shownProblem), nil
	}
	described, err := statement.New(entry.Problem, words, []*language.Language{l})
	if err != nil {
		return nil, err
	}
	s := &shownProblem{
		Statement: described, HTML: statementHTML(entry, described.Statement), Translation: words.Language, Language: l,
	}
	if s.Starter, err = starterDownload(entry.Problem, words, l); err != nil {
		return nil, err
	}
	s.Skeleton = skeleton(entry.Problem, words, l)
	v.statements.Store(key, s)
	return s, nil
}

// chooseLanguage takes the one that is asked for, or else that of the user's last submission.
func (v *visit) chooseLanguage(entry catalog.Entry) (*language.Language, error) {
	if l, err := language.Find(entry.Allowed, v.r.FormValue("language")); err == nil {
		return l, nil
	}
	last, err := v.Storage.Submissions(storage.Filter{User: v.user.ID, Limit: 1})
	usual := slices.IndexFunc(entry.Allowed, func(l *language.Language) bool {
		return len(last) > 0 && (l.ID == last[0].Language || last[0].Language == "" && l.Owns(last[0].Name))
	})
	return entry.Allowed[max(0, usual)], err
}

type problemPage struct {
	Problem   *shownProblem
	Event     *contest.Event
	Languages []*language.Language
	// Closed says why the user cannot submit, and Error why they just could not.
	Closed, Error string
	Source        string
	Recent        []model.Submission
	// AttemptsLeft is nil where there is no cap, and Elapsed where no clock runs.
	AttemptsLeft *int
	Elapsed      *time.Duration
	Uncounted    bool
	MaxUpload    int64
}

func (v *visit) problemPage() error {
	entry, err := v.problem(v.r.PathValue("problem"))
	if err != nil {
		return err
	}
	return v.showProblem(entry, &refusal{status: http.StatusOK})
}

// showProblem also answers a submission that was refused, with its source still in the box.
func (v *visit) showProblem(entry catalog.Entry, refused *refusal) error {
	l, err := v.chooseLanguage(entry)
	if err != nil {
		return err
	}
	e := entry.Event
	body := problemPage{Event: e, Error: refused.message, MaxUpload: v.MaxUpload, Uncounted: !e.IsOpenTo(v.user, v.now)}
	body.Languages = slices.DeleteFunc(slices.Clone(entry.Allowed), (*language.Language).IsBuilt)
	if body.Problem, err = v.statement(entry, l); err != nil {
		return err
	}
	own, _, err := v.submissions(storage.Filter{User: v.user.ID, Problems: []string{entry.ID}})
	if err != nil {
		return err
	}
	body.Recent = own[:min(len(own), recentAttempts)]
	if body.Source, err = v.draft(body.Problem, own); err != nil {
		return err
	}
	if limit, err := v.maySubmit(e); err != nil {
		body.Closed = err.Error()
	} else if limit.Attempts > 0 {
		used := 0
		for _, s := range own {
			if !s.Free && !s.Time.Before(limit.Since) {
				used++
			}
		}
		body.AttemptsLeft = new(max(0, limit.Attempts-used))
	}
	opening, err := v.opening(entry)
	if err != nil {
		return err
	}
	if opening != nil && !body.Uncounted {
		body.Elapsed = new(v.now.Sub(opening.Time))
	}
	return v.render(refused.status, "problem", body.Problem.Title, body)
}

// draft is what the box starts with: what was just sent, the user's last source in this language, or the starter.
func (v *visit) draft(s *shownProblem, own []model.Submission) (string, error) {
	if v.r.PostForm.Has("source") {
		return v.r.PostFormValue("source"), nil
	}
	inLanguage := func(earlier model.Submission) bool { return s.Language.Owns(earlier.Name) }
	if i := slices.IndexFunc(own, inLanguage); i >= 0 {
		files, err := v.Storage.Files(own[i].ID)
		if err != nil {
			return "", err
		}
		source := newSourceFile(files[0])
		if len(files) == 1 && source.Remark == "" {
			return source.Text, nil
		}
	}
	return s.Skeleton, nil
}

func (v *visit) starter() error {
	entry, err := v.problem(v.r.PathValue("problem"))
	if err != nil {
		return err
	}
	l, err := v.chooseLanguage(entry)
	if err != nil {
		return err
	}
	s, err := v.statement(entry, l)
	if err != nil {
		return err
	}
	if s.Starter.Name == "" {
		return errNotFound
	}
	return v.download(s.Starter.Name, s.Starter.Data)
}
