package engine

import (
	"fmt"
	"regexp"
	"syscall"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// Some limits do not stop a program: a call fails, and the program then ends with an error of its own.
// These patterns match what the runtimes and the C library say then.
const (
	fullStack = `StackOverflowError|Maximum call stack size exceeded|goroutine stack exceeds|has overflowed its stack`
	deepCalls = `RecursionError`
	fullDisk  = `(?i)no space left on device|file too large|disk quota exceeded`
	noThreads = `can't start new thread|unable to create native thread|failed to (create new OS|spawn) thread|` +
		`(?i:resource temporarily unavailable|cannot fork)`
	manyFiles = `(?i)too many open files`
)

// limitAdvice names the limit that a crash report points to, with a space before it. It may be empty.
// The submission chooses the report, so this must stay out of a summary.
func (p *program) limitAdvice(report string, signal syscall.Signal) string {
	says := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(report) }
	memory := text.Size(p.limits.Memory)
	switch {
	case says(fullStack):
		return " The stack is full; it must fit in the memory limit of " + memory + "."
	case says(deepCalls):
		return " The recursion is too deep: Python allows 1000 nested calls, unless sys.setrecursionlimit changes that."
	case says(fullDisk):
		return " The files that a program writes may take " + text.Size(workFolderSize) + " in all."
	case says(noThreads):
		return fmt.Sprintf(" A program may have at most %d processes or threads.", sandbox.MaxTasks)
	case says(manyFiles):
		return fmt.Sprintf(" A program may have at most %d files open.", sandbox.MaxOpenFiles)
	case signal == syscall.SIGSEGV:
		return " A full stack ends this way too; it must fit in the memory limit of " + memory + "."
	}
	return ""
}

func overMemory(limits problem.Limits) result.Case {
	return failure(result.MLE, "The program needed more than %s of memory. "+
		"Its stack counts too, and so may the files that it writes.", text.Size(limits.Memory))
}

func overTime(limits problem.Limits) result.Case {
	return failure(result.TLE, "The program used more than %v of CPU time. "+
		"Look for an endless loop, or a faster method.", limits.Time)
}
