package suitedriver

import (
	"os"
	"strings"
)

// example is an example function that has run, and whose output the testing package has yet to compare.
type example struct {
	name, output string
	// test is nil if the example is one to skip.
	test *test
}

var lastExample *example

// Example returns a function that runs an example, which should print some output.
func Example(name, output string, function func()) func() {
	if !isActive {
		return function
	}
	return func() {
		ran := &example{name: name, output: output}
		if !skip[current.Prefix+name] {
			ran.test = &test{name: current.Prefix + name}
			runExample(ran.test, function)
		}
		lastExample = ran
	}
}

func runExample(t *test, function func()) {
	lock.Lock()
	t.takeTurn()
	lock.Unlock()
	// In a goroutine of its own, it cannot end the one that runs the other examples.
	done := make(chan struct{})
	go func() {
		defer close(done)
		hasReturned := false
		defer func() {
			cause := recover()
			if !hasReturned {
				t.recordCrash(cause)
			}
		}()
		function()
		hasReturned = true
	}()
	<-done
}

// CompareExample is called before the testing package compares what an example printed. It returns a function to
// call afterwards, by when hasPassed is set.
func CompareExample(name, output, printed string, isUnordered bool, hasPassed *bool) (after func()) {
	ran := lastExample
	lastExample = nil
	if ran == nil || ran.name != name || ran.output != output {
		return func() {}
	}
	// The testing package's own report would pass for the submission's output.
	stdout := os.Stdout
	os.Stdout = nil
	return func() {
		os.Stdout = stdout
		t := ran.test
		if t == nil {
			*hasPassed = true // as with any test that is skipped
			return
		}
		lock.Lock()
		defer lock.Unlock()
		*hasPassed = *hasPassed && !t.hasFailed
		if *hasPassed {
			t.end(passed)
			return
		}
		t.report.heading = "The example printed something else."
		if isUnordered {
			t.report.heading = "The example printed other lines. Their order does not matter."
		}
		t.report.sides = &sides{expected: showOutput(output), got: showOutput(printed)}
		t.end(failed)
	}
}

func showOutput(output string) string {
	if strings.TrimSpace(output) == "" {
		return "(no output)"
	}
	return strings.TrimSpace(output)
}
