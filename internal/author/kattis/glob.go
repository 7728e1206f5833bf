package kattis

import (
	"path"
	"regexp"
	"strings"
)

// matchedPart returns the name, or the folder above it, that a glob matches, and else "".
// The format's globs have * and {a,b}.
func matchedPart(glob, name string) string {
	var source strings.Builder
	depth := 0
	for _, r := range strings.TrimSuffix(glob, "/") {
		switch {
		case r == '*':
			source.WriteString("[^/]*")
		case r == '{':
			depth++
			source.WriteString("(?:")
		case r == '}' && depth > 0:
			depth--
			source.WriteString(")")
		case r == ',' && depth > 0:
			source.WriteString("|")
		default:
			source.WriteString(regexp.QuoteMeta(string(r)))
		}
	}
	pattern, err := regexp.Compile("^" + source.String() + "$")
	for ; err == nil && name != "."; name = path.Dir(name) {
		if pattern.MatchString(name) {
			return name
		}
	}
	return ""
}
