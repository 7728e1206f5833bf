package web

import (
	"html/template"
	"net/url"
	"slices"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/statement"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
	"github.com/judge/judge/internal/server/catalog"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
	"github.com/judge/judge/internal/util/text"
)

const (
	// translationCookie keeps the language in which the user last chose to read.
	translationCookie = "judge_translation"
	// longestExample bounds the sample that the box for the user's own input starts with.
	longestExample = 4 << 10
)

// shownProblem is a problem in one human and one programming language.
type shownProblem struct {
	statement.Statement
	HTML        template.HTML
	Translation string
	Language    *language.Language
	// Starter is a zip if there are several files, and has no Name if there is none.
	Starter language.File
	// Skeleton is the starter with no statement, for the editor beside that.
	Skeleton []model.DraftFile
	// Question is the first sample as the user would type it, if the problem TakesQuestions.
	Question                 string
	TakesQuestions, HasCalls bool
	// IsDocument says that the editor is for plain text. Language then serves only to keep its draft under.
	IsDocument bool
}

type statementKey struct {
	problem     *problem.Problem
	translation string
	language    *language.Language
}

// statement takes the translation that is asked for, and else the spec's own words.
func (v *visit) statement(entry catalog.Entry, l *language.Language) (*shownProblem, error) {
	vocabularies := entry.Vocabularies()
	asked := v.translation()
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
	s.IsDocument = entry.AsksForDocument()
	s.HasCalls = entry.HasCalls()
	s.TakesQuestions = entry.TakesQuestions()
	if s.TakesQuestions {
		example, err := casefile.Question(entry.FirstOrdinarySample())
		if err == nil && len(example) <= longestExample {
			s.Question = example
		}
	}
	v.statements.Store(key, s)
	return s, nil
}

// translation returns the one that is asked for, or else the last that was. A choice in an address is remembered.
func (v *visit) translation() string {
	query := v.r.URL.Query()
	if query.Has("translation") {
		v.setCookie(translationCookie, url.QueryEscape(text.Clip(query.Get("translation"), 40)), storage.SessionLife)
		return query.Get("translation")
	}
	cookie, err := v.r.Cookie(translationCookie)
	if err != nil || v.r.PostForm.Has("translation") {
		return v.r.PostFormValue("translation")
	}
	remembered, _ := url.QueryUnescape(cookie.Value) // a damaged one names no translation
	return remembered
}

// chooseLanguage takes the one that is asked for, or else that of the user's last submission.
func (v *visit) chooseLanguage(entry catalog.Entry) (*language.Language, error) {
	if l, err := language.Find(entry.Allowed, v.r.FormValue("language")); err == nil {
		return l, nil
	}
	last, err := v.Storage.Submissions(storage.Filter{User: v.user.ID, Limit: 1})
	usual := slices.IndexFunc(entry.Allowed, func(l *language.Language) bool {
		return len(last) > 0 && !l.IsBuilt() && isIn(last[0], l)
	})
	return entry.Allowed[max(0, usual)], err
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
