//go:build ignore

// Adds a half to the integer mean of an odd sum, which is wrong below zero,
// where division rounds up.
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
	sum := data[(n-1)/2] + data[n/2]
	if sum%2 != 0 {
		return float64(sum/2) + 0.5
	}
	return float64(sum / 2)
}
