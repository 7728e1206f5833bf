package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/author/answers"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

type answersCommand struct {
	*settings
	dryRun bool

	reports []*answers.Report
	status  int
}

func newAnswersCommand(s *settings) *cobra.Command {
	a := &answersCommand{settings: s, reports: []*answers.Report{}}
	command := &cobra.Command{
		Use:   "answers [PROBLEM...]",
		Short: "Fill in the answers that cases lack, from the references",
		Long: `Write what an accepted reference gives into each case that has no answer, and a
NAME.ans beside each NAME.in that has none. Comments, layout and the answers that
are there stay as they are.

The inputs must be within the bounds and pass the validators, and the references
must pass the cases that have answers. A case on which they crash or disagree is
named and left alone, and the exit status is then 1.`,
		Example: `  judge answers
  judge answers median --dry-run`,
		ValidArgsFunction: s.completeProblem,
		RunE:              func(command *cobra.Command, args []string) error { return a.run(command.Context(), args) },
	}
	command.Flags().BoolVar(&a.dryRun, "dry-run", false, "show the answers, and write nothing")
	return command
}

func (a *answersCommand) run(ctx context.Context, names []string) error {
	if len(names) == 0 {
		course, err := a.openCourse()
		if err != nil {
			return err
		}
		if course.Dir == "" {
			return errors.New(`there is no course here; name one with --course, or start one with "judge new ID"`)
		}
		if names, err = course.IDs(); err != nil {
			return err
		}
	}
	err := a.withEngine(func(e *engine.Engine) error {
		for _, name := range names {
			err := a.fill(ctx, e, name)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				a.fail(err)
			}
		}
		return nil
	})
	if err == nil && a.json {
		err = printJSON(map[string]any{"dry_run": a.dryRun, "problems": a.reports})
	}
	return errors.Join(err, exitWith(a.status))
}

// fail reports what stopped one problem. The others are still filled in.
func (a *answersCommand) fail(err error) {
	complain(err)
	status := exitUsage
	if _, is := errors.AsType[answers.JudgeError](err); is {
		status = exitJudgeFailed
	} else if _, is := errors.AsType[answers.ReferenceError](err); is {
		status = exitNotAccepted
	}
	a.status = max(a.status, status)
}

func (a *answersCommand) loadDraft(argument string) (*problem.Draft, error) {
	if problem.IsSpecPath(argument) {
		return problem.LoadDraftFile(argument)
	}
	course, err := a.openCourse()
	if err != nil {
		return nil, err
	}
	return course.LoadDraft(argument)
}

func (a *answersCommand) fill(ctx context.Context, e *engine.Engine, name string) error {
	draft, err := a.loadDraft(name)
	if err != nil {
		return err
	}
	report, err := answers.Fill(ctx, e, draft, a.dryRun)
	if err != nil {
		return err
	}
	for _, warning := range report.Warnings {
		complain(errors.New(warning))
	}
	for _, left := range report.Left {
		a.status = max(a.status, exitNotAccepted)
		if left.JudgeFailed {
			a.status = exitJudgeFailed
		}
	}
	a.reports = append(a.reports, report)
	if !a.json {
		a.print(report)
	}
	return nil
}

func (a *answersCommand) print(r *answers.Report) {
	if len(r.Filled)+len(r.Left) == 0 {
		fmt.Printf("%s: every case has its answer.\n", text.Line(r.Problem))
		return
	}
	verb, width := "wrote", 100
	if a.dryRun {
		verb, width = "would write", 2000
	}
	for _, filled := range r.Filled {
		answer := filled.Answer
		if strings.HasSuffix(filled.File, ".ans") {
			answer = fmt.Sprintf("%s: %q", filled.File, answer)
		}
		answer = text.Clip(answer, width)
		fmt.Printf("%s: %s: %s\n", text.Line(filled.Position), text.Line(filled.Case), text.Line(answer))
	}
	for _, left := range r.Left {
		fmt.Printf("%s: %s is left unanswered: %s\n",
			text.Line(left.Position), text.Line(left.Case), text.Printable(left.Cause))
	}
	summary := fmt.Sprintf("%s: %s %s from %s", r.Problem, verb, text.Count(len(r.Filled), "answer"), r.References[0])
	if others := len(r.References) - 1; others > 0 {
		summary += ", checked against " + text.Count(others, "other reference")
	}
	if len(r.Left) > 0 {
		summary += "; " + text.Count(len(r.Left), "case") + " left unanswered"
	}
	fmt.Println(text.Line(summary) + ".")
}
