package engine

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/submission"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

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
		c = *gap.Case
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
