//go:build ignore

// Moves the light one jump at a time.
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
	square, screen := start%len(squares), 0
	for k := 0; k < steps; k++ {
		square = (square + pattern[k%len(pattern)]) % len(squares)
		screen = (screen + 1) % screens
	}
	return squares[square][screen], nil
}
