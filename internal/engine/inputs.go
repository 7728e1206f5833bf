package engine

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// Inputs is a standard-input problem's generator and validators, built. It is safe for concurrent use.
type Inputs struct {
	generator  *tool
	validators []*tool
}

// OpenInputs builds the programs of a problem that has a generator.
func (e *Engine) OpenInputs(ctx context.Context, p *problem.Problem) (*Inputs, error) {
	generator, err := e.buildTool(ctx, p, p.Generator, "generator")
	if err != nil {
		return nil, err
	}
	in, err := e.OpenValidators(ctx, p)
	if err != nil {
		generator.close()
		return nil, err
	}
	in.generator = generator
	return in, nil
}

// OpenValidators builds a problem's validators alone. The result cannot Generate.
func (e *Engine) OpenValidators(ctx context.Context, p *problem.Problem) (*Inputs, error) {
	in := &Inputs{}
	for _, spec := range p.Validators {
		validator, err := e.buildTool(ctx, p, spec, "validator")
		if err != nil {
			in.Close()
			return nil, err
		}
		in.validators = append(in.validators, validator)
	}
	return in, nil
}

// Close ends the programs' sandboxes.
func (in *Inputs) Close() {
	if in.generator != nil {
		in.generator.close()
	}
	for _, validator := range in.validators {
		validator.close()
	}
}

// Generate returns what the generator prints for a seed and a size. Its failure is a *UsageError.
func (in *Inputs) Generate(ctx context.Context, seed uint32, size int) (string, error) {
	t := in.generator
	release, err := t.engine.occupy(ctx)
	if err != nil {
		return "", err
	}
	defer release()
	var said excerpt
	printed := spool{dir: t.engine.store.Scratch()}
	defer printed.close()
	args := slices.Concat([]string{fmt.Sprint(seed), strconv.Itoa(size)}, t.spec.Args)
	usage, err := t.pool.Run(ctx, sandbox.Command{
		Args:     t.args,
		Verbatim: args,
		Stdout:   &printed,
		Stderr:   &said,
		Patience: buildPatience,
	})
	switch {
	case err != nil:
		return "", err
	case usage.Broke(sandbox.Starved):
		return "", errBusy
	case !usage.OK():
		fault := t.errorf(said.String(), "failed with the seed %d and the size %d", seed, size)
		return "", usageErrorf("%s: %v", t.spec.Position, fault)
	case printed.size > largestObserved:
		return "", usageErrorf("%s: the generator printed more than the limit of %s",
			t.spec.Position, text.Size(largestObserved))
	}
	return readObserved(printed.contents())
}

// InvalidInput is a *UsageError that says that a validator does not accept an input.
type InvalidInput struct {
	error
	// Said is what the validator printed.
	Said string
}

func (e *InvalidInput) Unwrap() error { return e.error }

// Validate returns an *InvalidInput if a validator does not accept a case's input.
func (in *Inputs) Validate(ctx context.Context, c *problem.Case) error {
	for _, validator := range in.validators {
		if err := validator.validate(ctx, c); err != nil {
			return err
		}
	}
	return nil
}
