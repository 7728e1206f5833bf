package stress

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/stress/generate"
)

// retries is how many more inputs are made, in the hope of a shorter one that fails.
const retries = 150

// A step of the search makes an input, or gives nil if that would not be valid.
type step func(ctx context.Context) (*problem.Case, error)

// A pass lists one kind of step from an input to smaller ones.
type pass func(*problem.Case) []step

// source makes the inputs of a problem, as cases with no answer.
type source interface {
	// input gives number i of a seed's sequence.
	input(seed uint64, i int) step
	// passes has those that suit inputs like the given one.
	passes(seed uint64, like *problem.Case) []pass
	// latePasses are tried only when the others have no step left.
	latePasses(like *problem.Case) []pass
	// canShrink reports whether inputs like a failing sample can be made.
	canShrink(*problem.Case) bool
	// isThorough reports whether the passes have every single removal and decrease.
	isThorough() bool
	unbounded() []string
	close()
}

func newSource(ctx context.Context, e *engine.Engine, p *problem.Problem) (source, error) {
	if p.HasCalls() {
		calls, err := generate.NewCalls(p)
		if err != nil {
			return nil, usageError("%v", err)
		}
		return callSource{p, calls}, nil
	}
	// A generator would not help a problem that writes files, so it is not asked for.
	if p.Generator == nil && !p.WritesFiles() {
		return nil, usageError("%s reads standard input, so its spec must name a generator to make inputs", p.ID)
	}
	if err := CheckGenerable(p); err != nil {
		return nil, err
	}
	inputs, err := e.OpenInputs(ctx, p)
	return textSource{p, inputs}, err
}

func blank(p *problem.Problem) *problem.Case {
	c := p.Blank
	c.Name, c.Position = "generated", "a generated case"
	return &c
}

// size is about the bytes that a case takes.
func size(c *problem.Case) int64 {
	if !c.HasCalls() {
		return c.Input.Size + c.Output.Size
	}
	return int64(len(value.AppendJSON(nil, c.Values()))) + c.Output.Size
}

type callSource struct {
	problem *problem.Problem
	calls   *generate.Calls
}

func (s callSource) step(next func() *problem.Call) step {
	return func(context.Context) (*problem.Case, error) {
		c := blank(s.problem)
		c.Call = next()
		if c.Call == nil {
			return nil, nil
		}
		return c, nil
	}
}

// input takes turns, where a problem has both single calls and sequences.
func (s callSource) input(seed uint64, i int) step {
	isSequence := s.calls.MakesSequences()
	if isSequence && s.calls.MakesCalls() {
		isSequence = i%2 == 1
		i /= 2
	}
	if isSequence {
		return s.sequenceStep(func() generate.Sequence { return s.calls.Sequence(seed, i) })
	}
	return s.step(func() *problem.Call { return s.calls.Call(seed, i) })
}

func (s callSource) passes(seed uint64, like *problem.Case) []pass {
	if like.Call == nil {
		return s.adaptedToSequences(generate.SequencePasses()...)
	}
	return append(s.adapted(generate.Passes()), func(c *problem.Case) []step { return s.shorter(seed, c) })
}

func (s callSource) latePasses(like *problem.Case) []pass {
	if like.Call == nil {
		// Late passes never share a run, so this one makes sure that no step can be dropped.
		return s.adaptedToSequences(generate.DropSteps)
	}
	return s.adapted(generate.LatePasses())
}

func (s callSource) adapted(kinds []generate.Pass) (passes []pass) {
	for _, smaller := range kinds {
		passes = append(passes, func(c *problem.Case) (steps []step) {
			for _, next := range smaller(c.Call) {
				steps = append(steps, s.step(next))
			}
			return steps
		})
	}
	return passes
}

// shorter starts afresh, since the bounds can leave no way from a failure to a much smaller one.
func (s callSource) shorter(seed uint64, than *problem.Case) (steps []step) {
	most := generate.Items(than.Call)
	for i := range retries {
		steps = append(steps, s.step(func() *problem.Call {
			call := s.calls.Call(seed+1+uint64(i), i/10)
			if call != nil && call.Function == than.Call.Function && generate.Items(call) < most {
				return call
			}
			return nil
		}))
	}
	return steps
}

func (s callSource) canShrink(c *problem.Case) bool {
	if c.Call != nil {
		return s.calls.Makes(c.Call.Function)
	}
	return len(s.calls.Tidy(callsOf(c))) == len(c.Steps)
}

func (callSource) isThorough() bool      { return true }
func (s callSource) unbounded() []string { return s.calls.Open() }
func (callSource) close()                {}

// generatorSizes repeats the small sizes to make them likelier. The first inputs choose only from its front.
var generatorSizes = []int{1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 8, 10, 10, 15, 20, 30, 50, 100}

type textSource struct {
	problem *problem.Problem
	inputs  *engine.Inputs
}

func (s textSource) input(seed uint64, i int) step {
	return func(ctx context.Context) (*problem.Case, error) {
		random := rand.New(rand.NewPCG(seed, uint64(i)))
		size := generatorSizes[random.IntN(min(2+i/2, len(generatorSizes)))]
		input, err := s.inputs.Generate(ctx, uint32(random.Int32()), size)
		if err != nil {
			return nil, err
		}
		c := blank(s.problem)
		c.Input = problem.Literal(input)
		c.Position = s.problem.Generator.Position
		return c, s.inputs.Validate(ctx, c)
	}
}

func (s textSource) passes(seed uint64, _ *problem.Case) []pass {
	if !s.isThorough() {
		return []pass{func(c *problem.Case) []step { return s.shorter(seed, c) }}
	}
	var passes []pass
	for _, smaller := range generate.TextPasses() {
		passes = append(passes, func(c *problem.Case) (steps []step) {
			input, _ := c.Input.Head(int(c.Input.Size)) // it has just been read for a run
			for _, next := range smaller(input) {
				steps = append(steps, func(ctx context.Context) (*problem.Case, error) {
					edited := *c
					edited.Input = problem.Literal(next())
					err := s.inputs.Validate(ctx, &edited)
					if _, invalid := errors.AsType[*engine.UsageError](err); invalid {
						return nil, nil
					}
					return &edited, err
				})
			}
			return steps
		})
	}
	return passes
}

// shorter asks the generator again, since with no validator nothing else is known to be an input.
func (s textSource) shorter(seed uint64, than *problem.Case) (steps []step) {
	for i := range retries {
		steps = append(steps, func(ctx context.Context) (*problem.Case, error) {
			c, err := s.input(seed+1+uint64(i), i/5)(ctx)
			if err != nil || c.Input.Size >= than.Input.Size {
				return nil, err
			}
			return c, nil
		})
	}
	return steps
}

// canShrink leaves a sample with an exit status alone, since a smaller input may call for another status.
func (textSource) canShrink(c *problem.Case) bool { return c.Exit == nil }

func (s textSource) isThorough() bool              { return len(s.problem.Validators) > 0 }
func (textSource) latePasses(*problem.Case) []pass { return nil }
func (textSource) unbounded() []string             { return nil }
func (s textSource) close()                        { s.inputs.Close() }
