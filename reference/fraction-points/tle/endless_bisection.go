//go:build ignore

// Finds a ranked value by bisecting down to 1e-13. Large float64 values lie
// further apart than that, so for them the loop never ends.
package solution

func ranked(data []int, rank int) float64 {
	low, high := -10001.0, 10001.0
	for high-low > 1e-13 {
		middle, count := (low+high)/2, 0
		for _, value := range data {
			if float64(value) <= middle {
				count++
			}
		}
		if count > rank {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}

func findPoint(data []int, numerator, denominator int) float64 {
	first, count := 0, len(data)
	for half := denominator / 2; half > 1; half /= 2 {
		if numerator > half {
			numerator -= half
			first += (count + 1) / 2
		}
		count /= 2
	}
	return (ranked(data, first+(count-1)/2) + ranked(data, first+count/2)) / 2
}
