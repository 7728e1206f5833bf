//go:build ignore

// Reads two middle values before it checks for an odd count, and so indexes
// before the start when one value is left.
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
	low, high := data[n/2-1], data[n/2]
	if n%2 == 1 {
		return float64(high)
	}
	return float64(low+high) / 2
}
