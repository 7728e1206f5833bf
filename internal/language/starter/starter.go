// Package starter gives a student a file to begin from.
package starter

import (
	"fmt"
	"slices"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/builtin"
	"github.com/judge/judge/internal/language/custom"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// Files returns what a student begins from in a language, in one of the problem's vocabularies. That is the
// instructor's starters, and a generated file too if none of those is source in the language.
// It holds nothing of any case. Whether the problem allows the language is for the caller to check.
func Files(p *problem.Problem, words problem.Translation, l *language.Language) ([]language.File, error) {
	own, err := Own(p, l)
	if err != nil {
		return nil, err
	}
	var files []language.File
	for _, file := range own {
		data, err := file.Data.Bytes()
		if err != nil {
			return nil, err
		}
		files = append(files, language.File{Name: file.Name, Data: data})
	}
	if HasOwn(p, l) {
		return files, nil
	}
	generated, err := For(p, words, l)
	if err != nil {
		return nil, err
	}
	return append([]language.File{generated}, files...), nil
}

// HasOwn reports whether the instructor gives source in a language to begin from.
func HasOwn(p *problem.Problem, l *language.Language) bool {
	return slices.ContainsFunc(p.Starters, func(file problem.File) bool { return l.Owns(file.Name) })
}

// Own returns the instructor's starters that go with a language: its own, and those of no language, such as data.
func Own(p *problem.Problem, l *language.Language) (own []problem.File, err error) {
	if len(p.Starters) == 0 {
		return nil, nil
	}
	languages, err := custom.Load(p.Course, builtin.Languages())
	if err != nil {
		return nil, err
	}
	for _, file := range p.Starters {
		uses := func(other *language.Language) bool { return other.Uses(file.Name) }
		if uses(l) || !slices.ContainsFunc(languages, uses) {
			own = append(own, file)
		}
	}
	return own, nil
}

// Sources returns those of a starter's files that are handed in.
func Sources(files []language.File, l *language.Language) []language.File {
	if l.IsBuilt() {
		return files[:1] // the generated one, from which the program is built
	}
	return slices.DeleteFunc(slices.Clone(files), func(file language.File) bool { return !l.Uses(file.Name) })
}

// For generates a starter, whether or not the instructor gives one. Files has what a student is to get.
func For(p *problem.Problem, words problem.Translation, l *language.Language) (language.File, error) {
	switch {
	case p.HasCalls() && l.Calls == nil:
		return language.File{},
			fmt.Errorf("%s can be used only for standard-input problems, and %s has functions or classes",
				l.Name, p.ID)
	case l.Starter == nil:
		return language.File{}, fmt.Errorf("%s: %s has no starter; the course can give one, under the key starter",
			l.Origin, l.Name)
	}
	file := l.Starter(p, words)
	if len(p.Suites) > 0 && len(p.WithoutTests().Cases) == 0 && !p.HasCalls() {
		return forSuites(p, l, file.Name), nil
	}
	// Comments count against the limit on source, and the student needs the room.
	if int64(len(file.Data)) > p.Limits.Source/2 {
		words.Statement = "For the statement, run: judge show " + p.ID
		if short := l.Starter(p, words); len(short.Data) < len(file.Data) {
			file = short
		}
	}
	if int64(len(file.Data)) > p.Limits.Source {
		return language.File{}, fmt.Errorf("a starter in %s would be over the limit of %s that %s sets on source",
			l.Name, text.Size(p.Limits.Source), p.ID)
	}
	return file, nil
}
