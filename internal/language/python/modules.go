package python

import (
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/lazy"
)

// readsInput matches the ways in which a script gets its input.
var readsInput = lazy.Regexp(`\b(input|open)\s*\(|\b(stdin|argv|argparse|fileinput)\b`)

// imports reports whether a file imports another of the submission, by its name without the suffix.
func imports(importer language.File, stem string) bool {
	name := regexp.QuoteMeta(strings.ToValidUTF8(stem, "?"))
	return regexp.MustCompile(`(?m)^\s*(from\s+|import\s+([\w ]+,\s*)*)` + name + `\b`).Match(importer.Data)
}

// findDriverModule returns the module that starts the program, and the student's files as it imports them.
// A script has no main, so one that has a guard or reads its input is taken to be a program of its own.
func findDriverModule(job language.Job) (driver language.File, files []language.File, found bool) {
	isProgram := func(f language.File) bool {
		counts := len(job.Files) == 1 || !language.IsTest(f)
		return counts && (mainGuard().Match(f.Data) || readsInput().Match(f.Data))
	}
	if job.Problem.HasCalls() || slices.ContainsFunc(job.Files, isProgram) {
		return language.File{}, job.Files, false
	}
	return language.ImportingModule(job, imports)
}
