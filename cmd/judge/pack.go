package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/author/studentpack"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

type packCommand struct {
	*settings
	dir string
}

func newPackCommand(s *settings) *cobra.Command {
	c := &packCommand{settings: s}
	command := &cobra.Command{
		Use:   "pack -o DIR [PROBLEM...]",
		Short: "Write a course for students, with no hidden case or reference",
		Long: `Write a course to hand out: the statements, the samples, a starter in each
allowed language, and the files that the samples need. Hidden cases, references,
validators, generators and the comments in specs are left out.

With no PROBLEM it takes them all. DIR must be new or empty.`,
		Example: `  judge pack -o ../kit
  judge pack -o week-3 itemized-list press-your-luck`,
		ValidArgsFunction: s.completeProblem,
		RunE:              func(command *cobra.Command, args []string) error { return c.run(command.Context(), args) },
	}
	command.Flags().StringVarP(&c.dir, "out", "o", "", "write into this `folder`")
	return command
}

func (c *packCommand) run(ctx context.Context, args []string) error {
	if c.dir == "" {
		return errors.New("name the folder to write: judge pack -o DIR [PROBLEM...]")
	}
	if len(args) == 0 {
		course, err := c.openCourse()
		if err != nil {
			return err
		}
		if args, err = course.IDs(); err != nil {
			return err
		}
	}
	tests := c.newLister()
	defer tests.close()
	var problems []*problem.Problem
	var ids []string
	for _, argument := range args {
		p, err := c.loadListed(ctx, tests, argument)
		if err != nil {
			return err
		}
		problems = append(problems, p)
		ids = append(ids, p.ID)
	}
	kit, err := studentpack.New(problems)
	if err != nil {
		return err
	}
	if err := kit.Write(c.dir); err != nil {
		return err
	}
	if problems[0].Course.Dir == "" {
		kit.Warnings = append(kit.Warnings, "these are the built-in problems, "+
			"whose hidden cases come with every copy of judge; name your own course with --course")
	}
	if c.json {
		return printJSON(map[string]any{"dir": c.dir, "problems": ids, "files": kit.Files(), "warnings": kit.Warnings})
	}
	for _, warning := range kit.Warnings {
		fmt.Fprintln(os.Stderr, "warning:", text.Line(warning))
	}
	fmt.Printf("Packed %s into %s: %s.\n",
		text.Count(len(ids), "problem"), text.Line(c.dir), text.Count(len(kit.Files()), "file"))
	return nil
}
