package kattis

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// onlyStarsAndBraces rewrites a glob of the format, which has only * and {a,b}, for doublestar, which has more.
// It escapes the other wildcards. It also puts an empty choice after each star, so that no two read as **.
var onlyStarsAndBraces = strings.NewReplacer(`\`, `\\`, "?", `\?`, "[", `\[`, "]", `\]`, "*", "*{}")

// matchedPart returns the name, or the folder above it, that a glob matches, and else "".
func matchedPart(glob, name string) string {
	// Both sides get a final slash, since doublestar finds no match for *{a,} where the name has run out.
	pattern := onlyStarsAndBraces.Replace(strings.TrimSuffix(glob, "/")) + "/"
	if !doublestar.ValidatePattern(pattern) {
		return ""
	}
	for ; name != "."; name = path.Dir(name) {
		if doublestar.MatchUnvalidated(pattern, name+"/") {
			return name
		}
	}
	return ""
}
