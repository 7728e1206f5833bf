package engine

import (
	"bytes"
	"context"
	"io"
	"path"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// check asks a checker about the files that a submission wrote, and what it printed, which may be nil.
func (t *tool) check(
	ctx context.Context, c *problem.Case, answer problem.Data, printed *io.SectionReader, written []*writtenFile,
) (result.Case, error) {
	box, err := t.open(c, answer)
	if err != nil {
		return result.Case{}, err
	}
	defer box.Close()
	if err := t.provideWritten(box, written); err != nil {
		return result.Case{}, err
	}
	if printed == nil {
		printed = io.NewSectionReader(bytes.NewReader(nil), 0, 0)
	}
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

// provideWritten gives a checker each file under its own name, and what the case expects of it in a folder apart.
func (t *tool) provideWritten(box *sandbox.Box, written []*writtenFile) error {
	for _, file := range written {
		if err := box.WriteFile(file.expected.Name, file.contents.contents()); err != nil {
			return err
		}
		answer := path.Join(problem.ExpectedFolder, file.expected.Name)
		if err := provide(box, answer, file.expected.Data, t.judged.RawInput); err != nil {
			return err
		}
	}
	return nil
}

// checkValue asks a checker about a function's result, with the values as JSON.
func (t *tool) checkValue(
	ctx context.Context, c *problem.Case, got value.Value, written []*writtenFile,
) (result.Case, error) {
	line := append(value.AppendJSON(nil, got), '\n')
	answer := problem.Literal(string(value.AppendJSON(nil, c.Returns)) + "\n")
	return t.check(ctx, c, answer, io.NewSectionReader(bytes.NewReader(line), 0, int64(len(line))), written)
}
