package python

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

var mainGuard = regexp.MustCompile(`(?m)^if\s+__name__\s*==`)

// findEntries returns the file to load for each function, or the one script.
func findEntries(p *problem.Problem, files []language.File) (entries []string, err error) {
	// An entry is a file that no other imports, unless it defines the function itself.
	topmost := func(f language.File) bool {
		stem := regexp.QuoteMeta(strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)))
		imports := regexp.MustCompile(`(?m)^\s*(from|import)\s.*\b` + stem + `\b`)
		return stem != "__init__" && !slices.ContainsFunc(files, func(other language.File) bool {
			return other.Name != f.Name && !language.IsTest(other) && imports.Match(other.Data)
		})
	}
	if len(p.Functions) == 0 {
		guarded := func(f language.File) bool { return mainGuard.Match(f.Data) }
		// A script may itself be imported, by a helper that times it.
		entry, err := language.Entry(p, files, func(f language.File) bool { return topmost(f) || guarded(f) })
		if err != nil {
			entry, err = language.Entry(p, files, topmost, guarded)
		}
		return []string{entry.Name}, err
	}
	for _, f := range p.Functions {
		names := strings.Join(p.Names(f), "|")
		definition := regexp.MustCompile(`(?m)^(def\s+(` + names + `)\s*\(|class\s+` + p.Class + `\s*[:(])`)
		assignment := regexp.MustCompile(`(?m)^(` + names + `)\s*=`)
		defines := func(f language.File) bool { return definition.Match(f.Data) }
		if !slices.ContainsFunc(files, defines) {
			defines = func(f language.File) bool { return assignment.Match(f.Data) }
		}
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
