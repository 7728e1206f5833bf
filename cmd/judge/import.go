package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/author/kattis"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/util/text"
)

func newImportCommand(s *settings) *cobra.Command {
	var options kattis.Options
	var maxMiB uint32
	command := &cobra.Command{
		Use:   "import PACKAGE",
		Short: "Add an ICPC (Kattis) problem package to the course",
		Long: `Add a problem package, as a folder or a zip, in the legacy, 2023-07-draft or
2025-09 format. It goes into --course, else the course around the current folder,
else the current folder. What cannot be carried over is named, and a package that
would be judged wrongly is refused.`,
		Example: `  judge import different.zip
  judge import packages/hello --id hello-world --course ~/algorithms`,
		Args: exactArguments(1),
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("time-limit") && options.TimeLimit <= 0 || maxMiB == 0 {
				return errors.New("--time-limit and --max-size must be above 0")
			}
			options.Package = args[0]
			options.Course = s.courseToWrite()
			options.MaxSize = int64(maxMiB) << 20
			options.OnTiming = func(name string) { fmt.Fprintln(os.Stderr, "timing", name) }
			return s.withEngine(func(e *engine.Engine) error {
				report, err := kattis.Import(command.Context(), e, options)
				if _, ours := errors.AsType[kattis.JudgeError](err); ours {
					return judgeFailed(err)
				} else if err != nil {
					return err
				} else if s.json {
					return printJSON(report)
				}
				printImport(report)
				return nil
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.ID, "id", "", "the problem's `id` (default: the package's name)")
	flags.DurationVar(&options.TimeLimit, "time-limit", 0,
		"use this `time`, such as 2s, instead of the package's or a derived one")
	flags.Uint32Var(&maxMiB, "max-size", kattis.DefaultMaxSize>>20,
		"refuse a package that expands past this many `MiB`")
	return command
}

func printImport(r *kattis.Report) {
	fmt.Printf("Imported %s (%s format) as %s: %s, %s.\n", text.Line(r.Title), r.Format, text.Line(r.Spec),
		text.Count(r.Cases, "case"), text.Count(r.References, "reference"))
	fmt.Printf("Time limit: %vs, from %s.\n", r.TimeLimit, r.TimeLimitFrom)
	printNotes("Not carried over", r.LeftOut)
	printNotes("Warnings", r.Warnings)
	fmt.Printf("\nCheck it with: judge verify %s\n", r.Problem)
}

func printNotes(heading string, notes []kattis.Note) {
	if len(notes) > 0 {
		fmt.Printf("\n%s:\n", heading)
	}
	for _, note := range notes {
		fmt.Printf("  %s: %s\n", text.Line(note.Path), text.Line(note.Reason))
	}
}
