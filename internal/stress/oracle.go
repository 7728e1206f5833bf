// Package stress searches for an input on which a submission and a reference
// differ, and shrinks it. The verdict on each input is the engine's.
package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// An oracle remembers at most this many answers, and only of inputs up to this size.
const rememberedAnswers, rememberedSize = 20_000, 4 << 10

// rememberedSteps bounds the steps in all of them together.
const rememberedSteps = 100_000

// Oracle makes a problem's inputs and answers them. It is safe for concurrent
// use, and searches with one seed share its answers.
type Oracle struct {
	engine  *engine.Engine
	problem *problem.Problem
	source  source
	hidden  hiddenInputs
	judged  judgedParts

	reference *engine.Session
	// errorKinds has the kinds of error in which it ends on the cases that name no message.
	errorKinds map[string]bool
	// Reference is the one that answers, by its name in the course.
	Reference string
	// second is another accepted reference, or nil. It is built when the first failure is found.
	second      *engine.Session
	others      []problem.Reference
	secondMutex sync.Mutex

	mutex   sync.Mutex
	answers map[string]answer
	// answeredSteps counts the steps in the answers.
	answeredSteps int
}

type answer struct {
	// expects is nil if the reference failed, and failure then says how.
	expects *problem.Case
	failure result.Case
	// dropped counts the steps of a sequence on which the reference failed.
	dropped int
	// isCutShort says that the sequence lost its end too, and overLimit that the reference broke a limit there.
	isCutShort, overLimit bool
}

func usageError(format string, args ...any) error {
	return &engine.UsageError{Message: fmt.Sprintf(format, args...)}
}

// NewOracle builds a problem's quickest accepted reference. A problem that cannot be searched is an *engine.UsageError.
func NewOracle(ctx context.Context, e *engine.Engine, p *problem.Problem) (*Oracle, error) {
	if err := checkHasInputs(p); err != nil {
		return nil, err
	}
	references, err := accepted(p)
	if err != nil {
		return nil, err
	}
	p = p.WithoutTests()
	o := &Oracle{engine: e, problem: p, judged: findJudgedParts(p), answers: map[string]answer{}, others: references}
	if o.hidden, err = findHiddenInputs(p); err != nil {
		return nil, err
	}
	if o.source, err = newSource(ctx, e, p); err != nil {
		return nil, err
	}
	if o.reference, o.Reference, err = o.openNext(ctx); err != nil {
		o.source.close()
		return nil, err
	}
	if err := o.noteErrorKinds(ctx); err != nil {
		o.Close()
		return nil, err
	}
	return o, nil
}

// accepted returns the accepted references, with those that start soonest first.
func accepted(p *problem.Problem) ([]problem.Reference, error) {
	references, err := p.References()
	if err != nil {
		return nil, usageError("%v", err)
	}
	references = slices.DeleteFunc(references, func(r problem.Reference) bool {
		return r.Expected != string(result.AC)
	})
	if len(references) == 0 {
		return nil, noReferenceError(p)
	}
	slowestFirst := []string{".js", ".py", ".rs", ".cc", ".cpp", ".c", ".go"}
	rank := func(r problem.Reference) int {
		return -slices.Index(slowestFirst, strings.ToLower(path.Ext(r.Name)))
	}
	slices.SortStableFunc(references, func(a, b problem.Reference) int { return cmp.Compare(rank(a), rank(b)) })
	return references, nil
}

func noReferenceError(p *problem.Problem) error {
	folder := p.Course.Path(path.Join("reference", p.ID))
	if len(p.Samples().Cases) == len(p.Cases) {
		return usageError("%s has no accepted reference to compare with, as is usual in a pack for students; "+
			"use judge run, and try the edges of what the statement allows yourself "+
			"(if the problem is yours, put a solution in %s)", p.ID, folder)
	}
	return usageError("%s has no accepted reference to compare with, in %s", p.ID, folder)
}

// openNext builds the next reference whose toolchain is there.
func (o *Oracle) openNext(ctx context.Context) (session *engine.Session, name string, err error) {
	for len(o.others) > 0 {
		reference := o.others[0]
		session, err = o.engine.OpenReference(ctx, o.problem, reference)
		if ctx.Err() == nil {
			o.others = o.others[1:]
		}
		if _, missing := errors.AsType[*language.MissingError](err); missing {
			continue
		}
		if _, rejected := errors.AsType[*language.SourceError](err); rejected {
			file := o.problem.Course.Path(reference.Name)
			return nil, "", usageError("the reference %s does not compile; see judge verify", file)
		}
		return session, reference.Name, err
	}
	return nil, "", err
}

// Close ends the sandboxes of the references and the generator.
func (o *Oracle) Close() {
	o.source.close()
	o.reference.Close()
	if o.second != nil {
		o.second.Close()
	}
}

// Unbounded names the parameters whose bounds the spec leaves open.
func (o *Oracle) Unbounded() []string { return o.source.unbounded() }

// answer asks the reference. Key stands for the question, and the way in which it is asked.
func (o *Oracle) answer(ctx context.Context, question *problem.Case, key string) (answer, error) {
	o.mutex.Lock()
	a, known := o.answers[key]
	o.mutex.Unlock()
	if known {
		return a, nil
	}
	ask := o.answerWhole
	if len(question.Steps) > 0 {
		ask = o.answerSteps
	}
	a, err := ask(ctx, question)
	if err != nil {
		return a, err
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	isSmall := size(question) <= rememberedSize && (a.expects == nil || size(a.expects) <= 2*rememberedSize)
	hasRoom := len(o.answers) < rememberedAnswers && o.answeredSteps+len(question.Steps) <= rememberedSteps
	if isSmall && hasRoom {
		o.answers[key] = a
		o.answeredSteps += len(question.Steps)
	}
	return a, nil
}

// answerWhole answers a single call, or a standard input.
func (o *Oracle) answerWhole(ctx context.Context, question *problem.Case) (a answer, err error) {
	a.expects, a.failure = o.reference.Answer(ctx, question)
	err = judgeError(ctx, a.failure)
	if err != nil || a.expects == nil || a.expects.Call == nil {
		return a, err
	}
	unexpected, err := o.unexpectedErrors(ctx, a.expects)
	if len(unexpected) > 0 {
		return unexpectedError(a.failure), err
	}
	o.judged.dropOtherEffects(a.expects, false)
	return a, err
}

func unexpectedError(outcome result.Case) answer {
	outcome.Verdict = result.RE
	outcome.Message = "It ended in an error that no case expects."
	return answer{failure: outcome}
}

// confirms reports whether a second reference, if there is one, does not contradict an answer.
// Where two accepted solutions differ, the statement is unclear, and no student is to blame.
func (o *Oracle) confirms(ctx context.Context, c *problem.Case) (bool, error) {
	o.secondMutex.Lock()
	var err error
	if o.second == nil {
		o.second, _, err = o.openNext(ctx)
	}
	second := o.second
	o.secondMutex.Unlock()
	_, missing := errors.AsType[*language.MissingError](err)
	if missing || err == nil && second == nil {
		return true, nil
	}
	if err != nil {
		return false, err
	}
	outcome, _ := second.Judge(ctx, c)
	return outcome.Verdict != result.WA && outcome.Verdict != result.RE, judgeError(ctx, outcome)
}

func judgeError(ctx context.Context, outcome result.Case) error {
	if outcome.Verdict == result.JE {
		return cmp.Or(ctx.Err(), errors.New(outcome.Summary))
	}
	return ctx.Err()
}
