package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// candidate is a submission that has been read, with its language and that language's toolchain.
type candidate struct {
	engine    *Engine
	language  *language.Language
	toolchain language.Toolchain
	// version names the toolchain, with the runners and packages that the problem uses.
	version string
	// job has the problem with the limits of this language.
	job language.Job
}

// examine reads a submission, and notes what it learns on the way.
func (e *Engine) examine(
	ctx context.Context, p *problem.Problem, s *submission.Submission, name string, overall *result.Overall,
) (*candidate, error) {
	languages, err := e.Languages(p.Course)
	if err != nil {
		return nil, err
	}
	l, err := chooseForProblem(p, languages, s, name)
	if err != nil {
		return nil, err
	}
	overall.Language = l.ID
	if p, err = forLanguage(p, languages, l); err != nil {
		return nil, err
	}
	a := &candidate{engine: e, language: l}
	if a.job, err = newJob(p, s, l); err != nil {
		return nil, err
	}
	a.job.Flags = l.Flags
	if a.toolchain, err = e.Toolchain(ctx, l); err != nil {
		return nil, err
	}
	if a.version, err = e.ToolchainVersion(ctx, p, l); err != nil {
		return nil, err
	}
	overall.Toolchain = a.version
	if err = a.checkRules(ctx); err != nil {
		return nil, err
	}
	return a, nil
}

// ToolchainVersion names a language's toolchain with the runners and packages that a problem uses, as a result does.
// One that is not installed gives a *language.MissingError.
func (e *Engine) ToolchainVersion(ctx context.Context, p *problem.Problem, l *language.Language) (string, error) {
	toolchain, err := e.Toolchain(ctx, l)
	if err != nil {
		return "", err
	}
	parts := []string{toolchain.Version()}
	if equipped, isEquipped := toolchain.(language.Equipped); isEquipped {
		equipment, err := equipped.Equipment(ctx, p)
		if err != nil {
			return "", err
		}
		parts = append(parts, equipment...)
	}
	return strings.Join(parts, ", "), nil
}

// prepare builds a submission and the instructor's programs, for the cases that come from no suite.
func (e *Engine) prepare(
	ctx context.Context, p *problem.Problem, s *submission.Submission, name string, overall *result.Overall,
) (*program, error) {
	a, err := e.examine(ctx, p, s, name, overall)
	if err != nil {
		return nil, err
	}
	return a.buildProgram(ctx)
}

func (a *candidate) buildProgram(ctx context.Context) (*program, error) {
	e, p, l := a.engine, a.job.Problem, a.language
	built, err := e.build(ctx, l, a.job, largestCase(p))
	if isError[*compilerError](err) {
		if canaryErr := e.checkCanary(ctx, l, true); canaryErr != nil {
			return nil, canaryErr
		}
		if failed := e.unlinkable(p, l, err); failed != nil {
			return failed, nil
		}
	}
	if err != nil {
		return nil, locateError(a.job.Files, err)
	}
	built.sources = a.job.Files
	built.wording = findWording(p, l, a.job.Files)
	if built.checker, err = e.buildTool(ctx, p, p.Checker, "checker"); err == nil {
		built.interactor, err = e.buildTool(ctx, p, p.Interactor, "interactor")
	}
	if err != nil {
		built.close()
		return nil, err
	}
	return built, nil
}

// prepareInTime is prepare, but gives up at the deadline if there is one. The program is nil if only suites have cases.
func (e *Engine) prepareInTime(
	ctx context.Context, p *problem.Problem, s *submission.Submission, options Options, overall *result.Overall,
) (a *candidate, built *program, err error) {
	ctx, cancel := options.untilDeadline(ctx)
	defer cancel()
	a, err = e.examine(ctx, p, s, options.Language, overall)
	isOrdinary := func(c *problem.Case) bool { return c.Test == nil }
	if err == nil && (len(p.Suites) == 0 || slices.ContainsFunc(p.Cases, isOrdinary)) {
		built, err = a.buildProgram(ctx)
	}
	if err != nil && ctx.Err() != nil {
		return nil, nil, errors.New("the time for judging ran out before the submission was built")
	}
	return a, built, err
}

func (o Options) untilDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if o.Deadline.IsZero() {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, o.Deadline)
}
