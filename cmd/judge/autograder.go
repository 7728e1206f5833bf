package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/class/gradescope"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/files"
)

func newAutograderCommand(s *settings) *cobra.Command {
	var a gradescope.Autograder
	var output string
	command := &cobra.Command{
		Use:   "autograder PROBLEM -o FILE.zip",
		Short: "Build a Gradescope autograder for a problem",
		Long: `Build the zip that Gradescope takes as an autograder: its two scripts, the judge,
and the problem with its hidden cases. Keep it from students.`,
		Example: `  judge autograder itemized-list -o autograder.zip
  judge autograder itemized-list -o autograder.zip --binary judge-linux-amd64`,
		Args:              exactArguments(1),
		ValidArgsFunction: s.completeProblem,
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if output == "" {
				return errors.New("name the zip to write with -o")
			}
			if strings.Contains(args[0], ",") && !problem.IsSpecPath(args[0]) {
				return errors.New("an autograder takes one problem; build a zip for each")
			}
			if a.Problem, err = s.loadProblem(args[0]); err != nil {
				return err
			}
			if a.Languages, err = engine.CourseLanguages(a.Problem.Course); err != nil {
				return err
			}
			if a.Allowed, err = engine.Allowed(a.Problem, a.Languages); err != nil {
				return err
			}
			if a.Binary == "" {
				if a.Binary, err = os.Executable(); err != nil {
					return judgeFailed(err)
				}
			}
			return saveAutograder(a, output)
		},
	}
	command.Flags().StringVarP(&output, "out", "o", "", "write the zip to this `file`")
	command.Flags().StringVar(&a.Binary, "binary", "", "the `file` of a judge for linux/amd64 (default: this one)")
	return command
}

// saveAutograder leaves an earlier zip whole if it fails.
func saveAutograder(a gradescope.Autograder, path string) error {
	draft, err := files.NewDraft(path, filepath.Base(path)+".")
	if err != nil {
		return err
	}
	defer draft.Cleanup()
	warnings, err := a.Write(draft)
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	for _, warning := range warnings {
		complain(errors.New(warning))
	}
	return draft.Replace()
}

// gradescopeFile is where --gradescope writes, or "".
type gradescopeFile string

func (g gradescopeFile) save(view result.View) error {
	if g == "" {
		return nil
	}
	var content bytes.Buffer
	if err := gradescope.WriteResults(&content, view); err != nil {
		return err
	}
	return os.WriteFile(string(g), content.Bytes(), 0o644)
}

// around runs judge so that the file holds a result however that ends, and never an earlier one.
func (g gradescopeFile) around(judge func() error) error {
	failure := func(cause string) result.View {
		return result.View{Overall: result.Overall{Verdict: result.JE, Message: cause}}
	}
	if err := g.save(failure("The judge was stopped before it finished.")); err != nil {
		return err
	}
	err := judge()
	if exit, ok := errors.AsType[*exitError](err); err == nil || ok && exit.cause == nil {
		return err
	}
	return errors.Join(err, g.save(failure(err.Error())))
}
