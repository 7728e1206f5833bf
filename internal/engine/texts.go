package engine

import (
	"context"
	"io"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/output"
)

// compareRun judges a run of a standard-input case that ended as it should.
func (p *program) compareRun(ctx context.Context, c *problem.Case, r *run) (result.Case, error) {
	if outcome, lacking := lackingFile(r.written); lacking {
		return outcome, nil
	}
	return p.compareTexts(ctx, c, r.stdout.contents(), r.written)
}

// compareTexts judges what was printed, unless that is nil, and then the files that were written.
func (p *program) compareTexts(
	ctx context.Context, c *problem.Case, printed *io.SectionReader, written []*writtenFile,
) (result.Case, error) {
	if p.checker != nil {
		return p.checker.check(ctx, c, c.Output, printed, written)
	}
	if printed != nil && !c.IgnoresOutput {
		outcome, err := p.compareOutput(c, printed)
		if outcome.Verdict != result.AC || err != nil {
			return outcome, err
		}
	}
	return p.compareFiles(c, written)
}

func (p *program) compareOutput(c *problem.Case, printed *io.SectionReader) (result.Case, error) {
	answer, err := c.Output.Open(false)
	if err != nil {
		return result.Case{}, err
	}
	defer answer.Close()
	difference, err := output.Compare(answer.SectionReader, printed, p.problem.RulesFor(c))
	if difference == nil {
		return accepted(), err
	}
	outcome := explained(failure(result.WA, wrongAnswer), "%s", difference.Sentence)
	outcome.Diff = diff(difference.Want, printedVerb, difference.Got)
	return outcome, nil
}
