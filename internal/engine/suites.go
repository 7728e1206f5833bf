package engine

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// judgeSuites runs each suite that has a test whose result is not known, and returns the outcomes by the index of the
// case. A submission that no test can be built or imported with gives a *language.SourceError.
func (a *candidate) judgeSuites(
	ctx context.Context, options Options, known func(i int) (result.Case, bool),
) (map[int]result.Case, error) {
	p := a.job.Problem
	if len(p.Suites) == 0 {
		return nil, nil
	}
	ctx, cancel := options.untilDeadline(ctx)
	defer cancel()
	var needed []*problem.Suite
	outcomes := map[int]result.Case{}
	for i, c := range p.Cases {
		outcome, isKnown := known(i)
		if isKnown {
			outcomes[i] = outcome
		} else if c.Test != nil && !slices.Contains(needed, c.Test.Suite) {
			needed = append(needed, c.Test.Suite)
		}
	}
	byName := make([]map[string]result.Case, len(needed))
	errs := make([]error, len(needed))
	var running sync.WaitGroup
	for n, suite := range needed {
		running.Go(func() { byName[n], errs[n] = a.judgeSuite(ctx, suite) })
		if options.Serial {
			running.Wait()
		}
	}
	running.Wait()
	// At a deadline, the tests that are over keep their verdicts.
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 && ctx.Err() == nil {
		return nil, errs[i]
	}
	for i, c := range p.Cases {
		if c.Test == nil || !slices.Contains(needed, c.Test.Suite) {
			continue
		}
		outcome, isOver := byName[slices.Index(needed, c.Test.Suite)][c.Test.Name]
		if !isOver {
			outcome.Verdict = result.Skip
		}
		outcomes[i] = outcome
	}
	return outcomes, a.wholeCompileError(ctx, outcomes)
}

// judgeSuite builds and runs one suite, and returns the outcome of each test by its name.
func (a *candidate) judgeSuite(ctx context.Context, suite *problem.Suite) (map[string]result.Case, error) {
	job, ownNames, err := a.suiteJob(suite)
	if err != nil {
		return nil, err
	}
	built, err := a.buildSuite(ctx, job, ownNames)
	if isError[*language.SourceError](err) {
		outcomes := map[string]result.Case{}
		for _, name := range suite.Tests {
			outcomes[name] = unbuiltTest(err)
		}
		return outcomes, nil
	}
	if err != nil {
		return nil, err
	}
	defer built.close()
	outcomes, err := built.judgeTests(ctx, suite)
	if err != nil {
		return outcomes, err
	}
	return outcomes, built.checkMachine(ctx, outcomes)
}

// checkMachine returns an error if tests may have failed for a damaged build or a broken toolchain.
func (p *program) checkMachine(ctx context.Context, outcomes map[string]result.Case) error {
	var cases []result.Case
	for _, outcome := range outcomes {
		cases = append(cases, outcome)
	}
	if err := p.checkBuild(cases); err != nil {
		return err
	}
	endedInError := func(c result.Case) bool { return c.Verdict == result.RE || c.Verdict == result.CE }
	if slices.ContainsFunc(cases, endedInError) {
		return p.engine.checkCanary(ctx, p.language, false)
	}
	return nil
}

// wholeCompileError returns the error of a submission whose every case is CE, if there is one that a student may read.
// What the compiler says of a hidden suite can quote it, and so stays with the cases.
func (a *candidate) wholeCompileError(ctx context.Context, outcomes map[int]result.Case) error {
	cases := a.job.Problem.Cases
	for i := range cases {
		if outcomes[i].Verdict != result.CE {
			return nil
		}
	}
	if first := outcomes[0]; !cases[0].Hidden {
		parts := []string{first.Call, first.Trace, first.Message}
		parts = slices.DeleteFunc(parts, func(s string) bool { return s == "" })
		return language.Reject("%s", strings.Join(parts, "\n"))
	}
	return a.compileAlone(ctx)
}
