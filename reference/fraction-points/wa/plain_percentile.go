//go:build ignore

// Takes the usual percentile of the whole data, which is not the statement's
// point once an odd count is halved.
package solution

import "sort"

func findPoint(data []int, numerator, denominator int) float64 {
	sort.Ints(data)
	rank := len(data) * numerator / denominator
	if len(data)*numerator%denominator == 0 {
		return float64(data[rank-1]+data[rank]) / 2
	}
	return float64(data[rank])
}
