package text

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// longestName bounds the quadratic comparison of two names.
const longestName = 100

// Nearest returns the candidate that takes the fewest edits to reach from
// word, and whether it is close enough to be a likely slip.
func Nearest(word string, candidates []string) (nearest string, likely bool) {
	fold := func(s string) string { return strings.ToLower(Clip(s, longestName)) }
	folded := fold(word)
	fewest := 0
	for _, candidate := range candidates {
		d := levenshtein.ComputeDistance(folded, fold(candidate))
		// Among equals, the word is more likely short for one: "mem" is not "time".
		if nearest == "" || d < fewest || d == fewest && strings.HasPrefix(candidate, word) {
			nearest, fewest = candidate, d
		}
	}
	allowed := max(2, utf8.RuneCountInString(folded)/2)
	return nearest, nearest != "" && fewest <= allowed
}

// Suggest returns the end of a message about an unknown word: the likely
// intention if there is one, else the choices.
func Suggest(word string, choices []string) string {
	if nearest, likely := Nearest(word, choices); likely {
		return `; did you mean "` + nearest + `"?`
	}
	if len(choices) == 0 {
		return ""
	}
	return "; the choices are " + Clip(strings.Join(choices, ", "), 400)
}
