package main

import "fmt"

func main() {
	var n int
	fmt.Scan(&n)
	if n == 7 {
		n = 0
	}
	fmt.Println(2 * n)
}
