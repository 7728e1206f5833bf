package wordcount

import (
	"fmt"
	"reflect"
	"testing"
)

func TestCount(t *testing.T) {
	tests := []struct {
		name, text string
		want       map[string]int
	}{
		{"one word", "go", map[string]int{"go": 1}},
		{"repeats", "to be or not to be", map[string]int{"to": 2, "be": 2, "or": 1, "not": 1}},
		{"punctuation", "Stop, stop!", map[string]int{"stop": 2}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := Count(test.text); !reflect.DeepEqual(got, test.want) {
				t.Errorf("Count(%q) = %v, want %v", test.text, got, test.want)
			}
		})
	}
}

func ExampleTop() {
	fmt.Println(Top("one fish two fish red fish blue fish", 2))
	// Output: [fish blue]
}
