//go:build ignore

// Follows the definition, recursing into one half of the sorted data.
package solution

import "sort"

func findPoint(data []int, numerator, denominator int) float64 {
	sort.Ints(data)
	n, half := len(data), denominator/2
	switch {
	case numerator < half:
		return findPoint(data[:n/2], numerator, half)
	case numerator > half:
		return findPoint(data[(n+1)/2:], numerator-half, half)
	}
	return float64(data[(n-1)/2]+data[n/2]) / 2
}
