package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/parallel"
	"github.com/judge/judge/internal/util/text"
)

// shownInvalid is how many invalid inputs are named before the rest are left out.
const shownInvalid = 10

// validateAll runs an input validator on every case. Invalid inputs are a *UsageError.
func (t *tool) validateAll(ctx context.Context) error {
	p := t.judged
	var faults []error
	parallel.Each(ctx, len(p.Cases), t.engine.Jobs(),
		func(ctx context.Context, i int) error { return t.validate(ctx, p.Cases[i]) },
		func(_ int, fault error) bool {
			if fault != nil {
				faults = append(faults, fault)
			}
			return len(faults) < shownInvalid && (fault == nil || isError[*UsageError](fault))
		})
	return errors.Join(append(faults, ctx.Err())...)
}

func (t *tool) validate(ctx context.Context, c *problem.Case) error {
	release, err := t.engine.occupy(ctx)
	if err != nil {
		return err
	}
	defer release()
	input, err := t.judged.OpenInput(c)
	if err != nil {
		return err
	}
	defer input.Close()
	args := t.spec.Args
	if len(c.ValidatorArgs) > 0 {
		args = slices.Concat(args, c.ValidatorArgs[slices.Index(t.judged.Validators, t.spec)])
	}
	var said excerpt
	usage, err := t.pool.Run(ctx, sandbox.Command{
		Args:     t.args,
		Verbatim: args,
		Stdin:    input,
		Stdout:   &said,
		Stderr:   &said,
		Patience: buildPatience,
	})
	valid := icpcAccept
	if t.spec.Protocol == problem.Testlib {
		valid = testlibOK
	}
	switch {
	case err != nil:
		return err
	case usage.Breaches != 0:
		return fmt.Errorf("%s: %w", c.Position, t.failed(usage, said.String()))
	case usage.Signal != 0 || usage.ExitCode != valid: // a failed assertion is how many validators say no
		cause := fmt.Sprintf("%s: the validator %s does not accept the input of %s (only exit status %d does)",
			c.Position, t.spec.Name, c.Name, valid)
		words := text.Clip(t.tidy(said.String()), shownPrints)
		return &InvalidInput{error: usageErrorf("%s", strings.TrimSpace(cause+"\n"+words)), Said: words}
	}
	return nil
}
