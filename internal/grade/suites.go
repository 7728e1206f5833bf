package grade

import (
	"context"
	"errors"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// listTests makes the tests of each problem's suites its cases. A faulty suite stops the grading, as any fault in a
// spec does. Any other failure, such as a missing runner, is a judge error on that problem alone.
func (g *Grading) listTests(ctx context.Context) error {
	g.unlisted = make([]error, len(g.Class.Problems))
	for i, p := range g.Class.Problems {
		listed, err := g.engine.ListCheckedTests(ctx, p)
		_, isUsage := errors.AsType[*engine.UsageError](err)
		switch {
		case isUsage || ctx.Err() != nil:
			return errors.Join(err, ctx.Err())
		case err != nil:
			g.unlisted[i] = err
		default:
			g.Class.Problems[i] = listed
		}
	}
	return nil
}

// recallTests keeps each problem's list of tests, and takes the kept one where the tests cannot be listed now. So the
// stored results stand on a machine that lacks the runner. Written has the problems as they were before listTests.
func (g *Grading) recallTests(written []*problem.Problem) error {
	for i, p := range written {
		if !p.LacksTests() {
			continue
		}
		fingerprint, err := p.Fingerprint()
		if err != nil {
			return err
		}
		if g.unlisted[i] == nil {
			if err := g.db.PutTestNames(p.ID, fingerprint.Whole, g.Class.Problems[i].TestNames()); err != nil {
				return err
			}
			continue
		}
		if g.Class.Problems[i], err = g.withKeptTests(p, fingerprint); err != nil {
			return err
		}
	}
	return nil
}

// withKeptTests returns the problem as it is if no list is kept, or a new weight does not fit it.
func (g *Grading) withKeptTests(p *problem.Problem, fingerprint problem.Fingerprint) (*problem.Problem, error) {
	names, err := g.db.TestNames(p.ID, fingerprint.Whole)
	if err != nil {
		return p, err
	}
	if listed, err := p.WithTests(names); err == nil {
		return listed, nil
	}
	return p, nil
}

// toolchainUse is a toolchain, as a result names it, on the problem with an index.
type toolchainUse struct {
	problem   int
	toolchain string
}

// isOutdated reports whether a work's stored result came from another version of a runner or a package than today's.
// Those are part of the problem, as its modules are. If one is missing now, the result stands.
func (g *Grading) isOutdated(ctx context.Context, w *work) (bool, error) {
	p := g.Class.Problems[w.problem]
	if w.Toolchain == "" || len(p.Suites) == 0 && len(p.Packages) == 0 {
		return false, nil
	}
	use := toolchainUse{w.problem, w.Toolchain}
	if outdated, known := g.outdated[use]; known {
		return outdated, nil
	}
	stored, _, err := g.db.Result(p.ID, w.key())
	if err != nil {
		return false, err
	}
	languages, err := g.engine.Languages(p.Course)
	if err != nil {
		return false, err
	}
	l, err := language.Find(languages, stored.Language)
	if err != nil {
		return false, err
	}
	current, err := g.engine.ToolchainVersion(ctx, p, l)
	g.outdated[use] = err == nil && current != w.Toolchain
	return g.outdated[use], nil
}
