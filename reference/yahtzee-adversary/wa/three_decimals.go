//go:build ignore

// Keeps three decimals of each mean, so choices with close expected scores look
// tied.
package solution

import "slices"

func score(scores []int, hand [5]int) int {
	var counts [7]int
	for _, value := range hand {
		counts[value]++
	}
	run, longest := 0, 0
	for _, count := range counts {
		run++
		if count == 0 {
			run = 0
		}
		longest = max(longest, run)
	}
	alike := slices.Contains(counts[:], 5)
	house := slices.Contains(counts[:], 3) && slices.Contains(counts[:], 2)
	best := 0
	for i, made := range [4]bool{alike, longest >= 5, longest >= 4, house || alike} {
		if made {
			best = max(best, scores[i])
		}
	}
	return best
}

// total adds up the scores of all the ways to roll the chosen dice.
func total(scores []int, hand [5]int, chosen []int) int {
	if len(chosen) == 0 {
		return score(scores, hand)
	}
	sum := 0
	for value := 1; value <= 6; value++ {
		hand[chosen[0]] = value
		sum += total(scores, hand, chosen[1:])
	}
	return sum
}

func reRollDice(scores, dice []int) []int {
	var best []int
	lowest := 0
	for mask := 0; mask < 1<<5; mask++ {
		var chosen []int
		outcomes := 1
		for i := range dice {
			if mask>>i&1 == 1 {
				chosen = append(chosen, i)
				outcomes *= 6
			}
		}
		if len(chosen) < 2 {
			continue
		}
		mean := 1000 * total(scores, [5]int(dice), chosen) / outcomes
		if best == nil || mean < lowest || mean == lowest && slices.Compare(chosen, best) < 0 {
			best, lowest = chosen, mean
		}
	}
	return best
}
