package javascript

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
)

var mainGuard = lazy.Regexp(`require\.main\s*===?\s*module|import\.meta\.main`)

// readsInput matches the ways in which a script gets its input.
var readsInput = lazy.Regexp(`\b(readline|stdin|argv|readFile|readFileSync|readSync)\b`)

// imports reports whether a file imports another of the submission, by its name without the suffix.
func imports(importer language.File, stem string) bool {
	statement := `\b(require|import|from)\s*\(?\s*["']\.[^"'\n]*/` + quote(stem) + `(/index)?(\.[cm]?js)?["']`
	return regexp.MustCompile(statement).Match(importer.Data)
}

// findDriverModule returns the module that starts the program, and the student's files as it imports them.
// A script has no main, so one that has a guard or reads its input is taken to be a program of its own.
func findDriverModule(job language.Job) (driver language.File, files []language.File, found bool) {
	isProgram := func(f language.File) bool {
		counts := len(job.Files) == 1 || isSolution(f)
		return counts && (mainGuard().Match(f.Data) || readsInput().Match(f.Data))
	}
	if job.Problem.HasCalls() || slices.ContainsFunc(job.Files, isProgram) {
		return language.File{}, job.Files, false
	}
	return language.ImportingModule(job, imports)
}

// findScript returns the file that a standard-input program starts from.
func findScript(p *problem.Problem, files []language.File) (language.File, error) {
	topmost := func(f language.File) bool {
		target := strings.TrimSuffix(f.Name, path.Ext(f.Name))
		if path.Base(target) == "index" && path.Dir(target) != "." {
			target = path.Dir(target)
		}
		return !slices.ContainsFunc(files, func(other language.File) bool {
			return other.Name != f.Name && !isTest(other) && imports(other, path.Base(target))
		})
	}
	guarded := func(f language.File) bool { return mainGuard().Match(f.Data) }
	// A script may itself be imported, by a helper that times it.
	entry, err := language.Entry(p, files, isSolution, func(f language.File) bool { return topmost(f) || guarded(f) })
	if err != nil {
		return language.Entry(p, files, isSolution, topmost, guarded)
	}
	return entry, nil
}

// findDefinition returns the file to load for a function, or for the class of a constructor.
func findDefinition(p *problem.Problem, f *problem.Function, files []language.File) (language.File, error) {
	if slices.ContainsFunc(files, isSolution) {
		files = slices.DeleteFunc(slices.Clone(files), isTest)
	}
	names := p.Names(f)
	if p.Class != "" && f.Class == nil {
		names = append(names, p.Class)
	}
	for i, name := range names {
		names[i] = quote(name)
	}
	name := `(` + strings.Join(names, "|") + `)`
	// From the surest sign of a definition to the weakest.
	for _, pattern := range []string{
		`(?m)^(export\s+(default\s+)?|module\.exports\s*=\s*)?((async\s+)?function|class)\s+` + name + `[\s({]|` +
			`^((export\s+)?(const|let|var)\s+|(module\.)?exports\.)?` + name +
			`\s*=\s*(async\b|function\b|class\b|\(|\w+\s*=>)`,
		`\bexports\.` + name + `\s*=|(\bexports\s*=|\bexport(\s+default)?)\s*\{[^}]*\b` + name + `\b`,
		`(?m)^\s*(export\s+)?((async\s+)?function|class|const|let|var)\s+` + name + `\b`,
		`\b` + name + `\b`,
	} {
		expression := regexp.MustCompile(pattern)
		defines := func(f language.File) bool { return expression.Match(f.Data) }
		if slices.ContainsFunc(files, defines) {
			return language.Entry(p, files, defines)
		}
	}
	if entry, err := language.Entry(p, files); err == nil {
		return entry, nil
	}
	return files[0], nil // the driver will say that the function is missing
}

// quote also makes do with a name that is not UTF-8, which a pattern cannot hold.
func quote(name string) string { return regexp.QuoteMeta(strings.ToValidUTF8(name, "\uFFFD")) }

var testPath = lazy.Regexp(`(^|/)(tests?|__tests__)/|\.(spec|config)\.[cm]?js$`)

func isTest(f language.File) bool { return language.IsTest(f) || testPath().MatchString(f.Name) }

func isSolution(f language.File) bool { return !isTest(f) }
