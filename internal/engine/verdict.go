package engine

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// How much of each kind of text a result keeps, in bytes.
const (
	shownCase    = 64 << 10
	shownPrints  = 2000
	shownTrace   = 4000
	shownMessage = 240
)

const wrongAnswer = "The answer is wrong."

// printedVerb marks a diff that shows the output, which then need not be shown as prints too.
const printedVerb = "printed"

// failure makes an outcome from words that anyone may read: they must hold
// nothing of the case and nothing that the submission chose.
func failure(verdict result.Verdict, format string, args ...any) result.Case {
	summary := fmt.Sprintf(format, args...)
	return result.Case{
		Measure: result.Measure{Verdict: verdict},
		Detail:  result.Detail{Message: summary},
		Summary: summary,
	}
}

// explained gives a failure the words that only those who may see the case get.
func explained(outcome result.Case, format string, args ...any) result.Case {
	outcome.Message = fmt.Sprintf(format, args...)
	return outcome
}

func accepted() result.Case { return result.Case{Measure: result.Measure{Verdict: result.AC}} }

// decide holds the order of the verdicts: MLE, OLE, TLE, RE and WA. A step that was answered wrongly comes before them.
func (p *program) decide(ctx context.Context, c *problem.Case, r *run) (outcome result.Case, err error) {
	stderr := r.stderr.String()
	crashed := p.crashed(c, r)
	failed := r.ExitCode != 0 || r.Signal != 0
	gaveUp := func(symptom *regexp.Regexp) bool { return failed && symptom != nil && symptom.MatchString(stderr) }
	printed := r.stdout.contents()
	var reached stepsReached
	if len(c.Steps) > 0 {
		if reached, err = p.followSteps(ctx, c, r); err != nil {
			return outcome, err
		}
		printed = reached.printed
	}
	switch {
	case reached.failure != nil:
		outcome = *reached.failure
		if crashed {
			// The report is of a later step.
			r.stderr = excerpt{}
			crashed = false
		}
	case r.interaction != nil && r.interaction.rejectedFirst:
		// What the program did once nobody was listening is not its fault.
		outcome, crashed = r.interaction.outcome, false
	case r.Broke(sandbox.OverMemory) || gaveUp(p.language.OutOfMemory):
		outcome = overMemory(p.limits)
	case r.Broke(sandbox.OverOutput) || reached.printedInAll > p.limits.Output:
		outcome = failure(result.OLE, "The program printed more than %s. Look for a print in a loop.",
			text.Size(p.limits.Output))
	case r.Broke(sandbox.OverCPU) || r.CPU > p.limits.Time:
		outcome = overTime(p.limits)
	case r.Broke(sandbox.ReadStdin):
		outcome = failure(result.RE, "The program waits for input, and there is none: "+
			"a function gets its data as arguments. "+
			"Move code that reads input into the program's own main, or remove it.")
	case r.Broke(sandbox.OverWall) && r.interaction != nil:
		outcome = failure(result.TLE, "The program was idle, and was stopped after %v on the wall clock. "+
			"Flush the output after each line.", wallLimit(p.limits))
	case r.Broke(sandbox.OverWall):
		outcome = failure(result.TLE, "The program was idle, asleep or deadlocked, "+
			"and was stopped after %v on the wall clock.", wallLimit(p.limits))
	case gaveUp(p.language.Deadlock):
		outcome = failure(result.TLE,
			"The program was idle for good: it is deadlocked, and would run out the wall clock of %v.",
			wallLimit(p.limits))
	case r.Broke(sandbox.OverTasks):
		outcome = failure(result.RE, "The program started more than %d processes or threads.", sandbox.MaxTasks)
	case r.Broke(sandbox.OverDisk):
		outcome = failure(result.RE, "The program wrote too much to files; the limit is %s.", text.Size(workFolderSize))
	case crashed:
		outcome = explained(failure(result.RE, "The program crashed, or ended with an error."),
			"%s", describeCrash(c, r.Usage))
	case c.Exit != nil && !c.Exit.Allows(r.ExitCode):
		outcome = wrongExit(*c.Exit, r.ExitCode)
	case r.interaction != nil && (p.checker == nil || r.interaction.outcome.Verdict != result.AC):
		outcome = r.interaction.outcome
	case len(c.Steps) > 0:
		outcome, err = p.finishSteps(c, r, reached)
	case c.Call == nil:
		outcome, err = p.compareRun(ctx, c, r)
	default:
		outcome, printed, err = p.compareCall(ctx, c, r)
	}
	if outcome.Verdict == result.AC || err != nil {
		return outcome, err
	}
	if len(c.Steps) > 0 {
		outcome = p.atStep(outcome, c, reached)
	}
	return p.addEvidence(outcome, r, printed, crashed), nil
}

// diff sets what was expected above what happened, in one column.
func diff(want, verb, got string) string {
	indent := strings.NewReplacer("\n", "\n"+strings.Repeat(" ", 10))
	return fmt.Sprintf("%-10s%s\n%-10s%s", "expected", indent.Replace(want), verb, indent.Replace(got))
}
