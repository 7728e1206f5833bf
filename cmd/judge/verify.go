package main

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/cli/terminal"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/parallel"
)

type verifyCommand struct {
	*settings
	strict bool
	junit  junitFile

	printer               *terminal.Terminal
	checks                []result.Check
	held, failed, skipped int
	status                int
}

func newVerifyCommand(s *settings) *cobra.Command {
	v := &verifyCommand{settings: s, checks: []result.Check{}}
	command := &cobra.Command{
		Use:   "verify [PROBLEM...]",
		Short: "Check the specs, and that each reference gets its verdict",
		Long: `Check the specs and cases of a course, run its input validators, and judge its
references. Those directly in reference/ID/ must be accepted; those in wa/, tle/,
mle/ and re/ beneath it must get that verdict. One whose toolchain is missing is
skipped.`,
		Example: `  judge verify
  judge verify press-your-luck
  judge verify --course ~/algorithms --strict --junit report.xml`,
		ValidArgsFunction: s.completeProblem,
		RunE:              func(command *cobra.Command, args []string) error { return v.run(command.Context(), args) },
	}
	command.Flags().BoolVar(&v.strict, "strict", false, "fail if anything is skipped, or a problem has no accepted one")
	v.junit.addFlag(command)
	return command
}

func (v *verifyCommand) run(ctx context.Context, names []string) error {
	if err := v.junit.save(); err != nil {
		return err
	}
	v.printer = v.terminal()
	if v.json {
		v.printer = terminal.New(io.Discard, false)
	}
	if len(names) == 0 {
		course, err := v.openCourse()
		if err != nil {
			return err
		}
		if names, err = course.IDs(); err != nil {
			return err
		}
		v.reportInvalid("course", course.CheckFolders())
	}
	err := v.withEngine(func(e *engine.Engine) error {
		for _, name := range names {
			v.reportInvalid(name, v.verifyProblem(ctx, e, name))
			if ctx.Err() != nil {
				return ctx.Err()
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	v.printer.Verified(len(names), v.held, v.failed, v.skipped)
	if v.json {
		err = printJSON(map[string]any{"results": v.checks})
	}
	saveErr := v.junit.save()
	return errors.Join(err, judgeFailed(saveErr), exitWith(v.status))
}

// reportInvalid reports a fault in the course's files, if err is one. The other problems are still checked.
func (v *verifyCommand) reportInvalid(name string, err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		complain(err)
		v.junit.AddFailure(name, "spec", err.Error())
		v.fail(exitUsage)
	}
}

// reportFailure reports an error that is the judge's own, and returns any other.
func (v *verifyCommand) reportFailure(ctx context.Context, problemID, step string, err error) error {
	if isUsage(err) || ctx.Err() != nil {
		return err
	}
	complain(err)
	v.junit.AddFailure(problemID, step, err.Error())
	v.fail(exitJudgeFailed)
	return nil
}

func (v *verifyCommand) fail(status int) {
	v.failed++
	v.status = max(v.status, status)
}

func (v *verifyCommand) verifyProblem(ctx context.Context, e *engine.Engine, name string) error {
	p, err := v.loadProblem(name)
	if err != nil {
		return err
	}
	references, err := p.References()
	if err != nil {
		return err
	}
	// Where the runner is missing, each reference is skipped below, and says why.
	listed, err := e.ListTests(ctx, p)
	if err == nil {
		p = listed
	} else if !isMissing(err) {
		return v.reportFailure(ctx, p.ID, "tests", err)
	}
	v.printer.Verifying(p)
	findings, err := e.Inspect(ctx, p)
	if err != nil {
		return v.reportFailure(ctx, p.ID, "programs", err)
	}
	_, unshownImages := p.Images()
	findings.Warnings = append(findings.Warnings, unshownImages...)
	if err := problem.CheckReferences(p, references); err != nil {
		findings.Skipped = append(findings.Skipped, err.Error())
	}
	for _, warning := range slices.Concat(findings.Warnings, findings.Skipped) {
		v.printer.Warning(warning)
		if v.json {
			complain(errors.New(warning))
		}
	}
	if v.strict && len(findings.Skipped) > 0 {
		v.junit.AddFailure(p.ID, "checks", strings.Join(findings.Skipped, "; "))
		v.fail(exitNotAccepted)
	}
	type outcome struct {
		check result.Check
		err   error
	}
	parallel.Each(ctx, len(references), e.Jobs(),
		func(ctx context.Context, i int) (o outcome) {
			o.check, o.err = e.Verify(ctx, p, references[i])
			return o
		},
		func(_ int, o outcome) bool {
			v.reportInvalid(p.ID, o.err)
			if o.err == nil {
				v.record(o.check)
			}
			return true
		})
	return nil
}

func (v *verifyCommand) record(check result.Check) {
	v.checks = append(v.checks, check)
	v.printer.Check(check)
	v.junit.AddCheck(check, v.strict)
	switch {
	case check.Holds():
		v.held++
	case check.Verdict == result.Skip && !v.strict:
		v.skipped++
	case check.Verdict == result.JE:
		v.fail(exitJudgeFailed)
	default:
		v.fail(exitNotAccepted)
	}
}
