package suitedriver

import (
	"runtime"
	"strings"
	"sync"
)

// Handle is a test, as the testing package has it.
type Handle interface {
	Name() string
	Fail()
	Failed() bool
	SkipNow()
	Skipped() bool
	// Parent returns the test that this one runs within. The root has none, and a handle that stands for nothing.
	Parent() Handle
	// Last registers a cleanup. It is called before the test can register any, so that it runs after them all.
	Last(cleanup func())
	// Finish keeps the testing package from ending the process over a goroutine that has exited.
	Finish()
}

// test is what is known of a test that has started.
type test struct {
	name   string
	parent *test
	// unfinished counts the subtests that have started and not ended.
	unfinished int
	// hasReturned says that its function is over. Parallel subtests and cleanups come after that.
	hasReturned bool
	// isClosing says that only its cleanups are left, after its parallel subtests.
	isClosing bool
	// hasFailed is about its own code, and hasFailedSubtest about all beneath it.
	hasFailed, hasFailedSubtest bool
	report                      report
}

var (
	// lock guards all that is known of tests, and the channel to the judge.
	lock  sync.Mutex
	tests = map[Handle]*test{}
	// running is the test that was last said to start, or nil if that has ended.
	running *test
	// closing counts the tests that are closing. No other test goes on meanwhile, since it would be charged for them.
	closing int
	closed  = sync.NewCond(&lock)
)

// IsActive reports whether the judge started this program, and so takes the place of the usual report.
func IsActive() bool { return isActive }

// Run runs body, which calls a test's function, and reports on it.
func Run(h Handle, function any, body func()) {
	lock.Lock()
	parent := tests[h.Parent()]
	lock.Unlock()
	name := current.Prefix + h.Name()
	switch {
	case !isActive || parent == nil && !isListed(h.Name(), function):
		body()
	case parent != nil && parent.name == name:
		// Package synctest runs a part of a test with a T of its own.
		lock.Lock()
		tests[h] = parent
		lock.Unlock()
		guard(h, parent, body)
	case skip[name]:
		h.SkipNow()
	default:
		t := start(h, name, parent)
		h.Last(func() { end(h, t) })
		defer t.markReturned()
		guard(h, t, body)
	}
}

func start(h Handle, name string, parent *test) *test {
	lock.Lock()
	defer lock.Unlock()
	t := &test{name: name, parent: parent}
	tests[h] = t
	if parent != nil {
		parent.unfinished++
	}
	t.takeTurn()
	return t
}

// takeTurn tells the judge that what runs from now on is this test's. The caller holds the lock.
func (t *test) takeTurn() {
	for closing > 0 && !t.isClosing {
		closed.Wait()
	}
	if running == t {
		return
	}
	running = t
	started := event{"start": t.name}
	if t.parent != nil {
		started["parent"] = t.parent.name
	}
	send(started)
}

func (t *test) markReturned() {
	lock.Lock()
	defer lock.Unlock()
	t.hasReturned = true
}

// Resume is called when a test goes on, after T.Run or T.Parallel.
func Resume(h Handle) {
	lock.Lock()
	defer lock.Unlock()
	if t := tests[h]; t != nil {
		t.takeTurn()
	}
}

// Cleanup runs a function that a test gave to T.Cleanup.
func Cleanup(h Handle, cleanup func()) {
	lock.Lock()
	t := tests[h]
	if t != nil && t.isClosing {
		t.takeTurn()
	}
	lock.Unlock()
	if t == nil {
		cleanup()
		return
	}
	guard(h, t, cleanup)
}

// guard runs a test's code. A panic fails that test alone, where go test would give up on all that follow.
func guard(h Handle, t *test, body func()) {
	hasReturned := false
	defer func() {
		cause := recover()
		if hasReturned {
			return
		}
		h.Finish()
		lock.Lock()
		hasFailed := t.hasFailed
		lock.Unlock()
		// T.FailNow and T.SkipNow end the goroutine too.
		if cause != nil || !hasFailed && !h.Skipped() {
			t.recordCrash(cause)
			h.Fail()
		}
	}()
	body()
	hasReturned = true
}

func (t *test) recordCrash(cause any) {
	crash := describeCrash(cause)
	lock.Lock()
	defer lock.Unlock()
	t.hasFailed = true
	if t.report.crash == nil {
		t.report.crash = crash
	}
}

func end(h Handle, t *test) {
	isFailed := h.Failed()
	isSkipped := h.Skipped()
	lock.Lock()
	defer lock.Unlock()
	delete(tests, h)
	switch {
	case t.hasFailed || isFailed && !t.hasFailedSubtest:
		t.end(failed)
	case isSkipped:
		t.end(skipped)
	default:
		t.end(passed)
	}
}

// end reports a test's outcome. The caller holds the lock.
func (t *test) end(outcome string) {
	send(t.report.event(t.name, outcome))
	if running == t {
		running = nil
	}
	if t.isClosing {
		closing--
		closed.Broadcast()
	}
	parent := t.parent
	if parent == nil {
		return
	}
	parent.hasFailedSubtest = parent.hasFailedSubtest || t.hasFailedSubtest || outcome == failed
	parent.unfinished--
	if parent.unfinished == 0 && parent.hasReturned && !parent.isClosing {
		parent.isClosing = true
		closing++
	}
}

// speaker returns the test that a call through h is about, or nil. A subtest often uses its parent's T by way of a
// closure, and that should not fail its siblings. The caller holds the lock.
func speaker(h Handle) *test {
	owner := tests[h]
	for t := running; t != nil; t = t.parent {
		if t == owner {
			return running
		}
	}
	return owner
}

// Fail is called when a test is marked as failed, other than for a subtest's failure.
func Fail(h Handle) {
	site := innermostTestFrame()
	lock.Lock()
	defer lock.Unlock()
	if t := speaker(h); t != nil {
		t.hasFailed = true
		t.report.addFailure(site)
	}
}

// Log is called with each message of a test, and with the place that the testing package gives for it.
func Log(h Handle, site runtime.Frame, text string) {
	if !isTestFile(site.File) || strings.Contains(site.File, "/vendor/") {
		site = innermostTestFrame()
	}
	lock.Lock()
	defer lock.Unlock()
	if t := speaker(h); t != nil {
		t.report.addMessage(site, text)
	}
}

// Compare is called with what a test gives to Errorf or Fatalf, ahead of Log.
func Compare(h Handle, format string, args []any) {
	// This may call methods of the submission, so the lock is not held yet.
	sides := findSides(format, args)
	lock.Lock()
	defer lock.Unlock()
	if t := speaker(h); t != nil {
		t.report.nextSides = sides
	}
}
