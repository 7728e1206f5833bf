// Package judge loads a course of programming problems, judges a submission in
// a sandbox, and returns the verdict of every case.
//
// It gives the same verdicts as the judge command. A failure of the judge
// itself, such as a missing toolchain, is the verdict [JE] with no score, and
// never a zero. A [Result] keeps hidden cases hidden unless [RunOptions] asks
// otherwise.
//
// Each sandbox is this executable, started again under another name. Importing
// the package is all that takes: the second start is caught while packages are
// initialised, and main does not run.
//
// Package judgetest checks a course's references from go test.
package judge

import (
	"context"
	"fmt"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/engine/submission"
)

// Options sets up a [Judge]. Its zero value suits most uses.
type Options struct {
	// Jobs is how many programs run at once. The default is the number of CPUs.
	Jobs int
	// Isolation is "full", "namespaces", "landlock" or "limits". The default is
	// the strongest that the machine gives: check [Judge.Isolation] before
	// running code that you do not trust.
	Isolation string
}

// Judge judges submissions. It is safe for concurrent use.
type Judge struct {
	engine *engine.Engine
}

// New returns a judge, which must be closed.
func New(options Options) (*Judge, error) {
	if options.Jobs < 0 {
		return nil, fmt.Errorf("judge: Jobs is %d; it cannot be negative", options.Jobs)
	}
	e, err := engine.New(engine.Config{Jobs: options.Jobs, Isolation: sandbox.Level(options.Isolation)})
	if err != nil {
		return nil, err
	}
	return &Judge{e}, nil
}

// Close removes the judge's sandboxes and scratch files. No run may be in progress.
func (j *Judge) Close() error { return j.engine.Close() }

// Isolation returns the level of isolation that submissions run under.
func (j *Judge) Isolation() string { return string(j.engine.Host().Level()) }

// RunOptions changes how one submission is judged. Its zero value suits most uses.
type RunOptions struct {
	// Language names the language, such as "python", where the file's name does not tell.
	Language string
	// SamplesOnly leaves out the hidden cases.
	SamplesOnly bool
	// Reveal explains hidden cases in full. Do not show such a result to a student.
	Reveal bool
}

// Run judges the source file, folder or built binary at a path. It returns an
// error if that cannot be read, its language is not known, or ctx ends.
//
// Each test of a problem's suites is a case. The first run finds those tests with
// the accepted reference. If that fails, the error may quote hidden tests, so do
// not show it to a student.
func (j *Judge) Run(ctx context.Context, p *Problem, path string, options RunOptions) (*Result, error) {
	handIn, err := submission.Open(path)
	if err != nil {
		return nil, err
	}
	engineOptions := engine.Options{Language: options.Language, SamplesOnly: options.SamplesOnly}
	judged, err := j.engine.Judge(ctx, p.spec, handIn, engineOptions)
	if err != nil {
		return nil, err
	}
	return newResult(judged.View(options.Reveal)), nil
}
