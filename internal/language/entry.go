package language

import (
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
)

// Entry picks the file to start from, for a language that loads the others
// itself. Each test that some file passes narrows the choice, and after them
// so do the usual names. It never guesses between files that are left.
func Entry(p *problem.Problem, files []File, tests ...func(File) bool) (File, error) {
	tests = slices.Concat([]func(File) bool{func(f File) bool { return !IsTest(f) }}, tests, []func(File) bool{
		func(f File) bool { return slices.Contains([]string{"main", "--main--", "index"}, plainStem(f)) },
		func(f File) bool { return plainStem(f) == strings.ToLower(p.ID) },
		func(f File) bool { return plainStem(f) == "solution" },
		func(f File) bool { return !strings.Contains(f.Name, "/") },
	})
	for _, test := range tests {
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

func plainStem(f File) string {
	stem := strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name))
	return strings.NewReplacer("_", "-", ".", "-", " ", "-").Replace(strings.ToLower(stem))
}

// IsTest reports whether a file's name marks it as the student's own tests.
func IsTest(f File) bool {
	words := strings.Split(plainStem(f), "-")
	return slices.Contains(words, "test") || slices.Contains(words, "tests")
}
