package wordcount

// Count says how often each word occurs in a text.
func Count(text string) map[string]int {
	panic("Count is not written yet")
}

// Top returns the n most frequent words of a text.
func Top(text string, n int) []string {
	panic("Top is not written yet")
}
