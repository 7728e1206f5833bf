package language

import (
	"context"

	"github.com/judge/judge/internal/problem"
)

// WorkFolder starts the paths in a suite's Plan.Files that are copied into the work folder, without this prefix, before
// each start of the runner. A build adds to them by writing beneath {work}/out/work/.
const WorkFolder = "work/"

// Runner is a program that runs a course's own tests, such as pytest.
type Runner struct {
	// ID is its name in a spec.
	ID string
	// IsOwnTest reports whether a student's file is one that the runner would take for tests or for settings.
	// The engine leaves such files out of a folder.
	IsOwnTest func(file File) bool
}

// Equipped is a toolchain that has more to offer than its language, such as test runners and packages.
type Equipped interface {
	// Equipment names what a problem needs of that, with versions, as in "pytest 7.2.1". It leaves out what comes with
	// the toolchain itself. Its *MissingError says how to install what is not there.
	Equipment(ctx context.Context, p *problem.Problem) ([]string, error)
}

// SuiteToolchain is the toolchain of a language that has Runners.
type SuiteToolchain interface {
	// PlanSuite says how to build a suite with a submission, and how to start its runner. The Run command reads a
	// SuiteRequest from file descriptor 4, and writes each TestEvent to 3.
	PlanSuite(ctx context.Context, job SuiteJob) (*Plan, error)
	// PlanAlone gives a plan whose build fails if the submission has a compile error of its own, without the tests.
	// It is never run.
	PlanAlone(ctx context.Context, job Job) (*Plan, error)
}

// SuiteJob is a submission with one suite. The student's files have the paths under which the tests look for them.
type SuiteJob struct {
	Job
	Runner string
	// SuiteFiles are the instructor's tests and data. Only a doctest suite can have a file with the path
	// of a student's.
	SuiteFiles []File
}

// SuiteRequest is the first line that a suite's driver reads, as JSON. The driver reads it before it runs any code of
// the submission.
type SuiteRequest struct {
	// Token starts each line that the driver writes. The judge drops every other line.
	Token string `json:"token"`
	// Skip names the tests and groups that must not run, since the runner has been started before. It is never null.
	Skip []string `json:"skip"`
}

// TestEvent is what a suite's driver reports while the runner runs all the tests, one at a time, in one process.
//
// The driver flushes standard output and standard error, and writes a newline, the token, the event as one line of JSON
// and another newline. It then waits for one byte on file descriptor 4. The judge takes that moment to measure, so what
// is used and printed between two events belongs to the test that started last and has not ended. If that test passes a
// limit or ends the process, the judge starts the runner again for the other tests.
type TestEvent struct {
	// Start is the name of a test, or of a group of tests such as a class, that is about to run. It comes again when
	// one that was paused goes on. A test's name starts with that of its group, followed by one of
	// problem.NameSeparators.
	Start string `json:"start"`
	// Parent goes with Start, and is the group or test that it runs within, if that was started too.
	// A name that is some other's Parent is a group, and no case.
	Parent string `json:"parent"`

	// End is the name of a test or group that is over. The rest of the fields go with it. A group's outcome tells only
	// of its own code, such as its set-up: a failure there fails all its tests that have not failed already.
	// An Outcome with no name in End fails the tests of the whole suite in the same way.
	End     string  `json:"end"`
	Outcome Outcome `json:"outcome"`
	// Check is the source of the assertion that failed, or of the test's line that led to an error.
	Check string `json:"check"`
	// Expected and Got are the two sides of a failed comparison, as the language writes them. Both may be empty.
	Expected string `json:"expected"`
	Got      string `json:"got"`
	// Message has what else the assertion said.
	Message string `json:"message"`
	// Trace is the report of an error, with the submission's frames and none of the runner's.
	Trace string `json:"trace"`

	// RestartWithout is for a runner that gives each file a process of its own. It names a group that is over. The
	// driver then exits, and the judge starts it again with that name added to Skip.
	RestartWithout string `json:"restartWithout"`

	// StatusCounts says that the tests are over and none has failed. If no other event follows, an exit status other
	// than 0 then comes from a shared check, and fails them all.
	StatusCounts bool `json:"statusCounts"`
}

// Outcome is how a test ended.
type Outcome string

// The outcomes of a test.
const (
	TestPassed Outcome = "passed"
	// TestFailed is a failed assertion, and TestCrashed any other exception or a panic.
	TestFailed  Outcome = "failed"
	TestCrashed Outcome = "crashed"
	// TestSkipped is also the outcome of a test that is marked as expected to fail, and does.
	TestSkipped Outcome = "skipped"
	// TestTimedOut is for a time limit that the test sets itself.
	TestTimedOut    Outcome = "timed out"
	TestOutOfMemory Outcome = "out of memory"
	// TestUnloadable says that a file of tests could not be imported with the submission.
	TestUnloadable Outcome = "unloadable"
	// TestSyntaxError says that the cause of that is a syntax error in the submission.
	TestSyntaxError Outcome = "syntax error"
)
