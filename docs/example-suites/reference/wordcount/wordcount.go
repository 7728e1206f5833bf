package wordcount

import (
	"sort"
	"strings"
	"unicode"
)

// Count says how often each word occurs in a text.
func Count(text string) map[string]int {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) }
	counts := map[string]int{}
	for _, word := range strings.FieldsFunc(strings.ToLower(text), isSeparator) {
		counts[word]++
	}
	return counts
}

// Top returns the n most frequent words of a text.
func Top(text string, n int) []string {
	counts := Count(text)
	var words []string
	for word := range counts {
		words = append(words, word)
	}
	sort.Strings(words)
	sort.SliceStable(words, func(i, j int) bool { return counts[words[i]] > counts[words[j]] })
	if n < len(words) {
		words = words[:n]
	}
	return words
}
