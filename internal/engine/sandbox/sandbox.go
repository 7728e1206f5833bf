// Package sandbox runs a command under limits and says what it used. It knows
// nothing of problems or verdicts.
//
// A Box is one confined server process that forks a fresh process for each
// command. The server is this executable, started again under another name, or
// an interpreter that takes its place; protocol.go says what they speak. The
// judge stays outside, where it feeds the pipes and watches the limits.
package sandbox

import (
	"fmt"
	"io"
	"os"
	"syscall"
	"time"
)

// Level is how strongly commands are kept from the rest of the machine.
type Level string

// The levels of isolation.
const (
	Full       Level = "full"       // namespaces, a system-call filter and cgroups
	Namespaces Level = "namespaces" // the same with no cgroups
	Landlock   Level = "landlock"   // Landlock and the filter
	LimitsOnly Level = "limits"     // time and memory only
)

// Levels returns every level, the strongest first.
func Levels() []Level { return []Level{Full, Namespaces, Landlock, LimitsOnly} }

func (l Level) hasNamespaces() bool { return l == Full || l == Namespaces }

// MaxTasks is how many processes and threads a command may have at once.
const MaxTasks = 256

// Limits bounds each command, with all the processes that it starts. Sizes are in bytes.
type Limits struct {
	CPU time.Duration
	// Wall does not count the time spent waiting for a busy CPU, or for the judge.
	Wall time.Duration
	// Memory is the peak resident, and the size of the stack.
	Memory int64
	// Output is for all the streams together.
	Output int64
	// Disk is for the work folder.
	Disk int64
}

// Config describes a box. In Env, Server and a command's arguments, {work}
// stands for the work folder and {NAME} for each of Folders.
type Config struct {
	Limits Limits
	// Toolchain lists what can be read besides the system's libraries. A path that is not there is skipped.
	Toolchain []string
	// Folders can be read too, but do not keep their paths.
	Folders map[string]string
	// Hide lists what must not be read, even if it lies within the above.
	Hide []string
	Env  []string
	// WorkDirs are made in the work folder.
	WorkDirs []string
	// Server, if set, is an interpreter that forks the commands itself.
	Server []string
	// FullHeap, if set, is what a command writes to standard error while its collector labours in vain.
	// See overtime.go.
	FullHeap string
}

// Command is one run in a box. A nil stream is empty, or is counted and dropped.
type Command struct {
	Args []string
	// Verbatim follows Args, and has no placeholders.
	Verbatim []string
	// Peer, if set, takes the place of Stdin and Stdout. What is written to it is only sampled, and only on Linux.
	Peer           *Ends
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Reply is file descriptor 3 and Request is 4, if Request is set.
	Reply   io.Writer
	Request io.Reader
	// Laps, if set, takes the place of Request and Reply. Run then returns the times of the last lap.
	Laps *Laps
	// StdinAsFile copies Stdin into a file first, which can be sized, mapped and read again.
	StdinAsFile bool
	// ForbidStdin stops the command if it reads standard input.
	ForbidStdin bool
	// Patience is how much longer than Limits.Wall it may take if the CPU is busy.
	Patience time.Duration
	// ExtraWall is added to Limits.Wall, and so is what Excused returns at each sample.
	ExtraWall time.Duration
	Excused   func() time.Duration
	// ExtraOutput is added to Limits.Output.
	ExtraOutput int64
	// Stop, once closed, ends the command at the next sample.
	Stop <-chan struct{}
}

// Ends is a command's ends of two pipes. They stay open when it exits, so the
// caller decides when the other side learns of that.
type Ends struct {
	Stdin, Stdout *os.File
}

// Breach is a set of rules that a command broke.
type Breach uint

// The rules that a command can break.
const (
	OverMemory Breach = 1 << iota
	OverOutput
	OverCPU
	OverWall
	OverTasks
	OverDisk
	ReadStdin
	// Starved is no fault of the command: time ran out while it waited for the CPU.
	Starved
	// Stopped is none either: the caller ended it.
	Stopped
)

// Usage is a plain record of one run.
type Usage struct {
	CPU, Wall time.Duration
	Memory    int64
	ExitCode  int
	// Signal is the one that ended the command, or 0.
	Signal   syscall.Signal
	Breaches Breach
}

// Broke reports whether the command broke any of the rules.
func (u Usage) Broke(rules Breach) bool { return u.Breaches&rules != 0 }

// OK reports whether the command ended well and within its limits.
func (u Usage) OK() bool { return u.Breaches == 0 && u.ExitCode == 0 && u.Signal == 0 }

// StartError is the system's refusal to execute a command.
type StartError struct {
	Program string
	Errno   syscall.Errno
}

func (e *StartError) Error() string {
	return fmt.Sprintf("cannot execute %s in the sandbox: %v", e.Program, e.Errno)
}

// MaxOpenFiles is how many files a process of a command may have open at once.
const MaxOpenFiles = 1024
