package engine

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/judge/judge/internal/engine/sandbox"
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

const (
	// runnerAllowance is added to the time limit where no test is running: for the runner's start, imports and set-up.
	runnerAllowance = 10 * time.Second
	// maxTestNames bounds the tests and groups that one process may report.
	maxTestNames = 200_000
)

// testRun is what one test or group did in one process.
type testRun struct {
	name   string
	parent *testRun
	// isCase says that it is in the suite's list of tests, and hasChildren that others were started within it.
	isCase, hasChildren bool

	used           sandbox.Usage
	charged        sandbox.Allowance
	stdout, stderr excerpt
	// end is nil until it has ended. If it is a case, innerFailure is the first failure of a test within it.
	end, innerFailure *language.TestEvent
}

// owner returns the case that a test runs within, or else the test itself.
func (t *testRun) owner() *testRun {
	for outer := t; outer != nil; outer = outer.parent {
		if outer.isCase {
			return outer
		}
	}
	return t
}

// runnerProcess is the record of one start of a suite's runner.
type runnerProcess struct {
	limits problem.Limits
	isCase map[string]bool
	byName map[string]*testRun
	// outside stands for the whole suite, and takes what happens while no test or group is open.
	outside *testRun
	// started and ended are in order of time. Open has those that are under way, the current one last.
	started, ended, open []*testRun
	// spare is the time that is left for all that is no case, and totalLeft the CPU time that is left for the cases.
	spare     sandbox.Allowance
	totalLeft time.Duration

	// last is how the process ended.
	last     sandbox.Usage
	workPath string
	// restartWithout is set when the driver has asked for a new process.
	restartWithout string
	// statusCounts is the StatusCounts of the last event.
	statusCounts bool
}

// newRunnerProcess takes the names of the cases, which are nil while they are being listed.
func newRunnerProcess(limits problem.Limits, cases []string, totalLeft time.Duration) *runnerProcess {
	r := &runnerProcess{
		limits: limits, isCase: map[string]bool{}, byName: map[string]*testRun{}, outside: &testRun{},
		totalLeft: totalLeft,
	}
	for _, name := range cases {
		r.isCase[name] = true
	}
	shares := time.Duration(len(cases) + 1)
	if cases == nil {
		shares = maxTestNames
	}
	r.spare = sandbox.Allowance{
		CPU:  runnerAllowance + shares*cpuLimit(limits),
		Wall: runnerAllowance + shares*wallLimit(limits),
	}
	return r
}

// current returns what is charged for the time that passes now.
func (r *runnerProcess) current() *testRun {
	if len(r.open) == 0 {
		return r.outside
	}
	return r.open[len(r.open)-1].owner()
}

// allowance returns the time for the next lap. A test that is paused and goes on gets only what it has left.
func (r *runnerProcess) allowance() sandbox.Allowance {
	full := sandbox.Allowance{CPU: cpuLimit(r.limits), Wall: wallLimit(r.limits)}
	t := r.current()
	if t.isCase {
		return sandbox.Allowance{CPU: full.CPU - t.charged.CPU, Wall: full.Wall - t.charged.Wall}
	}
	return sandbox.Allowance{
		CPU:  min(full.CPU+runnerAllowance, r.spare.CPU),
		Wall: min(full.Wall+runnerAllowance, r.spare.Wall),
	}
}

func (r *runnerProcess) charge(lap sandbox.Lap) {
	t := r.current()
	t.used.CPU += lap.CPU
	t.used.Wall += lap.Wall
	t.used.Memory = max(t.used.Memory, lap.Memory)
	t.charged.CPU += lap.Charged.CPU
	t.charged.Wall += lap.Charged.Wall
	if t.isCase {
		r.totalLeft -= lap.CPU
		return
	}
	r.spare.CPU -= lap.Charged.CPU
	r.spare.Wall -= lap.Charged.Wall
}

// onLap takes one event of the driver.
func (r *runnerProcess) onLap(line []byte, lap sandbox.Lap) (next sandbox.Allowance, goOn bool) {
	r.charge(lap)
	var event language.TestEvent
	if json.Unmarshal(line, &event) != nil {
		event = language.TestEvent{} // the submission has written into the line, and the test goes without its report
	}
	r.statusCounts = event.StatusCounts
	switch {
	case event.Start != "":
		r.start(event)
	case event.Outcome != "":
		r.end(&event)
	case event.RestartWithout != "":
		r.restartWithout = event.RestartWithout
	}
	isTotalSpent := r.limits.Total > 0 && r.totalLeft < 0
	return r.allowance(), !isTotalSpent && len(r.started)+len(r.ended) < 2*maxTestNames
}

func (r *runnerProcess) start(event language.TestEvent) {
	t := r.byName[event.Start]
	if t == nil {
		t = &testRun{name: event.Start, parent: r.byName[event.Parent], isCase: r.isCase[event.Start]}
		r.byName[t.name] = t
		r.started = append(r.started, t)
	}
	if t.parent != nil {
		t.parent.hasChildren = true
	}
	r.close(t)
	r.open = append(r.open, t)
}

func (r *runnerProcess) close(t *testRun) {
	r.open = slices.DeleteFunc(r.open, func(other *testRun) bool { return other == t })
}

func (r *runnerProcess) end(event *language.TestEvent) {
	t := r.outside
	if event.End != "" {
		if r.byName[event.End] == nil {
			r.start(language.TestEvent{Start: event.End})
		}
		t = r.byName[event.End]
	}
	r.close(t)
	// A group may end more than once, as a file does that is first loaded and later run. Its first failure stands.
	if t.end != nil && t.end.Outcome != language.TestPassed {
		return
	}
	t.end = event
	r.ended = append(r.ended, t)
	owner := t.owner()
	if owner != t && !hasPassed(t) && owner.innerFailure == nil {
		owner.innerFailure = event
	}
}
