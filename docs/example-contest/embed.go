// Package example holds the example contest, so that the manual and the binary share one copy.
package example

import _ "embed" // for the file

// Contest is example.yaml.
//
//go:embed example.yaml
var Contest string
