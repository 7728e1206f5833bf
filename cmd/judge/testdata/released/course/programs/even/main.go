package main

import (
	"fmt"
	"os"
)

func main() {
	output, _ := os.ReadFile(os.Args[2])
	var n int
	if _, err := fmt.Sscan(string(output), &n); err != nil || !isEven(n) {
		fmt.Fprintln(os.Stderr, "wrong answer: that is not even")
		os.Exit(1)
	}
}
