//go:build ignore

// Writes the count as one character, which fails from 10 up.
package solution

import "sort"

func generateList(items []string) []string {
	sort.Strings(items)
	var lines []string
	for first := 0; first < len(items); {
		end := first + 1
		for end < len(items) && items[end] == items[first] {
			end++
		}
		lines = append(lines, items[first]+" - "+string(rune('0'+end-first)))
		first = end
	}
	return lines
}
