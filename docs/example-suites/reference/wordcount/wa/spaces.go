package wordcount

import (
	"sort"
	"strings"
)

// Count splits at spaces alone, so punctuation sticks to the words.
func Count(text string) map[string]int {
	counts := map[string]int{}
	for _, word := range strings.Fields(strings.ToLower(text)) {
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
