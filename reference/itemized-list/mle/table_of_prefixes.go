//go:build ignore

// Finds each run through a table with an entry for every five-letter prefix.
// Filling the table takes 512 MiB.
package solution

import (
	"fmt"
	"sort"
)

const prefixLetters = 5

type span struct{ first, last int64 }

func prefix(item string) int {
	key := 0
	for i := 0; i < prefixLetters && i < len(item); i++ {
		key = key<<5 | int(item[i]-'a'+1)
	}
	return key
}

func generateList(items []string) []string {
	table := make([]span, 1<<(5*prefixLetters))
	for i := range table {
		table[i] = span{-1, -1}
	}
	sort.Strings(items)
	for i, item := range items {
		entry := &table[prefix(item)]
		if entry.first < 0 {
			entry.first = int64(i)
		}
		entry.last = int64(i)
	}
	var lines []string
	for i, item := range items {
		if i > 0 && item == items[i-1] {
			continue
		}
		entry, count := table[prefix(item)], 0
		for _, other := range items[entry.first : entry.last+1] {
			if other == item {
				count++
			}
		}
		lines = append(lines, fmt.Sprintf("%s - %d", item, count))
	}
	return lines
}
