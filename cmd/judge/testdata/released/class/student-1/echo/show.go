package main

import "os"

func show(name string) {
	text, _ := os.ReadFile(name)
	os.Stdout.Write(text)
}
