package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/class/gradescope"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/files"
)

func newAutograderCommand(s *settings) *cobra.Command {
	a := gradescope.Autograder{Container: gradescope.DefaultContainer()}
	var output, memory string
	command := &cobra.Command{
		Use:   "autograder PROBLEM -o FILE.zip",
		Short: "Build a Gradescope autograder for a problem",
		Long: `Build the zip that Gradescope takes as an autograder: its two scripts, the judge,
and the problem with its hidden cases. Keep it from students.

--time, --memory and --cpus say what the assignment's settings on Gradescope give
the container. The autograder ends within that time, and this command warns of
limits that the container cannot meet.`,
		Example: `  judge autograder itemized-list -o autograder.zip
  judge autograder press-your-luck -o autograder.zip --time 20m --memory 3GB --cpus 2
  judge autograder itemized-list -o autograder.zip --binary judge-linux-amd64`,
		Args:              exactArguments(1),
		ValidArgsFunction: s.completeProblem,
		RunE: func(command *cobra.Command, args []string) (err error) {
			if output == "" {
				return errors.New("name the zip to write with -o")
			}
			if strings.Contains(args[0], ",") && !problem.IsSpecPath(args[0]) {
				return errors.New("an autograder takes one problem; build a zip for each")
			}
			if a.Container.Memory, err = problem.ParseMemory(memory); err != nil {
				return fmt.Errorf("--memory: %w", err)
			}
			if err := a.Container.Check(); err != nil {
				return err
			}
			tests := s.newLister()
			defer tests.close()
			if a.Problem, err = s.loadListed(command.Context(), tests, args[0]); err != nil {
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
	command.Flags().DurationVar(&a.Container.Time, "time", a.Container.Time, "the container's timeout, such as 20m")
	defaultMemory := fmt.Sprintf("%dMB", a.Container.Memory>>20)
	command.Flags().StringVar(&memory, "memory", defaultMemory, "the `size` of the container's memory")
	command.Flags().Float64Var(&a.Container.CPUs, "cpus", a.Container.CPUs, "the container's `number` of CPUs")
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
