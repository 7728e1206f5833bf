// Package language is the contract between the engine and a programming
// language. Each language is a folder beneath this one, listed in builtin.
package language

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/cache"
	"github.com/judge/judge/internal/util/text"
)

// Language describes one language.
type Language struct {
	// ID is its name in flags and results, and Name its name in prose.
	ID, Name string
	Aliases  []string
	// Suffixes mark its source files, in lower case. A language with none takes a built program.
	Suffixes []string
	// Companions are the names or suffixes of other files that belong to a folder of source, such as go.mod.
	Companions []string
	// Libraries are the suffixes of compiled code that an instructor can supply as modules, such as .jar. Such a file
	// is never decoded as text, and is no part of a submission.
	Libraries []string

	// Flags are the compiler's, or else the interpreter's. A course may replace them.
	Flags []string
	// Origin is where a course defines the language, and empty for one that is built in.
	Origin string

	// Decode, if set, reads a source file in place of text.Decode.
	Decode func(data []byte) []byte
	// SeesName, if set, reports whether a submission of this one file could behave otherwise under another name.
	SeesName func(file File) bool

	// NeedsNotebooks is set in a language that takes Jupyter notebooks, as scripts with its first suffix. It reports
	// whether the solution is in a folder's notebooks, where that has other source too.
	NeedsNotebooks func(p *problem.Problem, others, notebooks []File) bool

	// Locate finds the toolchain, or returns a *MissingError.
	Locate func(ctx context.Context, store *cache.Cache) (Toolchain, error)
	// Canary is a program that prints "ok". If it fails, the machine is at fault and not a student.
	Canary File

	// Starter, if set, writes a file for a student to fill in, in one of the problem's vocabularies.
	Starter func(p *problem.Problem, words problem.Translation) File

	// Calls is nil in a language that has no driver for function problems.
	Calls *Calls
	// Runners are the test runners that suites in this language can use. Its toolchain is then a SuiteToolchain.
	Runners []Runner

	// OutOfMemory and Deadlock match what the runtime writes to standard error as it gives up.
	OutOfMemory, Deadlock *regexp.Regexp
	// Crash matches the report of an uncaught error, where that ends in an ordinary exit status.
	Crash *regexp.Regexp
	Hints []Hint
	// Tidy, if set, removes the runtime's and the driver's frames from a crash report.
	Tidy func(report string) string
}

// Hint is advice for a runtime error whose message, followed by its output, matches a regular expression.
type Hint struct {
	Pattern, Advice string
}

// Toolchain is an installed compiler or interpreter.
type Toolchain interface {
	// Version names it, such as "Python 3.12.1".
	Version() string
	// Plan says how to build and run source files. Its *SourceError is a compile error.
	Plan(ctx context.Context, job Job) (*Plan, error)
}

// Job is a submission to plan for.
type Job struct {
	Problem *problem.Problem
	// Files is the student's, and is never empty. Modules is the instructor's,
	// which take the place of the student's files of the same name.
	Files, Modules []File
	Flags          []string
}

// File is a source file as Language.Source gives it, or a built program as it came.
type File struct {
	Name string
	Data []byte
	// Locate is set in a file that was made from a notebook. It rewrites a message to name the cells.
	Locate func(message string) string
}

// Plan is all that the engine needs to build and run a submission. In commands
// and variables, {program} is the folder of Files, and {work} the work folder.
type Plan struct {
	// Files go into {program}, by slash-separated path.
	Files map[string][]byte
	// Build runs in the sandbox. What it leaves in {work}/out is added to {program}.
	Build Stage
	// Run has one command, which is run for each case with the case's argv after it.
	Run Stage
	// Server, if set, forks the runs: see the sandbox's protocol. It may be started while the build runs.
	Server []string
	// Shared, if set, is a command in the stage Run that follows many cases' calls: see SharedReady.
	Shared []string
	// SharedStartsEarly says that Shared reads nothing that the build makes before its first request. It can then start
	// while the build runs, as a Server does.
	SharedStartsEarly bool
	// Names gives the student's name for each path in Files that has another.
	Names map[string]string
	// Fallbacks give plans to try in turn when this one does not compile. Their own Fallbacks are not tried.
	Fallbacks []Planner
	// Overhead is the memory, in bytes, of what the problem has loaded for the submission, such as numpy.
	// The engine adds it to the memory limit.
	Overhead int64
	// Identity changes whenever the toolchain does.
	Identity string
}

// Runs is false for a plan that is only for seeing whether it builds. Such a plan has an empty command in Run.
func (p *Plan) Runs() bool { return len(p.Run.Commands[0]) > 0 }

// Planner gives a plan when that is needed.
type Planner func() (*Plan, error)

// Stage is commands, with what they may read.
type Stage struct {
	Commands [][]string
	Env      []string
	// Readable lists paths of the toolchain. Folders become placeholders, like {program}.
	Readable []string
	Folders  map[string]string
	// WorkDirs are made in the work folder first, besides out.
	WorkDirs []string
	// FullHeap, if set, is what a command writes to standard error while its collector labours in vain.
	// One that then runs out of time is over the limit on memory.
	FullHeap string
}

// Calls is how a language's functions are called, and how they are shown.
type Calls struct {
	// Request encodes a script for the driver, which reads it from file descriptor 4 and writes each Reply to 3.
	Request func(p *problem.Problem, script Script) []byte
	// OnStdio moves the request to standard input, and the replies to lines of standard output.
	OnStdio bool
	Dialect value.Dialect
	// TypedErrors says that a raises case checks the type as well as the message.
	TypedErrors bool

	// CannotHold, if set, says why the language's usual type cannot hold a value, or returns "".
	CannotHold func(v value.Value) string

	Style value.Style
	// Show writes a call as a student would type it, cutting each argument at about limit bytes.
	Show func(call *problem.Call, limit int) string
	// Signature writes the head of the function, method or constructor that a student must define, in one of the
	// problem's vocabularies.
	Signature func(p *problem.Problem, words problem.Translation, f *problem.Function) string
	// Declarations, if set, writes what a statement shows besides the functions: the nodes, each record, and each class
	// with the heads of its methods.
	Declarations func(p *problem.Problem, words problem.Translation) []string

	// Steps writes one short line of code for each call of a listing, to be read. Some steps may be left out of it.
	Steps func(l Listing) []string
	// Comment starts a comment that runs to the end of a line.
	Comment string
	// Paste, if set, writes all of a listing as code that a student can paste and run. It prints what the
	// last call gives.
	Paste func(l Listing) string
}

// MissingError says that a toolchain is not installed.
type MissingError struct {
	Language string
	// Advice says what was looked for and how to get it.
	Advice string
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s is not installed: %s", e.Language, e.Advice)
}

// SourceError is a fault in a submission that is found before it runs.
type SourceError struct{ Message string }

func (e *SourceError) Error() string { return e.Message }

// Reject returns a *SourceError.
func Reject(format string, args ...any) error { return &SourceError{fmt.Sprintf(format, args...)} }

// Find returns the language with an id or an alias.
func Find(languages []*Language, name string) (*Language, error) {
	for _, l := range languages {
		if strings.EqualFold(name, l.ID) || slices.Contains(l.Aliases, strings.ToLower(name)) {
			return l, nil
		}
	}
	return nil, fmt.Errorf("unknown language %q%s", name, text.Suggest(name, IDs(languages)))
}

// IDs returns the id of each language.
func IDs(languages []*Language) (ids []string) {
	for _, l := range languages {
		ids = append(ids, l.ID)
	}
	return ids
}

// Owns reports whether a file's name marks it as source in this language.
func (l *Language) Owns(name string) bool {
	return slices.Contains(l.Suffixes, strings.ToLower(path.Ext(name)))
}

// Uses reports whether a file in a folder of this language's source is part of the submission.
func (l *Language) Uses(name string) bool {
	return l.Owns(name) || slices.Contains(l.Companions, path.Base(name)) ||
		slices.Contains(l.Companions, strings.ToLower(path.Ext(name)))
}

// IsLibrary reports whether a file's name marks it as compiled code that a problem can supply in this language.
func (l *Language) IsLibrary(name string) bool {
	return slices.Contains(l.Libraries, strings.ToLower(path.Ext(name)))
}

// Source returns the contents of a source file as the toolchain takes them. That is UTF-8 with LF line ends, unless
// the language has a Decode of its own.
func (l *Language) Source(data []byte) []byte {
	if l.Decode != nil {
		return l.Decode(data)
	}
	return text.Decode(data)
}

// IsBuilt reports whether submissions come as built programs.
func (l *Language) IsBuilt() bool { return len(l.Suffixes) == 0 }
