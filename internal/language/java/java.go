// Package java judges Java source. The compiler is called through its API, so
// no file needs the name of its class, and nothing here has to parse Java.
package java

import (
	"regexp"

	"github.com/judge/judge/internal/language"
)

const canary = `class Canary { public static void main(String[] args) { System.out.printf("%s", "ok"); } }`

// Language describes Java.
func Language() *language.Language {
	return &language.Language{
		ID: "java", Name: "Java", Suffixes: []string{".java"}, Libraries: []string{".jar"},
		// With -g, a NullPointerException names the variable.
		Flags:       []string{"-g"},
		Starter:     starter,
		SeesName:    seesName,
		Locate:      locate,
		Canary:      language.File{Name: "Canary.java", Data: []byte(canary)},
		OutOfMemory: regexp.MustCompile(`Terminating due to java\.lang\.OutOfMemoryError`),
		Crash:       regexp.MustCompile(`Exception in thread "`),
		Hints: []language.Hint{
			{
				Pattern: `NoSuchElementException.*\n\s+at java\.base/java\.util\.Scanner`,
				Advice:  "The input has run out. Read only what is given, and through one Scanner.",
			},
			{Pattern: `java\.lang\.StackOverflowError`, Advice: "Look for a recursion that never ends."},
		},
		Runners: []language.Runner{{ID: "junit", IsOwnTest: isOwnTest}},
		Calls: &language.Calls{
			Request:      request,
			Style:        messageStyle,
			Show:         language.ShowPositional(argumentStyle),
			Signature:    signature,
			Declarations: declarations,
			Steps:        steps,
			Comment:      "//",
			Paste:        paste,
		},
	}
}
