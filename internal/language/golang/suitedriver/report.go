package suitedriver

import (
	"fmt"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"
)

// submissionPrefix starts the name of each of the submission's files in a stack. Those of the suite start with a dot.
const submissionPrefix = "source/file"

const (
	maxField    = 4000
	maxMessages = 10
	shownFrames = 10
)

// report is what a test has said, and how it went wrong.
type report struct {
	// messages has the first failures, and the last few of the other messages before each.
	messages []message
	// failures counts the calls of Error, Fatal and the like, shown or not.
	failures int
	// site is the place of the first failure, and sides what it compared, if that is known.
	site  runtime.Frame
	sides *sides
	// nextSides is for the message that comes next.
	nextSides *sides
	// heading stands in for messages, in an example.
	heading string
	crash   *crash
}

type message struct {
	site      runtime.Frame
	text      string
	sides     *sides
	isFailure bool
}

type crash struct {
	trace string
	// site is the line of the test that led to it.
	site runtime.Frame
}

func (r *report) addMessage(site runtime.Frame, text string) {
	text, compared := readTestify(strings.TrimSpace(text))
	if compared == nil {
		compared = r.nextSides
	}
	added := message{site: site, text: clip(text), sides: compared}
	r.nextSides = nil
	if len(r.messages) == maxMessages && !r.dropOldestLog() {
		return
	}
	r.messages = append(r.messages, added)
}

// dropOldestLog makes room for a message, and reports whether it could.
func (r *report) dropOldestLog() bool {
	for i, m := range r.messages {
		if !m.isFailure {
			r.messages = append(r.messages[:i], r.messages[i+1:]...)
			return true
		}
	}
	return false
}

// addFailure takes the last message for the cause of a failure, since Error is Log followed by Fail.
func (r *report) addFailure(site runtime.Frame) {
	var compared *sides
	last := len(r.messages) - 1
	if last >= 0 && !r.messages[last].isFailure {
		r.messages[last].isFailure = true
		site = r.messages[last].site
		compared = r.messages[last].sides
	}
	r.failures++
	if r.failures == 1 {
		r.site = site
		r.sides = compared
	}
}

// event returns the event for a test's end.
func (r *report) event(name, outcome string) event {
	ended := event{"end": name, "outcome": outcome}
	switch {
	case r.crash != nil:
		ended["outcome"] = crashed
		ended["trace"] = r.crash.trace
		ended["check"] = statementAt(r.crash.site)
	case outcome == skipped:
		ended["message"] = r.text()
	case outcome == failed:
		ended["message"] = r.text()
		ended["check"] = statementAt(r.site)
		// Among several failures, the sides of one would mislead.
		if r.sides != nil && r.failures <= 1 {
			ended["expected"] = clip(r.sides.expected)
			ended["got"] = clip(r.sides.got)
		}
	}
	return ended
}

// text writes the messages as go test does.
func (r *report) text() string {
	if r.heading != "" {
		return r.heading
	}
	var lines []string
	for _, m := range r.messages {
		lines = append(lines, place(m.site)+": "+m.text)
	}
	if len(lines) == 0 && r.failures > 0 {
		return place(r.site) + ": the test failed, and gave no message"
	}
	if r.failures > maxMessages {
		lines = append(lines, fmt.Sprintf("… and %d more", r.failures-maxMessages))
	}
	return clip(strings.Join(lines, "\n"))
}

func place(site runtime.Frame) string { return fmt.Sprintf("%s:%d", path.Base(site.File), site.Line) }

func clip(text string) string {
	if len(text) <= maxField {
		return text
	}
	return strings.ToValidUTF8(text[:maxField], "") + "…"
}

// describeCrash is called while the stack of a panic, or of runtime.Goexit, is still there.
func describeCrash(cause any) *crash {
	lines := []string{"panic: " + clip(fmt.Sprint(cause))}
	if cause == nil {
		lines[0] = "The test was ended early, by runtime.Goexit or panic(nil)."
	}
	for _, frame := range stack() {
		if strings.HasPrefix(frame.File, submissionPrefix) && len(lines) <= shownFrames {
			lines = append(lines, fmt.Sprintf("    at %s:%d, in %s", frame.File, frame.Line, functionName(frame)))
		}
	}
	site := innermostTestFrame()
	if len(lines) == 1 && site.File != "" {
		lines = append(lines, fmt.Sprintf("    at %s, in %s", place(site), functionName(site)))
	}
	return &crash{trace: strings.Join(lines, "\n"), site: site}
}

// functionName leaves out the package.
func functionName(frame runtime.Frame) string {
	_, name, _ := strings.Cut(path.Base(frame.Function), ".")
	return name
}

func stack() (all []runtime.Frame) {
	counters := make([]uintptr, 200)
	frames := runtime.CallersFrames(counters[:runtime.Callers(1, counters)])
	for hasMore := true; hasMore; {
		var frame runtime.Frame
		frame, hasMore = frames.Next()
		all = append(all, frame)
	}
	return all
}

func isTestFile(file string) bool { return strings.HasPrefix(file, ".") }

// innermostTestFrame prefers a file of tests to the suite's other files. It returns an empty frame if there is neither.
func innermostTestFrame() (found runtime.Frame) {
	for _, frame := range stack() {
		if isTestFile(frame.File) && strings.HasSuffix(frame.File, "_test.go") {
			return frame
		}
		if isTestFile(frame.File) && found.File == "" {
			found = frame
		}
	}
	return found
}

var (
	// statementsPath is a file with a line for each statement of the tests: see listStatements in package golang.
	statementsPath string
	// statements is read from there at the first failure.
	statements []string
)

// statementAt returns the source of the statement at a place in the tests, or "".
func statementAt(site runtime.Frame) string {
	if statements == nil {
		data, err := os.ReadFile(statementsPath)
		check(err)
		statements = strings.Split(string(data), "\n")
	}
	prefix := fmt.Sprintf("%q %d ", site.File, site.Line)
	for _, line := range statements {
		if strings.HasPrefix(line, prefix) {
			source, _ := strconv.Unquote(line[len(prefix):]) // the judge quoted it
			return source
		}
	}
	return ""
}
