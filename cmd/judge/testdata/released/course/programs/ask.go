package main

import (
	"fmt"
	"os"
)

func main() {
	input, _ := os.ReadFile(os.Args[1])
	var n, reply int
	fmt.Sscan(string(input), &n)
	fmt.Println(n)
	fmt.Scan(&reply)
	if reply != 2*n {
		os.Exit(43)
	}
	os.Exit(42)
}
