package text

import (
	"cmp"
	"slices"
	"strings"
)

// CompareNatural orders names with their numbers by value: "2" before "10".
func CompareNatural(a, b string) int {
	x, y := a, b
	for x != "" && y != "" {
		digitsX := leadingDigits(x)
		digitsY := leadingDigits(y)
		if digitsX == "" || digitsY == "" {
			if x[0] != y[0] {
				return cmp.Compare(x[0], y[0])
			}
			x, y = x[1:], y[1:]
			continue
		}
		// Without leading zeros, the longer number is the larger one.
		m := strings.TrimLeft(digitsX, "0")
		n := strings.TrimLeft(digitsY, "0")
		if order := cmp.Or(cmp.Compare(len(m), len(n)), cmp.Compare(m, n)); order != 0 {
			return order
		}
		x, y = x[len(digitsX):], y[len(digitsY):]
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(a, b))
}

func leadingDigits(s string) string {
	return s[:len(s)-len(strings.TrimLeft(s, "0123456789"))]
}

var (
	clutterNames    = []string{"thumbs.db", "desktop.ini", "__macosx", "__pycache__", "node_modules"}
	clutterSuffixes = []string{"~", ".bak", ".orig", ".swp", ".swo", ".tmp", ".pyc", ":zone.identifier"}
)

// IsClutter reports whether a file or folder name is one that systems and
// editors leave behind, such as .DS_Store or a backup.
func IsClutter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") ||
		strings.HasPrefix(name, "~$") ||
		strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		slices.Contains(clutterNames, name) ||
		slices.ContainsFunc(clutterSuffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}
