package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/cli/terminal"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
	"github.com/judge/judge/internal/stress"
)

type stressCommand struct {
	*settings
	options  stress.Options
	language string
	save     bool
}

// searchTime is a flag for a duration, in which a bare number is seconds.
type searchTime time.Duration

func newSearchTime(d *time.Duration) *searchTime {
	*d = 10 * time.Second
	return (*searchTime)(d)
}

func (t *searchTime) Set(s string) error {
	if _, err := strconv.ParseFloat(s, 64); err == nil {
		s += "s"
	}
	d, err := time.ParseDuration(s)
	if err != nil {
		return errors.New("write a number of seconds, or a time such as 500ms or 2m")
	}
	*t = searchTime(d)
	return nil
}

func (t *searchTime) String() string { return time.Duration(*t).String() }
func (*searchTime) Type() string     { return "duration" }

func newStressCommand(s *settings) *cobra.Command {
	c := &stressCommand{settings: s}
	command := &cobra.Command{
		Use:   "stress PROBLEM SUBMISSION",
		Short: "Find the smallest input that a submission gets wrong",
		Long: `Make inputs within the problem's bounds, and compare the submission with a
reference on each. The first that fails is shrunk, and shown as a call to paste.
For a class, an input is a sequence of calls. No hidden case is shown.`,
		Example: `  judge stress fraction-points mine.py
  judge stress fraction-points mine.py --seed 7 --time 1m
  judge stress median slipped-through.py --save`,
		Args:              exactArguments(2),
		ValidArgsFunction: s.completeProblem,
		RunE: func(command *cobra.Command, args []string) error {
			if !command.Flags().Changed("seed") {
				c.options.Seed = rand.Uint64N(1_000_000)
			}
			return c.run(command.Context(), args)
		},
	}
	flags := command.Flags()
	flags.Uint64Var(&c.options.Seed, "seed", 0, "make the inputs from the seed `N` (default: a new one each time)")
	flags.Var(newSearchTime(&c.options.Time), "time",
		"search for this `long`, such as 30 (seconds) or 2m, and then shrink for as long")
	flags.IntVar(&c.options.Inputs, "inputs", 0, "stop after `N` inputs, if there is time for so many")
	flags.StringVarP(&c.language, "language", "l", "", "the `language`, where the file's name does not tell")
	flags.BoolVar(&c.save, "save", false, "keep the input as a hidden case, in cases/ID/stress.yaml")
	flags.BoolVar(&c.options.Reveal, "reveal", false, "show an input even if a hidden case has it")
	return command
}

func (c *stressCommand) run(ctx context.Context, args []string) error {
	p, err := c.loadProblem(args[0])
	if err != nil {
		return err
	}
	if p.HasOnlySuites() {
		return fmt.Errorf("%s has only suites, so there is no input to vary; judge run explains each failed test", p.ID)
	}
	p = p.WithoutTests()
	if c.options.Time <= 0 || c.options.Inputs < 0 {
		return errors.New("--time and --inputs must be above 0")
	}
	if c.save {
		if err := casefile.Writable(p); err != nil {
			return err
		}
	}
	handIn, err := submission.Open(args[1])
	if err != nil {
		return err
	}
	return c.withEngine(func(e *engine.Engine) error {
		oracle, err := stress.NewOracle(ctx, e, p)
		if err != nil {
			return blame(err)
		}
		defer oracle.Close()
		subject, err := e.Open(ctx, p, handIn, c.language)
		if _, rejected := errors.AsType[*language.SourceError](err); rejected {
			return c.show(terminal.Uncompiled(p, c.options.Seed, err.Error()))
		} else if err != nil {
			return blame(err)
		}
		defer subject.Close()
		showWarnings(oracle)
		outcome, err := oracle.Search(ctx, subject, c.options)
		if err != nil {
			return blame(err)
		}
		return c.conclude(p, subject, outcome)
	})
}

// blame gives an error its exit status: it is the judge's own, unless it is wrong usage.
func blame(err error) error {
	if isUsage(err) {
		return err
	}
	return judgeFailed(err)
}

// isUsage reports whether an error of the engine is a fault in the request or in the course.
func isUsage(err error) bool {
	_, is := errors.AsType[*engine.UsageError](err)
	return is
}

func showWarnings(oracle *stress.Oracle) {
	for _, warning := range oracle.Warnings() {
		complain(errors.New(warning))
	}
}

func (c *stressCommand) conclude(p *problem.Problem, subject *engine.Session, outcome stress.Outcome) (err error) {
	found := terminal.NewStress(p, subject, c.options.Seed, outcome)
	if c.save && outcome.Failure != nil {
		found.Saved, err = saveUnlessPresent(p, outcome.Failure.Case)
	} else if c.save && outcome.Withheld {
		complain(errors.New("nothing was saved: a hidden case has each failing input already; --reveal shows one"))
	}
	// What was found is shown even if it could not be saved.
	showErr := c.show(found)
	if err != nil {
		return err
	}
	return showErr
}

func saveUnlessPresent(p *problem.Problem, c *problem.Case) (file string, err error) {
	other, err := p.SameCase(c)
	if err != nil {
		return "", judgeFailed(err)
	}
	if other != nil {
		complain(fmt.Errorf("nothing was saved: the case %s has this input already", other.Name))
		return "", nil
	}
	return casefile.Append(p, "stress", c)
}

func (c *stressCommand) show(found terminal.Stress) error {
	if !c.json {
		c.terminal().Stress(found)
	} else if err := printJSON(found); err != nil {
		return err
	}
	if found.Found {
		return exitWith(exitNotAccepted)
	}
	return nil
}
