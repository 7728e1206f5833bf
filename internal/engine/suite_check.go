package engine

import (
	"context"
	"fmt"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// ListCheckedTests is ListTests for those who give marks. It also tries the suites whose spec names their tests, since
// a fault in one of those would fail every student. If their runner is missing, that shows when a submission is judged.
func (e *Engine) ListCheckedTests(ctx context.Context, p *problem.Problem) (*problem.Problem, error) {
	err := e.CheckTests(ctx, p)
	if err != nil && !isError[*language.MissingError](err) {
		return nil, err
	}
	return e.ListTests(ctx, p)
}

// CheckTests runs the accepted reference, if there is one, on the suites whose tests are known already.
// Its errors are those of ListTests.
func (e *Engine) CheckTests(ctx context.Context, p *problem.Problem) error {
	var known []*problem.Suite
	for _, suite := range p.Suites {
		if suite.Tests != nil {
			known = append(known, suite)
		}
	}
	if len(known) == 0 {
		return nil
	}
	references, err := p.References()
	if err != nil {
		return usageErrorf("%v", err)
	}
	if len(references) == 0 || references[0].Expected != string(result.AC) {
		return nil
	}
	reference, name, err := e.examineReference(ctx, p)
	if err != nil {
		return err
	}
	for _, suite := range known {
		err := reference.checkPassesOnce(ctx, suite)
		if isError[*language.SourceError](err) {
			return faultySuite(suite, name, err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkPassesOnce is checkPasses, unless the cache says that it has succeeded before.
func (a *candidate) checkPassesOnce(ctx context.Context, suite *problem.Suite) error {
	job, _, err := a.suiteJob(suite)
	if err != nil {
		return err
	}
	key, err := a.suiteKey(job, fmt.Sprintf("passes %q", suite.Tests))
	if err != nil {
		return err
	}
	stored, err := a.engine.store.Build(key, func(string) error { return a.checkPasses(ctx, suite) })
	if err != nil {
		return err
	}
	stored.Release()
	return nil
}

// checkPasses returns a *language.SourceError for the first of a suite's tests that fails.
func (a *candidate) checkPasses(ctx context.Context, suite *problem.Suite) error {
	outcomes, err := a.judgeSuite(ctx, suite)
	if err != nil {
		return err
	}
	for _, test := range suite.Tests {
		outcome := outcomes[test]
		if outcome.Verdict != result.AC {
			return language.Reject("%s  %s\n%s", outcome.Verdict, test, outcome.Plain())
		}
	}
	return nil
}
