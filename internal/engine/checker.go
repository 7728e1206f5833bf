package engine

import (
	"bytes"
	"context"
	"io"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// check asks a checker about what a submission printed.
func (t *tool) check(
	ctx context.Context, c *problem.Case, answer problem.Data, printed *io.SectionReader,
) (result.Case, error) {
	box, err := t.open(c, answer)
	if err != nil {
		return result.Case{}, err
	}
	defer box.Close()
	var said excerpt
	command := t.command(c, &said)
	output := io.NewSectionReader(printed, 0, printed.Size())
	if t.spec.Protocol == problem.ICPC {
		command.Stdin = output
	} else if err := box.WriteFile("output", output); err != nil {
		return result.Case{}, err
	}
	command.Stdout = &said
	usage, err := box.Run(ctx, command)
	if err != nil {
		return result.Case{}, err
	}
	return t.verdict(c, box, usage, said.String())
}

// checkValue asks a checker about a function's result, with the values as JSON.
func (t *tool) checkValue(ctx context.Context, c *problem.Case, got value.Value) (result.Case, error) {
	line := append(value.AppendJSON(nil, got), '\n')
	answer := problem.Literal(string(value.AppendJSON(nil, c.Returns)) + "\n")
	return t.check(ctx, c, answer, io.NewSectionReader(bytes.NewReader(line), 0, int64(len(line))))
}
