package engine

import (
	"context"
	"errors"
	"slices"
	"syscall"
	"time"

	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/lazy"
)

const (
	// machineTries is how often a build or a run is tried while it fails through no fault of the submission.
	machineTries = 3
	// machinePause, times the number of the try, lets a shortage of memory pass.
	machinePause = 250 * time.Millisecond
)

var (
	errCompilerKilled = errors.New("the compiler was killed from outside, each time that it was tried; " +
		"the machine may be short of memory")
	errDiskFull = errors.New("the compiler found the disk of the judge's cache full")
)

// outsideSignals are those that people and the kernel send to end a process. A compiler's own crash gives others.
var outsideSignals = []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP}

const signalWords = `(Killed|Terminated|Interrupt|Hangup)`

// childKilled matches how a compiler's driver says that one of those signals ended a program that it started.
// Each form begins a line, so that a message which quotes the source does not match.
var childKilled = lazy.Regexp(`(?m)^(  = note: )?(` +
	`[\w.+-]+: (fatal|internal compiler) error: ` + signalWords + `(: \d+)? (signal terminated |\()program` + // GCC
	`|collect2: (fatal )?error: \S+ terminated with signal (1|2|9|15)\b` + // GCC, of the linker
	`|[\w.+-]+: error: unable to execute command: ` + signalWords + // Clang
	`|error: linking with \S+ failed: signal: (1|2|9|15)\b` + // rustc
	`|(\S+: line \d+: +\d+ )?(Killed|Terminated|Hangup)(: \d+)?($|  )` + // a shell
	`|make(\[\d+\])?: \*\*\* .* ` + signalWords + `$` +
	`)`)

var diskFull = lazy.Regexp(`(?im)(no space left on device|disk quota exceeded)'?$`)

// sourceFault matches an error that C, C++, Java, Rust or Python found in the source. The build then fails on any
// machine, and the lines around it may quote the source. GCC calls a full disk a "fatal error", which does not match.
var sourceFault = lazy.Regexp(`(?m):\d+: error: |^error\[E\d+\]|^(Syntax|Indentation|Tab)Error: `)

// blameMachine returns an error if a command of a build failed through no fault of its source. A source that makes
// the compiler pass a limit is at fault, however the compiler then ends.
func (e *Engine) blameMachine(usage sandbox.Usage, said string) error {
	if usage.OK() || usage.Breaches != 0 {
		return nil
	}
	// A shell and the JVM exit with 128 plus the number of the signal.
	signalled := slices.Contains(outsideSignals, usage.Signal) ||
		slices.Contains(outsideSignals, syscall.Signal(usage.ExitCode-128))
	if signalled {
		return errCompilerKilled
	}
	if sourceFault().MatchString(said) {
		return nil
	}
	if childKilled().MatchString(said) {
		return errCompilerKilled
	}
	// At the other levels the work folder is a file system of the build's own, which only the build can fill.
	level := e.host.Level()
	sharesDisk := level == sandbox.Landlock || level == sandbox.LimitsOnly
	if sharesDisk && diskFull().MatchString(said) {
		return errDiskFull
	}
	return nil
}

// deservesAnotherBuild reports whether a build that failed on some try may go well on the next.
func deservesAnotherBuild(err error, l *language.Language, try int) bool {
	if fault, is := errors.AsType[*compilerError](err); is {
		// There is no knowing how a course's own build command reports a kill, so it must fail twice.
		return l.Origin != "" && !fault.overLimit && try == 1
	}
	isFinal := isError[*language.SourceError](err) || isError[*language.MissingError](err) ||
		isError[*UsageError](err) || errors.Is(err, errBusy)
	return !isFinal && try < machineTries
}

func pauseAfter(ctx context.Context, try int) {
	select {
	case <-time.After(time.Duration(try) * machinePause):
	case <-ctx.Done():
	}
}
