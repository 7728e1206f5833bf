package golang

import (
	"fmt"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
)

var (
	goroutineLine = lazy.Regexp(`(?m)^(goroutine \d+ .*\]|runtime stack):\n`)
	signalLine    = lazy.Regexp(`(?m)^(\[signal |runtime: sp=).*\n`)
	// ownFrame leaves out a package whose name the judge chose.
	ownFrame = lazy.Regexp(
		`(?m)^(?:main\.|` + unnamedModule + `\.)?(.+)\(.*\)\n\t(` + storedPrefix + `\d+\.go:\d+)`)
)

// tidy keeps the cause of a crash and the student's own frames.
func tidy(report string) string {
	const shownFrames = 10
	start := goroutineLine().FindStringIndex(report)
	if start == nil {
		return report
	}
	lines := []string{strings.TrimSpace(signalLine().ReplaceAllString(report[:start[0]], ""))}
	for _, frame := range ownFrame().FindAllStringSubmatch(report[start[0]:], shownFrames) {
		lines = append(lines, fmt.Sprintf("    at %s, in %s", frame[2], frame[1]))
	}
	return strings.Join(lines, "\n")
}
