package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/author/scaffold"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

func newNewCommand(s *settings) *cobra.Command {
	var options scaffold.Options
	var tests scaffold.Tests
	command := &cobra.Command{
		Use:   "new ID [--from-tests FILE...]",
		Short: "Start a problem, from a small one that already verifies or from your tests",
		Long: `Write a commented spec with bounds and cases, an accepted reference and a wrong
one, for you to turn into your own problem. They go into --course, else the course
around the current folder, else the current folder, which then becomes a course.
Nothing is ever overwritten.

With --from-tests, copy tests that you already have into the course, and write a
spec that runs them. The runner, and the path at which the tests look for the
solution, are told from the files.`,
		Example: `  judge new median
  judge new shortest-path --stdin
  judge new stack --class
  judge new median --language python --course ~/algorithms
  judge new wallet --from-tests test_wallet.py --reference wallet.py`,
		Args: checkNewArguments,
		RunE: func(_ *cobra.Command, args []string) error {
			options.ID = args[0]
			options.Course = s.courseToWrite()
			if len(tests.Paths) > 0 {
				tests.Paths = append(tests.Paths, args[1:]...)
				return newFromTests(s, options, tests)
			}
			files, err := scaffold.Write(options)
			if err != nil {
				return err
			}
			if s.json {
				return printJSON(map[string]any{"problem": options.ID, "course": options.Course, "files": files})
			}
			printNewProblem(options, s.course, files)
			return nil
		},
	}
	command.Flags().BoolVar(&options.Stdin, "stdin", false,
		"ask for a program that reads standard input, and not for a function")
	command.Flags().BoolVar(&options.Class, "class", false, "ask for a class, whose cases are sequences of calls")
	command.Flags().StringVar(&options.Language, "language", "go", "the references' `language`: go or python")
	command.Flags().StringArrayVar(&tests.Paths, "from-tests", nil,
		"the `files` or folders of tests that you already have, and of what they need")
	command.Flags().StringVar(&tests.Reference, "reference", "", "the `file` or folder of a solution that passes them")
	command.Flags().StringVar(&tests.Starter, "starter", "", "the `file` or folder that students begin from")
	command.Flags().StringVar(&tests.Runner, "runner", "",
		"the `name` of the tests' runner: "+strings.Join(problem.Runners(), ", "))
	command.Flags().StringVar(&tests.Solution, "solution", "", "the `path` at which the tests look for the submission")
	return command
}

// checkNewArguments refuses flags that would have no effect. Arguments after the id are more files of tests.
func checkNewArguments(command *cobra.Command, args []string) error {
	isGiven := command.Flags().Changed
	if !isGiven("from-tests") {
		for _, flag := range []string{"reference", "starter", "runner", "solution"} {
			if isGiven(flag) {
				return fmt.Errorf("--%s goes with --from-tests", flag)
			}
		}
		if isGiven("stdin") && isGiven("class") {
			return errors.New("--class cannot go with --stdin; a problem asks for one or the other")
		}
		return exactArguments(1)(command, args)
	}
	for _, flag := range []string{"stdin", "class", "language"} {
		if isGiven(flag) {
			return fmt.Errorf("--%s cannot go with --from-tests, since the tests decide that", flag)
		}
	}
	if len(args) == 0 {
		return errors.New("the problem needs an id, as in: judge new wallet --from-tests test_wallet.py")
	}
	return nil
}

func newFromTests(s *settings, options scaffold.Options, tests scaffold.Tests) error {
	written, err := scaffold.WriteFromTests(options, tests)
	if err != nil {
		return err
	}
	if s.json {
		return printJSON(map[string]any{
			"problem": options.ID, "course": options.Course, "files": written.Files,
			"runner": written.Runner, "solution": written.Solution, "warnings": append([]string{}, written.Warnings...),
		})
	}
	printWritten(written.Files)
	fmt.Printf("\nThe runner is %s. ", written.Runner)
	if written.Solution == "" {
		fmt.Println("Students hand in a folder, whose files keep their names.")
	} else {
		fmt.Printf("A student's file is laid at %s.\n", text.Line(written.Solution))
	}
	fmt.Println("The tests are hidden. To show students their failures, write sample: true in the spec.")
	for _, warning := range written.Warnings {
		fmt.Printf("\nwarning: %s\n", text.Line(warning))
	}
	if tests.Reference == "" {
		folder := filepath.Join(options.Course, "reference", options.ID)
		fmt.Printf("\nThere is no reference yet, and the problem's cases are the tests that it passes.\n"+
			"Put a right solution in %s/ before you judge anything.\n", text.Line(folder))
	}
	fmt.Printf(`
Write the statement in the spec, and then:
  judge verify %[1]s               check that the reference passes the tests
  judge run %[1]s FILE --reveal    judge a solution, and see why it fails
`, problemArguments(options.ID, s.course))
	return nil
}

func printWritten(files []scaffold.File) {
	width := 0
	for _, file := range files {
		width = max(width, len(text.Line(file.Path)))
	}
	fmt.Println("Wrote:")
	for _, file := range files {
		fmt.Printf("  %-*s  %s\n", width, text.Line(file.Path), file.Purpose)
	}
}

// problemArguments returns what names a problem in a shell's command.
func problemArguments(id, course string) string {
	if course == "" {
		return id
	}
	return id + " --course '" + text.Line(strings.ReplaceAll(course, "'", `'\''`)) + "'"
}

func printNewProblem(options scaffold.Options, course string, files []scaffold.File) {
	printWritten(files)
	target := problemArguments(options.ID, course)
	fmt.Printf(`
It verifies as it is. Turn the spec and the references into your own, and then:
  judge answers %[1]s    fill in the answers that you left out
  judge verify %[1]s     check the spec, and each reference's verdict
  judge audit %[1]s      find the bugs that the cases would miss
`, target)
}
