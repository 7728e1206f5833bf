package main

import "slices"

// findPoint is wrong: it ignores the fraction.
func findPoint(data []int, numerator, denominator int) float64 {
	slices.Sort(data)
	return float64(data[len(data)/2])
}
