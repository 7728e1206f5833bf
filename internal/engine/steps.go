package engine

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// shownArgument is how many bytes of each argument are shown in a list of steps.
const shownArgument = 300

// stepsReached is how far a run got through the steps of a case.
type stepsReached struct {
	// passed counts the steps that gave what they should.
	passed int
	// failure is the outcome of the next step, if that was answered wrongly.
	failure *result.Case
	// printed is what was printed up to the end of that step.
	printed *io.SectionReader
	// printedInAll counts the bytes that the whole run printed, without replies and markers.
	printedInAll int64
}

// followSteps compares the replies with the steps, up to the first that fails. What a program does after that is of no
// account: a broken object may well crash or loop later, and the student needs to see where it broke.
func (p *program) followSteps(ctx context.Context, c *problem.Case, r *run) (stepsReached, error) {
	tooLarge := func(step int, size int64) bool { return isFarTooLarge(c.Steps[step], size) }
	answers, err := p.readSteps(c, r, tooLarge)
	if err != nil {
		return stepsReached{}, err
	}
	reached := stepsReached{printed: answers.printedUpTo(len(c.Steps)),
		printedInAll: answers.printedSize() + r.stderr.size}
	for i, answer := range answers.calls {
		var outcome result.Case
		if answer.state == replyValid {
			outcome, err = p.compareReply(ctx, c.Steps[i], answer.reply, answer.prints, nil)
		} else {
			outcome = tooLargeResult()
		}
		if err != nil {
			return reached, err
		}
		if outcome.Verdict != result.AC {
			reached.failure = &outcome
			reached.printed = answers.printedUpTo(i)
			break
		}
		reached.passed++
	}
	return reached, nil
}

// finishSteps judges a run that ended well, with no step answered wrongly.
func (p *program) finishSteps(c *problem.Case, r *run, reached stepsReached) (result.Case, error) {
	switch {
	case reached.passed < len(c.Steps) && p.language.Calls.OnStdio:
		return failure(result.RE,
			`The program exited before it printed an answer, such as {"return":…}, for each line.`), nil
	case reached.passed < len(c.Steps):
		return exitedEarly(), nil
	case len(r.written) == 0:
		return accepted(), nil
	}
	missing, lacking := lackingFile(r.written)
	if lacking {
		return missing, nil
	}
	return p.compareFiles(c, r.written)
}

// atStep shows with a failure the steps that led to it.
func (p *program) atStep(outcome result.Case, c *problem.Case, reached stepsReached) result.Case {
	calls := p.language.Calls
	if reached.passed == len(c.Steps) {
		outcome.Call = calls.ShowSteps(p.listing(c.Steps, shownArgument))
		return outcome
	}
	outcome.Step = reached.passed + 1
	outcome.Call = calls.ShowFailedSteps(p.listing(c.Steps[:outcome.Step], shownArgument))
	if outcome.Verdict != result.CE && len(c.Steps) > 1 {
		outcome.Message = fmt.Sprintf("In step %d, the last one shown: %s", outcome.Step, outcome.Message)
	}
	return outcome
}

func (p *program) listing(calls []*problem.Case, limit int) language.Listing {
	listing := language.Listing{Problem: p.problem, Calls: calls, Words: p.words(calls[len(calls)-1]), Limit: limit}
	if !p.language.IsBuilt() {
		listing.Files = p.sources
		listing.Built = os.DirFS(p.build.Dir)
	}
	return listing
}

// compareMade judges a call that should make an object, and that did not end in an error.
func (p *program) compareMade(c *problem.Case, reply language.Reply) result.Case {
	calls := p.language.Calls
	// A built binary keeps its objects to itself.
	if reply.Made || calls.OnStdio {
		return accepted()
	}
	f := c.Call.Function
	outcome := failure(result.WA, "The result has the wrong type; it should be an object of the class %s.", f.Returns)
	got, err := calls.Dialect.Decode(reply.Return, value.Type{})
	if err != nil || got == nil {
		return explained(outcome, "%s Is a return missing?", outcome.Summary)
	}
	outcome.Diff = diff(f.Returns.Name+" object", "returned", calls.Style.Format(value.Type{}, got, shownMessage))
	return outcome
}
