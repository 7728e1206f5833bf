//go:build ignore

// Uses one counter for the pattern and the screens, so the screens start over
// whenever the pattern does.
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
	squares, err := board(prices, screens)
	if err != nil {
		return "", err
	}
	square, turn := start%len(squares), 0
	for k := 0; k < steps; k++ {
		square = (square + pattern[turn]) % len(squares)
		turn = (turn + 1) % len(pattern)
	}
	return squares[square][turn%screens], nil
}
