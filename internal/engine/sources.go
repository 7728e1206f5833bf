package engine

import (
	"slices"

	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// FolderSources returns the files that are built from the folder of a checker
// or an interactor, by their paths within it.
func FolderSources(course *problem.Course, program *problem.Program, languages []*language.Language) ([]string, error) {
	s, err := submission.OpenFS(course.FS, program.Name, course.Path(program.Name))
	if err != nil {
		return nil, err
	}
	if program.Scripts {
		return s.Files, nil
	}
	l, err := chooseLanguage(languages, s, program.Language)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(s.Files, func(name string) bool { return !l.Uses(name) }), nil
}
