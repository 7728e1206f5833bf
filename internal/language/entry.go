package language

import (
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
)

// Entry picks the file to start from, for a language that loads the others
// itself. Each test that some file passes narrows the choice, and so do the
// usual names. It never guesses between files that are left.
func Entry(p *problem.Problem, files []File, tests ...func(File) bool) (File, error) {
	stem := func(f File) string {
		return strings.ReplaceAll(strings.ToLower(strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name))), "_", "-")
	}
	usual := []func(File) bool{
		func(f File) bool { return !strings.HasPrefix(stem(f), "test") && !strings.HasSuffix(stem(f), "test") },
		func(f File) bool { return stem(f) == strings.ToLower(p.ID) },
		func(f File) bool { return slices.Contains([]string{"main", "--main--", "solution", "index"}, stem(f)) },
	}
	// What defines the functions comes before any name, and a name before any other sign.
	if len(p.Functions) > 0 {
		tests = slices.Concat(tests, usual)
	} else {
		tests = slices.Concat(usual, tests)
	}
	for _, test := range append(tests, func(f File) bool { return !strings.Contains(f.Name, "/") }) {
		if passed := slices.DeleteFunc(slices.Clone(files), func(f File) bool { return !test(f) }); len(passed) > 0 {
			files = passed
		}
	}
	if len(files) > 1 {
		return File{}, Reject("Both %s and %s could be the solution. Call the right one main%s, or hand it in alone.",
			files[0].Name, files[1].Name, path.Ext(files[0].Name))
	}
	return files[0], nil
}
