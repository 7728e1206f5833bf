// Package answers fills in the answers that a problem's cases lack, from its
// accepted references, and leaves the rest of each file as it was.
package answers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/parallel"
)

// Report is what was done for one problem.
type Report struct {
	Problem string `json:"problem"`
	// References has those that were run. The first gives the answers, and the others must agree.
	References []string `json:"references"`
	Warnings   []string `json:"warnings"`
	Filled     []Entry  `json:"filled"`
	Left       []Entry  `json:"left"`
}

// Entry is a case that had no answer.
type Entry struct {
	Case string `json:"case"`
	// Position is where the case was before any edit, and File where its answer belongs.
	Position string `json:"position"`
	File     string `json:"file"`
	// Answer is the YAML that is added, or the start of a new file. Cause says why there is none.
	Answer string `json:"answer,omitempty"`
	Cause  string `json:"cause,omitempty"`
	// JudgeFailed says that the cause is not in the course.
	JudgeFailed bool `json:"-"`
}

// JudgeError is a failure of the judge or the machine, or a missing toolchain.
type JudgeError struct{ error }

// ReferenceError is an accepted reference that does not compile, or fails a case that has its answer.
type ReferenceError struct{ error }

// fill is a gap with its answer, or with the cause of having none.
type fill struct {
	problem.Gap
	answered    *problem.Case
	cause       string
	judgeFailed bool
	// steps has the steps that get an answer.
	steps []stepFill
	// contradiction is set if a reference fails a case that turns out to have all its answers.
	contradiction error
	// cautious asks for the layout that the text around it cannot affect.
	cautious bool
}

// Fill finds the missing answers and, unless this is a dry run, writes them.
func Fill(ctx context.Context, e *engine.Engine, draft *problem.Draft, dryRun bool) (*Report, error) {
	report := &Report{
		Problem:    draft.ID,
		References: []string{},
		Warnings:   []string{},
		Filled:     []Entry{},
		Left:       []Entry{},
	}
	if len(draft.Gaps) == 0 {
		return report, nil
	}
	// The tests of a suite have no answers to fill in, and judge verify runs them.
	ordinary := draft.WithoutTests()
	if err := checkInputs(ctx, e, *ordinary); err != nil {
		return nil, err
	}
	references, err := openReferences(ctx, e, ordinary, report)
	defer references.close()
	isRequired := func(gap problem.Gap) bool { return !gap.Optional }
	if errors.Is(err, errNoReference) && !slices.ContainsFunc(draft.Gaps, isRequired) {
		return report, nil
	}
	if err != nil {
		return nil, err
	}
	if err := references.checkAnswered(ctx, draft, e.Jobs()); err != nil {
		return nil, err
	}
	var fills []*fill
	parallel.Each(ctx, len(draft.Gaps), e.Jobs(),
		func(ctx context.Context, i int) *fill { return references.answer(ctx, draft.Gaps[i]) },
		func(_ int, f *fill) bool {
			if !f.addsNothing() {
				fills = append(fills, f)
			}
			err = f.contradiction
			return err == nil
		})
	if ctx.Err() != nil || err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	changes, err := plan(ctx, draft, fills)
	if err == nil && !dryRun {
		err = changes.write()
	}
	if err != nil {
		return nil, err
	}
	for _, f := range fills {
		report.add(draft.Course, f)
	}
	return report, nil
}

func checkInputs(ctx context.Context, e *engine.Engine, p problem.Problem) error {
	p.Generator = nil // no answer depends on it
	findings, err := e.Inspect(ctx, &p)
	if _, isUsage := errors.AsType[*engine.UsageError](err); isUsage {
		return err
	}
	if err != nil {
		return JudgeError{err}
	}
	if len(findings.Skipped) > 0 {
		return JudgeError{fmt.Errorf("%s cannot be checked: %s", p.ID, strings.Join(findings.Skipped, "; "))}
	}
	return nil
}

// shownAnswer is how much of a new .ans file a report holds.
const shownAnswer = 2000

func (r *Report) add(course *problem.Course, f *fill) {
	entry := Entry{
		Case:        f.Case.Name,
		Position:    f.Case.Position,
		File:        course.Path(f.File),
		Cause:       f.cause,
		JudgeFailed: f.judgeFailed,
	}
	if f.cause != "" {
		r.Left = append(r.Left, entry)
		return
	}
	// Both have succeeded once already, when the edit was planned.
	if f.Line == 0 {
		entry.Answer, _ = f.answered.Output.Head(shownAnswer)
	} else {
		entry.Answer, _ = f.onOneLine()
	}
	r.Filled = append(r.Filled, entry)
}

func (f *fill) has(key string) bool { return slices.Contains(f.Written, key) }

// hasWrittenValue reports whether the author wrote a part of the answer that was not checked as the rest was found.
func (f *fill) hasWrittenValue() bool {
	return slices.ContainsFunc(f.Written, func(key string) bool { return key != "writes" && key != "exit" })
}

func (f *fill) refuse(format string, args ...any) *fill {
	f.answered = nil
	f.cause = strings.TrimSpace(fmt.Sprintf(format, args...))
	return f
}
