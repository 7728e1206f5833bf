package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

// expect makes a case expect what was observed of it.
func (p *program) expect(c *problem.Case, observed Observed) {
	if len(c.Steps) > 0 {
		p.expectSteps(c, observed.Steps)
		return
	}
	c.Output = problem.Literal(observed.Output)
	if c.Call == nil {
		return
	}
	f := c.Call.Function
	c.Returns = nil
	c.Raises = nil
	c.Changes = nil
	c.Prints = false
	if thrown := observed.Thrown; thrown != nil && f.Raises {
		var types []string
		raises := &problem.Raises{Message: &thrown.Message}
		if p.language.Calls.TypedErrors && len(thrown.Types) > 0 {
			types = thrown.Types
			raises.Type = thrown.Types[0]
		}
		c.Raises = cmp.Or(p.problem.KnownError(f, types, thrown.Message), raises)
		c.Output = problem.Data{}
		return
	}
	// A value of the wrong type leaves a blank of the right one, so that the comparison names the fault.
	c.Prints = f.Prints
	c.Returns = conformed(f.Returns, observed.Value)
	for _, change := range observed.Changes {
		changed := conformed(f.Param(change.Name).Type, change.Value)
		c.Changes = append(c.Changes, problem.Keyword{Name: change.Name, Value: changed})
	}
}

// expectSteps makes each step of a case expect what was observed of it.
func (p *program) expectSteps(c *problem.Case, observed []Observed) {
	steps := make([]*problem.Case, len(c.Steps))
	// Each error is looked up among all the problem's calls, so the many steps that repeat one share the result.
	firstWithError := map[string]*problem.Case{}
	for i, question := range c.Steps {
		step := *question
		steps[i] = &step
		if i >= len(observed) {
			continue
		}
		thrown := observed[i].Thrown
		if thrown == nil {
			p.expect(&step, observed[i])
			continue
		}
		key := fmt.Sprintf("%s %q %s", step.Call.Function.FullName(), thrown.Types, thrown.Message)
		first, seen := firstWithError[key]
		if seen {
			step = *first
			step.Name, step.Position, step.Call = question.Name, question.Position, question.Call
			continue
		}
		p.expect(&step, observed[i])
		firstWithError[key] = &step
	}
	c.Steps = steps
}

// expectFiles makes a case expect what was found in some of its files.
func expectFiles(c *problem.Case, names []string, written []*writtenFile) error {
	c.Writes = slices.Clone(c.Writes)
	for i, file := range written {
		if !slices.Contains(names, file.expected.Name) {
			continue
		}
		if file.contents.size > largestObserved {
			return fmt.Errorf("%s is larger than the limit of %s", file.expected.Name, text.Size(largestObserved))
		}
		contents, err := readObserved(file.contents.contents())
		if err != nil {
			return err
		}
		c.Writes[i].Data = problem.Literal(contents)
		file.expected = c.Writes[i]
	}
	return nil
}

func conformed(t value.Type, v value.Value) value.Value {
	if canonical, ok := value.Canonical(t, v); ok {
		return canonical
	}
	return value.Zero(t)
}
