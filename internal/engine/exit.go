package engine

import (
	"strconv"
	"syscall"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/problem"
)

// crashed reports whether a run ended in a way that is RE. Where a case names an exit status, ending with a status of
// one's own choice is an answer, right or wrong. A signal or an uncaught error is still a crash.
func (p *program) crashed(c *problem.Case, r *run) bool {
	switch {
	case r.Signal != 0:
		return true
	case r.ExitCode == 0:
		return false
	case c.Exit == nil:
		return true
	case p.language.Crash != nil && p.language.Crash.MatchString(r.stderr.String()):
		return true
	}
	// A course's own language may be run by a shell, which exits with 128 plus the number of a signal.
	signal := syscall.Signal(r.ExitCode - 128)
	isFatal := signalCauses[signal] != "" || signal == syscall.SIGKILL
	return p.language.Origin != "" && isFatal && int(*c.Exit) != r.ExitCode
}

// describeCrash is describeEnd, unless that could be read as the end which the case asks for.
func describeCrash(c *problem.Case, u sandbox.Usage) string {
	if c.Exit == nil || *c.Exit == 0 {
		return describeEnd(u)
	}
	cause := "The program ended in an uncaught error."
	if u.Signal != 0 {
		cause = describeEnd(u)
	}
	return cause + " It should end with " + c.Exit.Phrase() + ", and a crash does not count as that."
}

func wrongExit(want problem.ExitStatus, got int) result.Case {
	outcome := explained(failure(result.WA, "The program ended with the wrong exit status."),
		"The program ended with exit status %d, and should end with %s.", got, want.Phrase())
	outcome.Diff = diff(want.Phrase(), "got", "exit status "+strconv.Itoa(got))
	return outcome
}
