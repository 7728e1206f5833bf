package text

import "strings"

// longestName bounds the quadratic comparison of two names.
const longestName = 100

// Nearest returns the candidate that takes the fewest edits to reach from
// word, and whether it is close enough to be a likely slip.
func Nearest(word string, candidates []string) (nearest string, likely bool) {
	fold := func(s string) []rune { return []rune(strings.ToLower(Clip(s, longestName))) }
	folded, fewest := fold(word), 0
	for _, candidate := range candidates {
		// Among equals, the word is more likely short for one: "mem" is not "time".
		d := distance(folded, fold(candidate))
		if nearest == "" || d < fewest || d == fewest && strings.HasPrefix(candidate, word) {
			nearest, fewest = candidate, d
		}
	}
	return nearest, nearest != "" && fewest <= max(2, len(folded)/2)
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

// distance is the Levenshtein distance.
func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			replace := diagonal
			if a[i] != b[j] {
				replace++
			}
			diagonal = row[j+1]
			row[j+1] = min(replace, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
