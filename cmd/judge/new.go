package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/author/scaffold"
	"github.com/judge/judge/internal/util/text"
)

func newNewCommand(s *settings) *cobra.Command {
	var options scaffold.Options
	command := &cobra.Command{
		Use:   "new ID",
		Short: "Start a problem, from a small one that already verifies",
		Long: `Write a commented spec with bounds and cases, an accepted reference and a wrong
one, for you to turn into your own problem. They go into --course, else the course
around the current folder, else the current folder, which then becomes a course.
Nothing is ever overwritten.`,
		Example: `  judge new median
  judge new shortest-path --stdin
  judge new median --language python --course ~/algorithms`,
		Args: exactArguments(1),
		RunE: func(_ *cobra.Command, args []string) error {
			options.ID = args[0]
			options.Course = s.courseToWrite()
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
	command.Flags().StringVar(&options.Language, "language", "go", "the references' `language`: go or python")
	return command
}

func printNewProblem(options scaffold.Options, course string, files []scaffold.File) {
	width := 0
	for _, file := range files {
		width = max(width, len(text.Line(file.Path)))
	}
	fmt.Println("Wrote:")
	for _, file := range files {
		fmt.Printf("  %-*s  %s\n", width, text.Line(file.Path), file.Purpose)
	}
	target := options.ID
	if course != "" {
		target += " --course '" + text.Line(strings.ReplaceAll(course, "'", `'\''`)) + "'"
	}
	fmt.Printf(`
It verifies as it is. Turn the spec and the references into your own, and then:
  judge answers %[1]s    fill in the answers that you left out
  judge verify %[1]s     check the spec, and each reference's verdict
`, target)
	if options.InGo() {
		fmt.Printf("  judge audit %s      find the bugs that the cases would miss\n", target)
	} else {
		fmt.Printf("  judge stress %s FILE --save    keep an input that a wrong solution fails on\n", target)
	}
}
