package main

import "os"

func main() {
	for _, name := range os.Args[1:] {
		show(name)
	}
}
