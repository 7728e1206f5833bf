package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/language/custom"
	"github.com/judge/judge/internal/language/usage"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// Languages returns the engine's languages as a course changes and extends them. The course may be nil.
func (e *Engine) Languages(course *problem.Course) ([]*language.Language, error) {
	if course == nil {
		return e.languages, nil
	}
	return e.courses.get(context.Background(), course, func() ([]*language.Language, error) {
		languages, err := custom.Load(course, e.languages)
		if err != nil {
			return nil, usageErrorf("%v", err)
		}
		return languages, nil
	})
}

func findMention(languages []*language.Language, mention problem.Mention) (*language.Language, error) {
	l, err := language.Find(languages, mention.Name)
	if err != nil {
		return nil, usageErrorf("%s: %v", mention.Position, err)
	}
	return l, nil
}

// CourseLanguages returns the built-in languages as a course changes and extends them. It needs no engine.
func CourseLanguages(course *problem.Course) ([]*language.Language, error) {
	return custom.Load(course, builtin.Languages())
}

// AllowedForFile returns the language in which a problem takes a file, or nil if it takes it in none. Usual is the
// language that the file's suffix stands for, which a problem may rule out in favour of another with the same suffix.
func AllowedForFile(
	p *problem.Problem, languages []*language.Language, name string, usual *language.Language,
) *language.Language {
	if len(p.Languages) == 0 && len(p.Suites) == 0 {
		return usual
	}
	allowed, _ := Allowed(p, languages) // a faulty list allows nothing, and CheckLanguages reports it
	if slices.Contains(allowed, usual) {
		return usual
	}
	for _, l := range allowed {
		if l.Owns(name) {
			return l
		}
	}
	return nil
}

// Allowed returns those of the languages in which a problem may be solved.
func Allowed(p *problem.Problem, languages []*language.Language) (allowed []*language.Language, err error) {
	unfit := func(l *language.Language) bool { return whyUnfit(p, l) != "" }
	for _, mention := range p.Languages {
		l, err := findMention(languages, mention)
		if err != nil {
			return nil, err
		}
		if unfit(l) {
			return nil, usageErrorf("%s: %s %s", mention.Position, l.Name, whyUnfit(p, l))
		}
		allowed = append(allowed, l)
	}
	if allowed == nil {
		allowed = slices.DeleteFunc(slices.Clone(languages), unfit)
	}
	if len(allowed) == 0 && !p.SourceRules.IsEmpty() {
		return nil, usageErrorf("%s: no language of this problem has all the constructs that it requires", p.ID)
	}
	return allowed, nil
}

// whyUnfit completes a sentence about a language in which a problem cannot be solved. It returns "" for any other.
func whyUnfit(p *problem.Problem, l *language.Language) string {
	switch {
	case p.HasCalls() && l.Calls == nil:
		return "can be used only for standard-input problems"
	case len(p.Suites) > 0 && l.ID != problem.RunnerLanguage(p.Suites[0].Runner):
		return "is not the language of the runner " + p.Suites[0].Runner
	}
	return usage.Obstacle(l.ID, p.SourceRules)
}

// forLanguage returns a problem with the limits that it has in a language.
func forLanguage(p *problem.Problem, languages []*language.Language, l *language.Language) (*problem.Problem, error) {
	allowed, err := Allowed(p, languages)
	if err != nil {
		return nil, err
	}
	scaled := *p
	for _, factor := range p.TimeFactors {
		named, err := findMention(languages, factor.Language)
		if err != nil {
			return nil, err
		}
		if named == l {
			scaled.Limits.Time = time.Duration(float64(p.Limits.Time) * factor.Factor).Round(time.Microsecond)
			scaled.Limits.Total = time.Duration(float64(p.Limits.Total) * factor.Factor).Round(time.Microsecond)
		}
	}
	if !slices.Contains(allowed, l) {
		return nil, language.Reject("%s cannot be solved in %s. Its languages are: %s.",
			p.ID, l.ID, strings.Join(language.IDs(allowed), ", "))
	}
	return &scaled, nil
}

// CheckLanguages checks the languages that a spec names. It returns a warning
// for each allowed one that cannot hold a value of some case.
func (e *Engine) CheckLanguages(p *problem.Problem) (warnings []string, err error) {
	languages, err := e.Languages(p.Course)
	if err != nil {
		return nil, err
	}
	allowed, err := Allowed(p, languages)
	if err == nil && len(allowed) > 0 {
		_, err = forLanguage(p, languages, allowed[0])
	}
	for _, l := range allowed {
		if !p.HasCalls() || l.Calls.CannotHold == nil {
			continue
		}
		for _, c := range p.Cases {
			cannotHold := func(v value.Value) bool { return l.Calls.CannotHold(v) != "" }
			if v, found := value.Find(c.Values(), cannotHold); found {
				warnings = append(warnings, fmt.Sprintf("%s: in %s, %s", c.Position, l.Name, l.Calls.CannotHold(v)))
				break
			}
		}
	}
	return warnings, err
}
