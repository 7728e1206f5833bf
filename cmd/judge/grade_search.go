package main

import (
	"context"
	"fmt"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/grade"
	"github.com/judge/judge/internal/stress"
)

// oracles has one for each problem of a class, or nil where a problem is not searched.
type oracles []*stress.Oracle

// openOracles comes before any judging, so that a course with no reference is refused at once.
func (g *gradeCommand) openOracles(ctx context.Context, e *engine.Engine, c *class.Class) (all oracles, err error) {
	if !g.counterexamples {
		return nil, nil
	}
	var refusals []error
	for _, p := range c.Problems {
		oracle, err := stress.NewOracle(ctx, e, p)
		if all = append(all, oracle); err != nil {
			refusals = append(refusals, fmt.Errorf("no counterexamples for %s: %w", p.ID, err))
		} else {
			warnUnbounded(p, oracle)
		}
	}
	if len(refusals) == len(all) {
		return all, blame(refusals[0])
	}
	for _, refusal := range refusals {
		complain(refusal)
	}
	return all, nil
}

// search only warns of its failures, since the marks do not depend on it.
func (all oracles) search(ctx context.Context, grader *grade.Grader) {
	for i, oracle := range all {
		if oracle == nil {
			continue
		}
		if err := grader.Search(ctx, i, oracle, newProgress()); err != nil && ctx.Err() == nil {
			complain(fmt.Errorf("the search for counterexamples to %s is incomplete: %w", grader.Class.Problems[i].ID, err))
		}
	}
}

func (all oracles) close() {
	for _, oracle := range all {
		if oracle != nil {
			oracle.Close()
		}
	}
}
