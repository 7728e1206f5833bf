package python

import (
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
)

var mainGuard = lazy.Regexp(`(?m)^if\s+__name__\s*==`)

// findEntries returns the file to load for each of language.Definitions, or the one script.
func findEntries(p *problem.Problem, files []language.File) (entries []string, err error) {
	// An entry is a file that no other imports, unless it defines the function itself.
	topmost := func(f language.File) bool {
		if f.Locate != nil {
			return true // a notebook cannot be imported
		}
		imports := mentionsInImport(stem(f.Name))
		return stem(f.Name) != "__init__" && !slices.ContainsFunc(files, func(other language.File) bool {
			return other.Name != f.Name && !language.IsTest(other) && imports.Match(other.Data)
		})
	}
	if !p.HasCalls() {
		guarded := func(f language.File) bool { return mainGuard().Match(f.Data) }
		// A script may itself be imported, by a helper that times it.
		entry, err := language.Entry(p, files, func(f language.File) bool { return topmost(f) || guarded(f) })
		if err != nil {
			entry, err = language.Entry(p, files, topmost, guarded)
		}
		return []string{entry.Name}, err
	}
	for _, f := range language.Definitions(p) {
		defines := definerOf(p, f, files)
		entry, err := language.Entry(p, files, defines)
		if err != nil && slices.ContainsFunc(files, defines) {
			return nil, err
		}
		if err != nil {
			entry = files[0] // the driver will say that the function is missing
		}
		entries = append(entries, entry.Name)
	}
	return entries, nil
}

// definerOf returns a test for the files that define a function or a class.
// Only if none of them does, an assignment counts.
func definerOf(p *problem.Problem, f *problem.Function, files []language.File) func(language.File) bool {
	names := strings.Join(p.Names(f), "|")
	definition := regexp.MustCompile(`(?m)^(def\s+(` + names + `)\s*\(|class\s+` + p.Class + `\s*[:(])`)
	if f.IsConstructor() {
		definition = regexp.MustCompile(`(?m)^class\s+(` + names + `)\s*[:(\[]`)
	}
	defines := func(f language.File) bool { return definition.Match(f.Data) }
	if slices.ContainsFunc(files, defines) {
		return defines
	}
	assignment := regexp.MustCompile(`(?m)^(` + names + `)\s*=`)
	return func(f language.File) bool { return assignment.Match(f.Data) }
}
