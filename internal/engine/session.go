package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

// largestObserved bounds a result or an output that is kept in memory.
const largestObserved = 16 << 20

// Session is a built submission, for cases that need not be the problem's own. It is safe for concurrent use.
type Session struct{ program *program }

// Open builds a submission. A *language.SourceError is a compile error, and a
// *language.MissingError a missing toolchain.
func (e *Engine) Open(
	ctx context.Context, p *problem.Problem, s *submission.Submission, languageName string,
) (*Session, error) {
	built, err := e.prepare(ctx, p, s, languageName, &result.Overall{})
	if err != nil {
		return nil, err
	}
	return &Session{built}, nil
}

// OpenReference builds one of a problem's references.
func (e *Engine) OpenReference(ctx context.Context, p *problem.Problem, reference problem.Reference) (*Session, error) {
	s, err := submission.OpenFS(p.Course.FS, reference.Name, p.Course.Path(reference.Name))
	if err != nil {
		return nil, usageErrorf("%v", err)
	}
	return e.Open(ctx, p, s, reference.Language)
}

// Close ends the session's sandboxes.
func (s *Session) Close() { s.program.close() }

// Language returns the submission's language, set to show calls in the names that the submission uses.
func (s *Session) Language() *language.Language {
	p := s.program
	if p.wording == nil {
		return p.language
	}
	calls := *p.language.Calls
	calls.Show = func(call *problem.Call, limit int) string {
		return p.language.Calls.Show(p.wording[call.Function.Name].Call(call), limit)
	}
	worded := *p.language
	worded.Calls = &calls
	return &worded
}

// Paste writes a case's calls as code that runs with this submission. It is empty for a built binary.
func (s *Session) Paste(c *problem.Case) string {
	p := s.program
	if !c.HasCalls() || p.language.Calls.Paste == nil {
		return ""
	}
	return p.language.Calls.Paste(p.listing(c.Calls(), math.MaxInt32))
}

// Observed is what a run gave, right or wrong.
type Observed struct {
	// Returned says that the call ended with a Value, and Thrown that it ended in an error.
	Returned bool
	Value    value.Value
	Thrown   *language.Thrown
	Changes  []problem.Keyword
	// Output is what was printed, where that is judged.
	Output string
	// Steps has what each step gave, as far as the run got.
	Steps []Observed
}

// Judge runs one case.
func (s *Session) Judge(ctx context.Context, c *problem.Case) (outcome result.Case, observed Observed) {
	outcome = s.program.judge(ctx, c, func(r *run) (err error) {
		observed, err = s.program.observe(c, r)
		return err
	})
	return label(outcome, c), observed
}

// Answer returns a copy of a case that expects what this submission does with
// it. That is nil if the submission would not pass it, and the result then says why.
// An error that the problem's cases already expect is given as they have it.
// Of a case with steps, the result's Step says which one the submission could not do.
func (s *Session) Answer(ctx context.Context, question *problem.Case) (*problem.Case, result.Case) {
	return s.AnswerGap(ctx, problem.Gap{Case: question})
}

// AnswerGap is Answer for a case of a draft. It also fills in the files that are blank, and keeps the rest.
func (s *Session) AnswerGap(ctx context.Context, gap problem.Gap) (*problem.Case, result.Case) {
	c, p := *gap.Case, s.program
	outcome := p.judge(ctx, &c, func(r *run) error {
		if r.stdout.size > largestObserved || r.reply.size > largestObserved {
			return fmt.Errorf("the answer is larger than the limit of %s", text.Size(largestObserved))
		}
		observed, err := p.observe(&c, r)
		if err != nil {
			return err
		}
		p.expect(&c, observed)
		if c.IgnoresOutput || slices.Contains(gap.Written, "output") {
			c.Output = gap.Case.Output
		}
		return expectFiles(&c, gap.BlankFiles, r.written)
	})
	outcome = label(outcome, &c)
	if outcome.Verdict != result.AC {
		return nil, outcome
	}
	return &c, outcome
}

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

// observe reads a run's reply and output. What cannot be read is left out, and decide gives the cause.
func (p *program) observe(c *problem.Case, r *run) (observed Observed, err error) {
	if len(c.Steps) > 0 {
		return p.observeSteps(c, r)
	}
	if c.Call == nil {
		observed.Output, err = readObserved(r.stdout.contents())
		return observed, err
	}
	call, err := p.readCall(r, func(size int64) bool { return size > largestObserved })
	if err != nil {
		return observed, err
	}
	return p.observeCall(c, call)
}

func (p *program) observeSteps(c *problem.Case, r *run) (observed Observed, err error) {
	answers, err := p.readSteps(c, r, func(_ int, size int64) bool { return size > largestObserved })
	if err != nil {
		return observed, err
	}
	for i, call := range answers.calls {
		step, err := p.observeCall(c.Steps[i], call)
		if err != nil {
			return observed, err
		}
		observed.Steps = append(observed.Steps, step)
	}
	return observed, nil
}

func (p *program) observeCall(c *problem.Case, call callOutput) (observed Observed, err error) {
	reply := call.reply
	observed.Thrown = reply.Error
	if call.state != replyValid || reply.Error != nil {
		return observed, nil
	}
	calls, f := p.language.Calls, c.Call.Function
	if v, err := calls.Dialect.Decode(reply.Return, f.Returns); err == nil {
		observed.Returned, observed.Value = true, v
	}
	for _, param := range f.Params {
		if param.Changed {
			v, _ := calls.Dialect.Decode(reply.Changed[param.Name], param.Type)
			observed.Changes = append(observed.Changes, problem.Keyword{Name: param.Name, Value: v})
		}
	}
	if !f.Prints {
		return observed, nil
	}
	prints, err := p.printedByCall(call.prints)
	if err != nil {
		return observed, err
	}
	observed.Output, err = readObserved(prints)
	return observed, err
}

// readObserved returns as much of some output as may be kept in memory.
func readObserved(r *io.SectionReader) (string, error) {
	data, err := io.ReadAll(io.NewSectionReader(r, 0, largestObserved))
	return string(data), err
}
