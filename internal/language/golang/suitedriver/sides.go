package suitedriver

import (
	"fmt"
	"regexp"
	"strings"
)

// sides are the two values of a failed comparison.
type sides struct{ expected, got string }

const (
	verb      = `(%[-+# 0-9.]*[a-zA-Z])`
	gotWord   = `\b(?:got|actual|have):?\s*`
	wantWord  = `\b(?:want|wanted|expected):?\s*`
	between   = `[,;]?\s+(?:but\s+)?`
	formatEnd = `\.?\s*$`
)

// gotFirst and wantFirst match the end of a format that surely ends in the two sides, as in "F(%d) = %v, want %v".
// The format is a safer guide than the message, in which a value may hold any words. They are compiled when needed.
var gotFirst, wantFirst *regexp.Regexp

// findSides returns the sides of a message such as "got 1, want 2", or nil if there is any doubt.
func findSides(format string, args []any) *sides {
	// With an index or a star in the format, the last two verbs may not take the last two arguments.
	if len(args) < 2 || strings.Contains(format, "%[") || strings.Contains(format, "%*") {
		return nil
	}
	lock.Lock()
	if gotFirst == nil {
		gotFirst = regexp.MustCompile(`(?i)(?:` + gotWord + `|\) = )` + verb + between + wantWord + verb + formatEnd)
		wantFirst = regexp.MustCompile(`(?i)` + wantWord + verb + between + gotWord + verb + formatEnd)
	}
	lock.Unlock()
	first := args[len(args)-2]
	second := args[len(args)-1]
	var found sides
	if verbs := gotFirst.FindStringSubmatch(format); verbs != nil {
		found = sides{got: fmt.Sprintf(verbs[1], first), expected: fmt.Sprintf(verbs[2], second)}
	} else if verbs := wantFirst.FindStringSubmatch(format); verbs != nil {
		found = sides{expected: fmt.Sprintf(verbs[1], first), got: fmt.Sprintf(verbs[2], second)}
	}
	if found.got == found.expected || found.got == "" || found.expected == "" {
		return nil
	}
	return &found
}
