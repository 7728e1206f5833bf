package wordcount_test

import (
	"os"
	"strings"
	"testing"

	"example.com/wordcount"
)

func TestTop(t *testing.T) {
	tests := []struct {
		name, text string
		n          int
		want       string
	}{
		{"ties", "b a c a b c", 2, "a b"},
		{"too few words", "only this", 5, "only this"},
		{"no words", "1 2 3", 1, ""},
		{"other alphabets", "Ωμέγα ωμέγα alpha", 1, "ωμέγα"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := strings.Join(wordcount.Top(test.text, test.n), " "); got != test.want {
				t.Errorf("Top(%q, %d) = %q, want %q", test.text, test.n, got, test.want)
			}
		})
	}
}

func TestStory(t *testing.T) {
	story, err := os.ReadFile("testdata/story.txt")
	if err != nil {
		t.Fatal(err)
	}
	if got := wordcount.Count(string(story))["ferry"]; got != 4 {
		t.Errorf("the count of ferry: got %d, want %d", got, 4)
	}
}
