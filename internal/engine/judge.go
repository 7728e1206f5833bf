package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/parallel"
)

// Options changes how one submission is judged.
type Options struct {
	// Language names it, where the files do not tell.
	Language    string
	SamplesOnly bool
	// SkipAfterLimit leaves out the cases after a TLE or an MLE, which would be slow to fail too.
	SkipAfterLimit bool
	// Serial runs one case at a time, which takes fewer sandboxes when other submissions fill the jobs.
	Serial bool
	// Known, if set, may give case i's result from an earlier run with a toolchain, so that it is not run.
	Known func(toolchain string, i int) (result.Case, bool)
	// OnBuilt is called before the first case runs, and OnCase with each result, in order.
	OnBuilt func(result.Overall)
	OnCase  func(result.Case)
	// Deadline, if set, is when judging ends. The cases then run one at a time, perhaps out of order, and one that has
	// no verdict by the deadline is left as not run. OnCase is called at the end, and SkipAfterLimit has no effect.
	Deadline time.Time
	// OnProgress is called after the build and as cases end, with the result that stands if the judge is stopped then.
	OnProgress func(*result.Result)
}

// UsageError is a request that cannot be judged as it was made.
type UsageError struct {
	Message string
	// ofHandIn says that the fault lies in what was handed in, and not in the course or the machine.
	ofHandIn bool
	// forStudents, if set, stands in for a Message that may quote a hidden case, or that names a flag.
	forStudents string
}

func (e *UsageError) Error() string { return e.Message }

// asResult returns what a student gets in place of the error.
func (e *UsageError) asResult() (verdict result.Verdict, message string) {
	verdict = result.JE
	if e.ofHandIn {
		verdict = result.CE
	}
	return verdict, cmp.Or(e.forStudents, e.Message)
}

func usageErrorf(format string, args ...any) error {
	return &UsageError{Message: fmt.Sprintf(format, args...)}
}

func handInErrorf(format string, args ...any) error {
	return &UsageError{Message: fmt.Sprintf(format, args...), ofHandIn: true}
}

// Judge gives a submission's result. Its error is a *UsageError or the
// context's: the judge's own failure is a result, with the verdict JE.
func (e *Engine) Judge(
	ctx context.Context, p *problem.Problem, s *submission.Submission, options Options,
) (*result.Result, error) {
	listed, err := e.ListTests(ctx, p)
	if err == nil {
		p = listed
	}
	if options.SamplesOnly {
		p = p.Samples()
		if len(p.Cases) == 0 && len(p.Suites) == 0 {
			return nil, usageErrorf("%s has no samples", p.ID)
		}
	}
	r := unjudged(p, s.Name)
	r.SamplesOnly = options.SamplesOnly
	if p.RubricOnly {
		err = checkReadable(s)
	} else if err == nil {
		err = e.judgeInto(ctx, p, s, options, r)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case isError[*UsageError](err):
		return nil, err
	case isError[*language.SourceError](err):
		r.Verdict, r.Message = result.CE, err.Error()
	case err != nil:
		r.Verdict = result.JE
		r.Message = err.Error()
		r.MissingToolchain = isError[*language.MissingError](err)
	}
	e.conclude(r, p)
	return r, nil
}

func (e *Engine) conclude(r *result.Result, p *problem.Problem) {
	r.Isolation = string(e.host.Level())
	r.Conclude(p)
}

// checkReadable is all that is asked of work that only a marker reads. It may be in any language, or in none.
func checkReadable(s *submission.Submission) error {
	if len(s.Files) == 0 {
		return handInErrorf("the folder %s has no files", s.Name)
	}
	for _, name := range s.Files {
		if _, err := s.Read(name, 1); err != nil {
			return usageErrorf("%v", err)
		}
	}
	return nil
}

// judgeInto fills in a result. With an error, its cases are left as not run.
func (e *Engine) judgeInto(
	ctx context.Context, p *problem.Problem, s *submission.Submission, options Options, r *result.Result,
) error {
	a, built, err := e.prepareInTime(ctx, p, s, options, &r.Overall)
	if err != nil {
		return err
	}
	if built != nil {
		defer built.close()
	}
	known := func(i int) (result.Case, bool) {
		if options.Known == nil {
			return result.Case{}, false
		}
		c, isKnown := options.Known(a.version, i)
		// Whether there is time for a case depends on the others.
		return c, isKnown && !isOutOfTotalTime(c, a.job.Problem.Limits)
	}
	tests, err := a.judgeSuites(ctx, options, known)
	if err != nil {
		return locateError(a.job.Files, err)
	}
	// The callbacks below show this. Asking any sooner would cost a probe, where the build's sandbox tells as much.
	r.Isolation = string(e.host.Level())
	if options.OnBuilt != nil {
		options.OnBuilt(r.Overall)
	}
	total := totalTime{limits: a.job.Problem.Limits}
	e.judgeCases(ctx, p, r, options, &total, func(ctx context.Context, i int) result.Case {
		c := p.Cases[i]
		if outcome, isKnown := known(i); isKnown {
			return outcome
		}
		if c.Test != nil {
			return locateCase(a.job.Files, tests[i])
		}
		if total.isSpent() {
			return outOfTotalTime(total.limits)
		}
		return built.judge(ctx, c, nil)
	})
	if built == nil {
		return nil
	}
	if err = built.checkBuild(r.Cases); err != nil {
		r.Cases = unjudged(p, s.Name).Cases
	}
	return err
}

// judgeCases fills in a result's cases.
func (e *Engine) judgeCases(
	ctx context.Context, p *problem.Problem, r *result.Result, options Options, total *totalTime,
	judgeCase func(ctx context.Context, i int) result.Case,
) {
	onCase := options.OnCase
	if onCase == nil {
		onCase = func(result.Case) {}
	}
	soFar := progress{report: options.OnProgress, problem: p}
	soFar.update(r)
	record := func(i int, c result.Case) {
		r.Cases[i] = label(total.charge(c), p.Cases[i])
		soFar.update(r)
	}
	if !options.Deadline.IsZero() {
		judgeBefore(ctx, options.Deadline, p, judgeCase, record)
		if ctx.Err() != nil {
			return
		}
		explainUnfinished(r, ranOutOfTime)
		for _, c := range r.Cases {
			onCase(c)
		}
		return
	}
	jobs := e.Jobs()
	if options.Serial {
		jobs = 1
	}
	parallel.Each(ctx, len(p.Cases), jobs, judgeCase, func(i int, c result.Case) bool {
		record(i, c)
		c = r.Cases[i]
		onCase(c)
		return !options.SkipAfterLimit || c.Verdict != result.TLE && c.Verdict != result.MLE
	})
}

// JudgeHandIn is Judge for work that was handed in, where nobody is at hand to correct the request. Work in no
// language that the course knows is then a compile error. A fault in the course, or a file that cannot be read, is a
// judge error.
func (e *Engine) JudgeHandIn(
	ctx context.Context, p *problem.Problem, s *submission.Submission, options Options,
) (*result.Result, error) {
	r, err := e.Judge(ctx, p, s, options)
	usage, isUsage := errors.AsType[*UsageError](err)
	if !isUsage {
		return r, err
	}
	verdict, message := usage.asResult()
	return e.Unjudged(p, s.Name, verdict, message), nil
}

// label adds what the spec says of a case.
func label(outcome result.Case, c *problem.Case) result.Case {
	outcome.Name = c.Name
	outcome.Hidden = c.Hidden
	outcome.Feedback = ""
	if outcome.Verdict != result.AC && outcome.Verdict != result.JE && outcome.Verdict != result.CE {
		outcome.Feedback = c.Feedback
	}
	return outcome
}

// Unjudged returns the result, CE or JE, of a hand-in that never reached the engine.
func (e *Engine) Unjudged(p *problem.Problem, name string, verdict result.Verdict, message string) *result.Result {
	r := unjudged(p, name)
	r.Verdict, r.Message = verdict, message
	e.conclude(r, p)
	return r
}

func isError[E error](err error) bool {
	_, is := errors.AsType[E](err)
	return is
}

func unjudged(p *problem.Problem, name string) *result.Result {
	r := &result.Result{Overall: result.Overall{
		Problem:    p.ID,
		Submission: name,
		MaxScore:   problem.Round(p.Points),
		Total:      len(p.Cases),
	}}
	r.Cases = make([]result.Case, len(p.Cases))
	for i, c := range p.Cases {
		r.Cases[i].Measure = result.Measure{Name: c.Name, Hidden: c.Hidden, Verdict: result.Skip}
	}
	return r
}
