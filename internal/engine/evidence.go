package engine

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"
	"syscall"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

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

// withoutMarkers takes the drivers' markers out of some prints that are to be shown.
func withoutMarkers(prints string) string { return strings.ReplaceAll(prints, language.CallMarker, "") }
