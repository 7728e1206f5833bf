//go:build ignore

// Takes the 2 - 2f point of the upper half where 2f - 1 is asked for.
package solution

import "sort"

func findPoint(data []int, numerator, denominator int) float64 {
	sort.Ints(data)
	n, half := len(data), denominator/2
	switch {
	case numerator < half:
		return findPoint(data[:n/2], numerator, half)
	case numerator > half:
		return findPoint(data[(n+1)/2:], denominator-numerator, half)
	}
	return float64(data[(n-1)/2]+data[n/2]) / 2
}
