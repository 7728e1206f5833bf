package engine

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// shownValue is how much of each side of a failed assertion is shown, in bytes.
const shownValue = 600

const outsideTheTest = " This happened outside the test itself, while the code was loaded or set up."

const cannotBeLoaded = "The tests cannot be compiled or imported with this submission. " +
	"Check that it has every name that the problem asks for, with the right parameters."

// runsAtImport is said whatever the error was, since a hidden test must not show which one the submission chose.
const runsAtImport = " Code outside its functions runs when it is imported, and must not fail or read input."

// unbuiltTest is the outcome of a test whose suite did not compile with the submission.
func unbuiltTest(cause error) result.Case {
	return explained(failure(result.CE, cannotBeLoaded), "%v", cause)
}

// hideWork takes the path of the work folder out of some text. It differs between runs.
func (r *runnerProcess) hideWork(s string) string { return strings.ReplaceAll(s, r.workPath+"/", "") }

// asRun gives a test the form of a case's run. The caller must close it.
func (s *suiteRun) asRun(process *runnerProcess, t *testRun) *run {
	r := &run{Usage: t.used, stdout: spool{dir: s.engine.store.Scratch()}}
	// Neither write can fail, since an excerpt is small enough to stay in memory.
	_, _ = io.WriteString(&r.stdout, process.hideWork(t.stdout.String()))
	_, _ = io.WriteString(&r.stderr, process.hideWork(t.stderr.String()))
	return r
}

// explainEnd gives the outcome of a test or a group that the runner has reported on.
func (s *suiteRun) explainEnd(process *runnerProcess, t *testRun) result.Case {
	event := *cmp.Or(t.innerFailure, t.end)
	r := s.asRun(process, t)
	defer r.close()
	var outcome result.Case
	switch {
	case t.isCase && t.used.CPU > s.limits.Time:
		outcome = overTime(s.limits)
	case event.Outcome == language.TestPassed:
		return measured(accepted(), t.used)
	default:
		outcome = s.explainEvent(process, event)
	}
	// CE is a free attempt, and its measures are the submission's to choose.
	if t.isCase && outcome.Verdict != result.CE {
		outcome = measured(outcome, t.used)
	}
	return s.addEvidence(outcome, r, r.stdout.contents(), false)
}

func (s *suiteRun) explainEvent(process *runnerProcess, event language.TestEvent) (outcome result.Case) {
	show := func(said string) string {
		return text.Ends(strings.Trim(s.renamer.Replace(process.hideWork(said)), "\n"), shownTrace)
	}
	switch event.Outcome {
	case language.TestFailed:
		outcome = explainAssertion(event.Expected, event.Got)
	case language.TestSkipped:
		outcome = failure(result.WA, "The test was skipped, and so has not passed.")
	case language.TestTimedOut:
		outcome = failure(result.TLE, "The test ran past the time limit that it sets itself. "+
			"Look for an endless loop, or a faster method.")
	case language.TestOutOfMemory:
		outcome = overMemory(s.limits)
	case language.TestUnloadable:
		outcome = failure(result.CE, cannotBeLoaded+runsAtImport)
	case language.TestSyntaxError:
		outcome = failure(result.CE, "The submission has a syntax error.")
	default:
		outcome = failure(result.RE, "The test ended in an error.")
	}
	outcome.Call = show(event.Check)
	outcome.Trace = s.tidy(process.hideWork(event.Trace))
	if said := show(event.Message); said != "" && outcome.Message == wrongAnswer {
		outcome.Message = said
	} else if said != "" {
		outcome.Message = said + "\n" + outcome.Message
	}
	return outcome
}

// explainAssertion shows the two sides of a failed comparison, which may both be empty, around their difference.
func explainAssertion(want, got string) result.Case {
	outcome := failure(result.WA, wrongAnswer)
	if want == "" && got == "" {
		return outcome
	}
	contrast := text.FindContrast(want, got)
	common := text.CommonPrefix(want, got)
	outcome.Diff = contrast.Reveal(diff(text.Around(want, common, shownValue),
		"got", text.Around(got, common, shownValue)))
	outcome.Message += contrast.Sentence()
	return outcome
}

// explainDeath gives the outcome of what was running, or was still to run, when a process ended.
func (s *suiteRun) explainDeath(ctx context.Context, process *runnerProcess, t *testRun) result.Case {
	r := s.asRun(process, t)
	defer r.close()
	r.ExitCode = process.last.ExitCode
	r.Signal = process.last.Signal
	r.Breaches = process.last.Breaches &^ sandbox.Stopped
	r.Memory = max(r.Memory, process.last.Memory)
	used := r.Usage
	if !t.isCase {
		r.CPU = 0 // it had more than the time limit, and Breaches tells whether that was enough
	}
	var outcome result.Case
	switch {
	case !r.OK():
		// With a breach or a crash nothing is compared, so there is no error, and the case is not looked at.
		outcome, _ = s.decide(ctx, &problem.Case{}, r)
	case t == process.outside && len(process.ended) > 0:
		return failure(result.WA, "The runner never came to this test. Mend the failures before it first.")
	default:
		outcome = failure(result.RE, "The program exited before the test was over. Remove the call to exit.")
		outcome = s.addEvidence(outcome, r, r.stdout.contents(), false)
	}
	if !t.isCase {
		outcome.Message += outsideTheTest
		return outcome
	}
	return measured(outcome, used)
}

func (s *suiteRun) isOutOfMemory(process *runnerProcess, t *testRun) bool {
	symptom := s.language.OutOfMemory
	return process.last.Broke(sandbox.OverMemory) || symptom != nil && symptom.MatchString(t.stderr.String())
}
