package main

import (
	"errors"
	"fmt"
)

func half(n int, extra float64) (float64, error) {
	if n < 0 {
		return 0, errors.New("negative")
	}
	return float64(n)/2 + extra, nil
}

func greet(times int) {
	var name string
	fmt.Scan(&name)
	for i := 0; i < times; i++ {
		fmt.Println("Hello", name)
	}
}

func grow(values []int) {
	for i := range values {
		values[i] = twice(values[i])
	}
}

type pair struct {
	N int
	S string
}

func defaults(i int, f float64, b bool, s string, l []string, e []int, q []float64, t pair, u []int,
	m map[string][]int, none *int, some *string) []int {
	return []int{i, len(l)}
}
