package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/problem"
)

type runCommand struct {
	*settings
	options engine.Options
	reveal  bool
	watch   bool
	junit   junitFile

	gradescope gradescopeFile
	untrusted  bool
	totalTime  time.Duration
}

func newRunCommand(s *settings) *cobra.Command {
	r := &runCommand{settings: s}
	command := &cobra.Command{
		Use:   "run PROBLEM SUBMISSION",
		Short: "Judge a source file, a folder or a built binary",
		Long: `Judge a submission on every case of a problem. PROBLEM is an id or the path of a
spec. A failed sample is explained in full; a hidden case shows only its verdict.`,
		Example: `  judge run itemized-list mine.py
  judge run press-your-luck ./solution/ --samples
  judge run itemized-list mine.py --watch
  judge run problems/sum.yaml answer.txt --language go --json`,
		Args:              exactArguments(2),
		ValidArgsFunction: s.completeProblem,
		RunE: func(command *cobra.Command, args []string) error {
			if r.totalTime < 0 {
				return errors.New("--total-time must be above 0")
			}
			if r.watch {
				return r.runOnEachSave(command.Context(), args)
			}
			ctx := command.Context()
			return r.gradescope.around(ctx, func() error { return r.run(ctx, args) })
		},
	}
	flags := command.Flags()
	flags.StringVarP(&r.options.Language, "language", "l", "", "the `language`, where the file's name does not tell")
	flags.BoolVar(&r.options.SamplesOnly, "samples", false, "run the samples alone")
	flags.BoolVar(&r.reveal, "reveal", false, "show hidden cases in full")
	flags.BoolVar(&r.watch, "watch", false, "judge again on each save, until Ctrl-C")
	r.junit.addFlag(command)
	flags.StringVar((*string)(&r.gradescope), "gradescope", "",
		"also write the result to this `file`, as Gradescope's results.json")
	flags.BoolVar(&r.untrusted, "untrusted", false, "refuse to run where the submission could read the answers")
	flags.DurationVar(&r.totalTime, "total-time", 0,
		"end after this `long`, such as 9m30s, with the points of the cases that have passed by then")
	return command
}

func (r *runCommand) run(ctx context.Context, args []string) error {
	if r.totalTime > 0 {
		r.options.Deadline = time.Now().Add(r.totalTime)
	}
	// The engine comes first, so that its first sandbox starts while the problem is read.
	r.oneOff = true
	e, engineErr := r.newEngine()
	if engineErr == nil {
		defer closeEngine(e)
	}
	p, err := r.loadProblem(args[0])
	if err != nil {
		if _, other := r.loadProblem(args[1]); other == nil {
			return fmt.Errorf("the problem comes first: judge run %s %s", args[1], args[0])
		}
		return err
	}
	handIn, err := submission.Open(args[1])
	if err != nil {
		return err
	}
	if err := r.junit.save(); err != nil {
		return err
	}
	// This waits until here, so that a wrong argument is named first, and no earlier run's JUnit file is left.
	if engineErr != nil {
		return judgeFailed(engineErr)
	}
	return r.judge(ctx, e, p, handIn)
}

func (r *runCommand) judge(
	ctx context.Context, e *engine.Engine, p *problem.Problem, handIn *submission.Submission,
) error {
	if r.untrusted && e.Host().Level() == sandbox.LimitsOnly {
		const cause = `at isolation "limits" it could read the answers; see "judge doctor"`
		return judgeFailed(errors.New("the submission was not run: " + cause))
	}
	p, err := r.listTests(ctx, e, p)
	if err != nil {
		return err
	}
	printer := r.terminal().NewRun(p, r.options.SamplesOnly, r.reveal)
	if !r.json {
		r.options.OnBuilt = printer.Begin
		r.options.OnCase = func(c result.Case) { printer.Case(c.View(r.reveal)) }
	}
	if r.gradescope.isReplaceable() {
		// If the file cannot be written, the last try below reports that.
		r.options.OnProgress = func(soFar *result.Result) { _ = r.gradescope.save(soFar.View(r.reveal)) }
	}
	judged, err := r.runEngine(ctx, e, p, handIn)
	if err != nil {
		return err
	}
	view := judged.View(r.reveal)
	if !view.SamplesOnly {
		// This is no part of a stored result, which must not depend on the rubric.
		view.Note = strings.TrimSpace(view.Note + "\n" + p.DescribeRubric())
	}
	if !r.json {
		printer.End(view)
	} else if err := printJSON(view); err != nil {
		return err
	}
	if r.junit.path != "" {
		r.junit.AddRun(view)
	}
	// Both files are written, even if one of them fails.
	junitErr := r.junit.save()
	gradescopeErr := r.gradescope.save(view)
	if err := errors.Join(junitErr, gradescopeErr); err != nil {
		return judgeFailed(err)
	}
	switch {
	case view.Verdict == result.JE && r.json:
		return judgeFailed(errors.New(view.Message))
	case view.Verdict == result.JE:
		return exitWith(exitJudgeFailed)
	case !view.Verdict.IsSuccess():
		return exitWith(exitNotAccepted)
	}
	return nil
}

// listTests leaves a missing runner to the engine, which gives the result that any missing toolchain gets.
func (r *runCommand) listTests(ctx context.Context, e *engine.Engine, p *problem.Problem) (*problem.Problem, error) {
	listed, err := e.ListCheckedTests(ctx, p)
	switch {
	case err == nil:
		return listed, nil
	case isMissing(err):
		return p, nil
	case r.gradescope == "" || ctx.Err() != nil:
		return nil, blame(err)
	}
	// The cause may quote hidden tests, and students read the error that goes into Gradescope's file.
	complain(err)
	const withoutCause = "the problem's tests cannot be run; the log has the cause, for the instructor"
	if isUsage(err) {
		return nil, errors.New(withoutCause)
	}
	return nil, judgeFailed(errors.New(withoutCause))
}

// runEngine judges an upload to Gradescope as any other hand-in, since nobody there can correct the command.
func (r *runCommand) runEngine(
	ctx context.Context, e *engine.Engine, p *problem.Problem, handIn *submission.Submission,
) (*result.Result, error) {
	if r.gradescope == "" || r.options.Language != "" || r.options.SamplesOnly {
		return e.Judge(ctx, p, handIn, r.options)
	}
	if _, err := e.CheckLanguages(p); err != nil {
		return nil, err
	}
	return e.JudgeHandIn(ctx, p, handIn, r.options)
}
