package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/statement"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

func newShowCommand(s *settings) *cobra.Command {
	var languageName, translation string
	command := &cobra.Command{
		Use:               "show PROBLEM",
		Short:             "Show a statement, with its samples and limits",
		Example:           "  judge show fraction-points\n  judge show press-your-luck --translation nl --language go",
		Args:              exactArguments(1),
		ValidArgsFunction: s.completeProblem,
		RunE: func(_ *cobra.Command, args []string) error {
			p, err := s.loadProblem(args[0])
			if err != nil {
				return err
			}
			words, err := chooseVocabulary(p, translation)
			if err != nil {
				return err
			}
			languages, err := chooseNotations(p, languageName)
			if err != nil {
				return err
			}
			shown, err := statement.New(p, words, languages)
			if err != nil {
				return err
			}
			if s.json {
				return printJSON(shown)
			}
			s.terminal().Statement(shown)
			return nil
		},
	}
	command.Flags().StringVarP(&languageName, "language", "l", "",
		"write the functions and samples in this programming `language`")
	command.Flags().StringVar(&translation, "translation", "",
		"show the statement in this human language, by its `code`")
	return command
}

func chooseVocabulary(p *problem.Problem, code string) (problem.Translation, error) {
	var codes []string
	for _, words := range p.Vocabularies() {
		if words.Language == code {
			return words, nil
		}
		codes = append(codes, words.Language)
	}
	return problem.Translation{}, fmt.Errorf("%s has no translation %q%s", p.ID, code, text.Suggest(code, codes[1:]))
}

// chooseNotations returns the language that was asked for, or else all in which the problem may be solved.
func chooseNotations(p *problem.Problem, name string) ([]*language.Language, error) {
	languages, err := engine.CourseLanguages(p.Course)
	if err != nil {
		return nil, err
	}
	allowed, err := engine.Allowed(p, languages)
	if err != nil {
		return nil, err
	}
	if name == "" && len(p.Languages) == 0 {
		return slices.DeleteFunc(allowed, (*language.Language).IsBuilt), nil
	}
	if name == "" {
		return allowed, nil
	}
	l, err := language.Find(languages, name)
	if err == nil && !slices.Contains(allowed, l) {
		err = fmt.Errorf("%s cannot be solved in %s", p.ID, l.ID)
	}
	return []*language.Language{l}, err
}
