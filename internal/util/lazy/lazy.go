// Package lazy puts off work that most commands do not need. What a package's variables compute is paid at every start
// of the binary.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles a pattern the first time that it is called.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
