//go:build ignore

// Checks the number of prices in board but not in price.
package solution

import "errors"

func board(prices []string, screens int) ([][]string, error) {
	if len(prices)%screens != 0 {
		return nil, errors.New("invalid board")
	}
	var squares [][]string
	for i := 0; i < len(prices); i += screens {
		squares = append(squares, prices[i:i+screens])
	}
	return squares, nil
}

func price(pattern []int, steps int, prices []string, start, screens int) (string, error) {
	squares := max(1, len(prices)/screens)
	square := start
	for k := 0; k < steps; k++ {
		square += pattern[k%len(pattern)]
	}
	return prices[(square%squares*screens+steps%screens)%len(prices)], nil
}
