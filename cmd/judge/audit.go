package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/author/audit"
	"github.com/judge/judge/internal/cli/terminal"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
)

type auditCommand struct {
	*settings
	options audit.Options
	fix     bool
}

func newAuditCommand(s *settings) *cobra.Command {
	c := &auditCommand{settings: s}
	command := &cobra.Command{
		Use:   "audit PROBLEM",
		Short: "Find the bugs that a problem's cases miss",
		Long: `Make small changes to a Go or Python reference, and run the cases on each. For a
change that survives, search for an input or some steps that tell it from the
reference. Also report repeated cases, bounds that no case reaches, a function or
method that carries too few of the points, and a time limit that is too close.

The exit status is 1 if an input kills a survivor, unless --fix has saved it.`,
		Example: `  judge audit fraction-points
  judge audit median --fix
  judge audit median --reference reference/median/heap.go --seed 7 --time 30s`,
		Args:              exactArguments(1),
		ValidArgsFunction: s.completeProblem,
		RunE: func(command *cobra.Command, args []string) error {
			if flags := command.Flags(); flags.Changed("time") && !flags.Changed("inputs") {
				c.options.Inputs = 0
			}
			return c.run(command.Context(), args[0])
		},
	}
	flags := command.Flags()
	flags.BoolVar(&c.fix, "fix", false, "save cases that kill the survivors, in cases/ID/audit.yaml")
	flags.StringVar(&c.options.Reference, "reference", "",
		"change this Go or Python `file` or folder (default: the first accepted reference in Go, or else in Python)")
	flags.BoolVar(&c.options.Patient, "patient", false, "give a mutant that seems endless the whole time limit")
	flags.Uint64Var(&c.options.Seed, "seed", 1, "make the inputs from the seed `N`")
	flags.Var(newSearchTime(&c.options.Time), "time",
		"search at most this `long` for each survivor, such as 30 (seconds) or 2m, and then shrink for as long")
	flags.IntVar(&c.options.Inputs, "inputs", 500, "try at most `N` inputs on each survivor; --time alone lifts this")
	return command
}

func (c *auditCommand) run(ctx context.Context, argument string) error {
	p, err := c.loadProblem(argument)
	if err != nil {
		return err
	}
	if c.options.Time <= 0 || c.options.Inputs < 0 {
		return errors.New("--time and --inputs must be above 0")
	}
	if c.fix {
		if err := casefile.Writable(p); err != nil {
			return err
		}
	}
	c.options.OnOracle = showWarnings
	c.options.Stage = func(doing string) func(done, total int) {
		fmt.Fprintln(os.Stderr, doing)
		return newProgress()
	}
	return c.withEngine(func(e *engine.Engine) error {
		p, err := e.ListTests(ctx, p)
		if err != nil {
			return blame(err)
		}
		found, err := c.checkCases(ctx, e, p)
		if err != nil {
			return blame(err)
		}
		// The checks of the cases are worth showing, even if there is nothing to mutate or nowhere to save.
		found.Mutants, err = c.mutate(ctx, e, p)
		if ctx.Err() != nil {
			return err
		}
		if !c.json {
			c.terminal().Audit(found)
		} else if err := printJSON(found); err != nil {
			return err
		}
		if err == nil && found.Mutants.Killable > 0 && !c.fix {
			return exitWith(exitNotAccepted)
		}
		return err
	})
}

func (c *auditCommand) checkCases(ctx context.Context, e *engine.Engine, p *problem.Problem) (terminal.Audit, error) {
	repeats, err := audit.Repeats(p)
	if err != nil {
		return terminal.Audit{}, err
	}
	timings, err := audit.Timings(ctx, e, p, c.options)
	return terminal.NewAudit(p, repeats, audit.Gaps(p), timings), err
}

func (c *auditCommand) mutate(ctx context.Context, e *engine.Engine, p *problem.Problem) (*terminal.Mutants, error) {
	mutation, err := audit.Mutate(ctx, e, p, c.options)
	if err != nil {
		return nil, blame(err)
	}
	mutants := terminal.NewMutants(mutation, c.options.Seed)
	if c.fix && len(mutation.Killers) > 0 {
		mutants.Saved, err = casefile.Append(p, "audit", mutation.Killers...)
	}
	return mutants, err
}
