package main

import (
	"fmt"
	"os"
	"strconv"
)

func main() {
	sum := 0
	for _, arg := range os.Args[1:] {
		n, _ := strconv.Atoi(arg)
		sum += n
	}
	fmt.Println(sum % 10)
}
