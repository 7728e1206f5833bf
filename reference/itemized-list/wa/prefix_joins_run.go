//go:build ignore

// Counts a word as one more of any item that it begins with.
package solution

import (
	"fmt"
	"sort"
	"strings"
)

func generateList(items []string) []string {
	sort.Strings(items)
	var lines []string
	for first := 0; first < len(items); {
		end := first + 1
		for end < len(items) && strings.HasPrefix(items[end], items[first]) {
			end++
		}
		lines = append(lines, fmt.Sprintf("%s - %d", items[first], end-first))
		first = end
	}
	return lines
}
