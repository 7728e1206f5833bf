// Package python judges Python. Each case is forked from a warm interpreter
// that has loaded the driver and nothing of the submission.
package python

import (
	"regexp"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/notebook"
)

// Language describes Python.
func Language() *language.Language {
	return &language.Language{
		ID: "python", Name: "Python", Aliases: []string{"py", "python3"},
		Suffixes: []string{".py", notebook.Suffix}, NeedsNotebooks: needsNotebooks,
		// -S leaves out installed packages, so that a verdict is the same on every machine.
		Flags:       []string{"-S"},
		Crash:       regexp.MustCompile(`(?m)^Traceback \(most recent call last\)`),
		Starter:     starter,
		Decode:      decode,
		Locate:      locate,
		Canary:      language.File{Name: "canary.py", Data: []byte("import datetime, decimal, random\nprint('ok')\n")},
		OutOfMemory: regexp.MustCompile(`(?m)^(MemoryError\b.*|OSError: \[Errno 12\].*)\s*\z`),
		Hints: []language.Hint{
			{
				Pattern: `ModuleNotFoundError`,
				Advice: "Only the standard library is installed, with any packages that the problem lists. " +
					"If the module is your own, hand in its folder.",
			},
			{
				Pattern: `(?m)Ran \d+ tests? in|^usage: `,
				Advice:  `Put your own tests and option parsing under if __name__ == "__main__":.`,
			},
		},
		Runners: runners(),
		Calls: &language.Calls{
			Steps: steps, Comment: "#", Paste: paste,
			Request: request, Dialect: value.Tagged, TypedErrors: true,
			Style: style, Show: show, Signature: language.InWords(signature), Declarations: declarations,
		},
	}
}
