//go:build ignore

// Sorts the items and measures each run of equal ones.
package solution

import (
	"fmt"
	"sort"
)

func generateList(items []string) []string {
	sort.Strings(items)
	var lines []string
	for first := 0; first < len(items); {
		end := first + 1
		for end < len(items) && items[end] == items[first] {
			end++
		}
		lines = append(lines, fmt.Sprintf("%s - %d", items[first], end-first))
		first = end
	}
	return lines
}
