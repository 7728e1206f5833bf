package main

import (
	"fmt"
	"os"
)

func main() {
	var n int
	if _, err := fmt.Scan(&n); err != nil || n < 0 {
		os.Exit(43)
	}
	os.Exit(42)
}
