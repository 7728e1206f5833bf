package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"syscall"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/output"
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

// decide holds the order of the verdicts: MLE, OLE, TLE, RE and WA.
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
		outcome, err = p.finishSteps(ctx, c, r, reached)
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

// addEvidence adds to a failure what helps to mend it: advice, the report of a crash, and what was printed.
func (p *program) addEvidence(outcome result.Case, r *run, printed *io.SectionReader, crashed bool) result.Case {
	stderr := r.stderr.String()
	isCrash := outcome.Verdict == result.RE || outcome.Trace != ""
	for _, hint := range p.language.Hints {
		matched, _ := regexp.MatchString(hint.Pattern, joinLines(outcome.Message, stderr+outcome.Trace))
		if matched && isCrash {
			outcome.Message += " " + hint.Advice
		}
	}
	if advice := p.engine.host.Level().Explain(stderr + outcome.Trace); isCrash && advice != "" {
		outcome.Message += " " + advice
	}
	if isCrash && r.Breaches == 0 {
		outcome.Message += p.limitAdvice(stderr+outcome.Trace, r.Signal)
	}
	if crashed && outcome.Trace == "" && r.Signal != syscall.SIGKILL {
		outcome.Trace = p.tidy(stderr)
		stderr = ""
	}
	if !strings.Contains(outcome.Diff, "\n"+printedVerb) && r.interaction == nil {
		outcome.Prints = ends(printed, shownPrints)
	}
	stderr = text.Ends(p.renamer.Replace(stderr), shownPrints)
	outcome.Prints = strings.TrimRight(joinLines(outcome.Prints, stderr), "\n")
	return outcome
}

func joinLines(a, b string) string {
	if a != "" && !strings.HasSuffix(a, "\n") {
		a += "\n"
	}
	return a + b
}

// head returns the start of some output, to show. A failure to read only shortens it.
func head(r *io.SectionReader, limit int) string {
	data, _ := io.ReadAll(io.NewSectionReader(r, 0, int64(limit)+1))
	return text.Clip(string(data), limit)
}

// ends returns the start and the end of some output, to show. A failure to read only shortens it.
func ends(r *io.SectionReader, limit int) string {
	// More is read than is shown, so the seam between the two parts is left out, with any marker that it splits.
	size := int64(limit + mostMarkedSteps*len(language.CallMarker))
	start := io.NewSectionReader(r, 0, size)
	end := io.NewSectionReader(r, max(size, r.Size()-size), size)
	data, _ := io.ReadAll(io.MultiReader(start, end))
	return text.Ends(withoutMarkers(string(data)), limit)
}

// tidy keeps the start and the end of a crash report. Some languages put the cause first, and others last.
func (p *program) tidy(report string) string {
	if p.language.Tidy != nil {
		report = p.language.Tidy(report)
	}
	report = strings.Trim(p.renamer.Replace(report), "\n")
	return text.Ends(report, shownTrace)
}

var signalCauses = map[syscall.Signal]string{
	syscall.SIGSEGV: "it used memory that is not its own (SIGSEGV). " +
		"Check indexes, pointers, the depth of recursion, and that every function returns a value",
	syscall.SIGBUS:  "it used memory that is not its own (SIGBUS). Check indexes and pointers",
	syscall.SIGFPE:  "an arithmetic fault (SIGFPE), most often a division by zero",
	syscall.SIGABRT: "it aborted (SIGABRT), after a failed assertion or an uncaught exception",
	syscall.SIGILL:  "an illegal instruction (SIGILL). Check that every function returns a value",
	syscall.SIGSYS:  "it made a system call that is not allowed (SIGSYS)",
}

func describeEnd(u sandbox.Usage) string {
	if u.Signal == 0 {
		return fmt.Sprintf("The program ended with exit status %d.", u.ExitCode)
	}
	cause := cmp.Or(signalCauses[u.Signal], fmt.Sprintf("signal %d (%v)", u.Signal, u.Signal))
	return "The program crashed: " + cause + "."
}

// compareRun judges a run of a standard-input case that ended as it should.
func (p *program) compareRun(ctx context.Context, c *problem.Case, r *run) (result.Case, error) {
	if outcome, lacking := lackingFile(r.written); lacking {
		return outcome, nil
	}
	return p.compareTexts(ctx, c, r.stdout.contents(), r.written)
}

// compareTexts judges what was printed, unless that is nil, and then the files that were written.
func (p *program) compareTexts(
	ctx context.Context, c *problem.Case, printed *io.SectionReader, written []*writtenFile,
) (result.Case, error) {
	if p.checker != nil {
		return p.checker.check(ctx, c, c.Output, printed, written)
	}
	if printed != nil && !c.IgnoresOutput {
		outcome, err := p.compareOutput(c, printed)
		if outcome.Verdict != result.AC || err != nil {
			return outcome, err
		}
	}
	return p.compareFiles(c, written)
}

func (p *program) compareOutput(c *problem.Case, printed *io.SectionReader) (result.Case, error) {
	answer, err := c.Output.Open(false)
	if err != nil {
		return result.Case{}, err
	}
	defer answer.Close()
	difference, err := output.Compare(answer.SectionReader, printed, p.problem.RulesFor(c))
	if difference == nil {
		return accepted(), err
	}
	outcome := explained(failure(result.WA, wrongAnswer), "%s", difference.Sentence)
	outcome.Diff = diff(difference.Want, printedVerb, difference.Got)
	return outcome, nil
}

// diff sets what was expected above what happened, in one column.
func diff(want, verb, got string) string {
	indent := strings.NewReplacer("\n", "\n"+strings.Repeat(" ", 10))
	return fmt.Sprintf("%-10s%s\n%-10s%s", "expected", indent.Replace(want), verb, indent.Replace(got))
}

// showCase adds what the submission was given.
func (p *program) showCase(c *problem.Case, detail *result.Detail) (err error) {
	if c.Call != nil {
		detail.Call = p.language.Calls.Show(p.words(c).Call(c.Call), shownCase)
	}
	if detail.Setting, err = c.Setting(shownPrints); err != nil {
		return err
	}
	failed := c
	if detail.Step > 0 {
		failed = c.Steps[detail.Step-1]
	}
	if failed.Call != nil {
		drawings := p.language.Calls.DrawArguments(p.words(failed).Call(failed.Call))
		if drawings != "" {
			detail.Setting = joinLines(detail.Setting, drawings)
		}
	}
	detail.Input, err = c.Input.Head(shownCase)
	return err
}
