package scaffold

import (
	"cmp"
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/notebook"
)

// standardModules has the names of Python's own modules, which are never the solution.
//
//go:embed python_standard.txt
var standardModules string

var (
	// commonPackages are not the solution either.
	commonPackages = []string{
		"numpy", "pandas", "matplotlib", "scipy", "sklearn", "sympy", "networkx", "seaborn", "PIL", "yaml", "requests",
		"hypothesis", "freezegun", "parameterized", "mock",
	}

	pythonImport = lazy.Regexp(`(?m)^[ \t]*(?:>>> )?import[ \t]+([\w., \t]+)`)
	pythonFrom   = lazy.Regexp(
		`(?m)^[ \t]*(?:>>> )?from[ \t]+(\.*)([\w.]*)[ \t]+import[ \t]*(\([^)]*|[\w, \t]*)`)
	pythonByName = lazy.Regexp(`(?:import_module|__import__)\(\s*["']([\w.]+)["']|["']([\w/-]+)\.py["']`)
	// pythonDotted matches a string such as "src.wallet", which a helper may take for the name of a module.
	pythonDotted = lazy.Regexp(`["'](\w+(?:\.\w+)+)["']`)
	// pythonText matches comments and strings. The short ones are there so that the quotes in them start no long one.
	pythonText = lazy.Regexp(
		`(?s)#[^\n]*|"""(?:\\.|.)*?"""|'''(?:\\.|.)*?'''|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'`)
	doctestLine  = lazy.Regexp(`(?m)^[ \t]*>>> .*\n?`)
	scriptImport = lazy.Regexp(`\b(?:require|import|from)\s*\(?\s*["'](\.\.?(?:/[^"'\n]*)?)["']`)
	javaComment  = lazy.Regexp(`(?s)/\*.*?\*/|//[^\n]*`)
)

// firstWords returns a and c for "a as b, c".
func firstWords(list string) (words []string) {
	for item := range strings.SplitSeq(strings.TrimPrefix(list, "("), ",") {
		if fields := strings.Fields(item); len(fields) > 0 {
			words = append(words, fields[0])
		}
	}
	return words
}

func topModule(name string) string {
	top, _, _ := strings.Cut(strings.TrimSuffix(name, ".py"), "/")
	return top
}

// withoutProse leaves out a Python file's comments, and all of its docstrings but their examples.
func withoutProse(file source) string {
	if languageOf(file) != "python" {
		return file.code
	}
	return pythonText().ReplaceAllStringFunc(file.code, func(found string) string {
		if strings.HasPrefix(found, "#") {
			return ""
		}
		if !strings.HasPrefix(found, `"""`) && !strings.HasPrefix(found, "'''") {
			return found
		}
		return "\n" + strings.Join(doctestLine().FindAllString(found[3:], -1), "") + "\n"
	})
}

// pythonImports returns the paths of the modules that a file imports, apart from those of Python and of pytest.
// The possible ones are names that may be modules, as wallet is in "from bank import wallet".
func pythonImports(file source) (certain, possible []string) {
	code := withoutProse(file)
	add := func(paths []string, folder, module string) []string {
		return append(paths, path.Join(folder, strings.ReplaceAll(module, ".", "/"))+".py")
	}
	for _, m := range pythonImport().FindAllStringSubmatch(code, -1) {
		for _, module := range firstWords(m[1]) {
			certain = add(certain, "", module)
		}
	}
	for _, m := range pythonByName().FindAllStringSubmatch(code, -1) {
		possible = add(possible, "", cmp.Or(m[1], m[2]))
	}
	for _, m := range pythonFrom().FindAllStringSubmatch(code, -1) {
		dots, module := m[1], m[2]
		folder := ""
		if dots != "" {
			folder = path.Join(file.name, strings.Repeat("../", len(dots)))
		}
		if module != "" {
			certain = add(certain, folder, module)
		}
		for _, name := range firstWords(m[3]) {
			if module == "" {
				certain = add(certain, folder, name)
			} else {
				possible = add(possible, folder, module+"."+name)
			}
		}
	}
	for _, m := range pythonDotted().FindAllStringSubmatch(code, -1) {
		possible = add(possible, "", m[1])
	}
	known := append(strings.Fields(standardModules), "pytest", "_pytest")
	if notebook.HasSuffix(file.name) {
		known = append(known, "IPython")
	}
	isKnown := func(name string) bool { return slices.Contains(known, topModule(name)) }
	return slices.DeleteFunc(certain, isKnown), slices.DeleteFunc(possible, isKnown)
}

// scriptImports returns the paths that a JavaScript file imports. They start with ../ if they lie above the suite.
func scriptImports(file source) (paths []string) {
	if languageOf(file) != "javascript" {
		return nil
	}
	for _, m := range scriptImport().FindAllStringSubmatch(file.code, -1) {
		name := path.Join(path.Dir(file.name), m[1])
		if strings.HasSuffix(m[1], "/") || strings.HasSuffix(m[1], ".") {
			name = path.Join(name, "index.js")
		}
		if !slices.Contains([]string{".js", ".mjs", ".cjs", ".json"}, path.Ext(name)) {
			name += ".js"
		}
		paths = append(paths, name)
	}
	return paths
}

// usesClass reports whether the code of a Java file names a class.
func usesClass(file source, class string) bool {
	word := regexp.MustCompile(`\b` + regexp.QuoteMeta(strings.ToValidUTF8(class, "?")) + `\b`)
	return class != "" && word.MatchString(javaComment().ReplaceAllString(file.code, ""))
}

// filesInUse leaves out the Python files of a suite that no test comes to import, such as another runner's.
func (s *suite) filesInUse() []source {
	isHelper := func(f source) bool { return languageOf(f) == "python" && !s.isTest(f) }
	used := slices.DeleteFunc(slices.Clone(s.files), isHelper)
	if len(s.tests()) == 0 {
		return s.files
	}
	for i := 0; i < len(used); i++ {
		certain, possible := pythonImports(used[i])
		imports := slices.Concat(certain, possible)
		for _, file := range s.files {
			isImported := slices.ContainsFunc(imports, func(name string) bool { return isRunBy(file, name) })
			if isImported && !hasOrigin(used, file.origin) {
				used = append(used, file)
			}
		}
	}
	return used
}

// isRunBy reports whether an import runs a Python file, as the module itself or as a package around it.
func isRunBy(file source, imported string) bool {
	if path.Base(file.name) == "__init__.py" {
		return strings.HasPrefix(strings.TrimSuffix(imported, ".py")+"/", path.Dir(file.name)+"/")
	}
	return strings.HasSuffix("/"+file.name, "/"+imported)
}

// otherImports sorts out what the suite imports besides its own files and the solution.
func (s *suite) otherImports() (packages, warnings []string) {
	all := slices.Concat(s.files, s.reference.files, s.starter.files, []source{{name: s.solution}})
	inUse := slices.Concat(s.filesInUse(), s.reference.files, s.starter.files)
	var lacking []string
	for _, file := range all {
		var imports []string
		if languageOf(file) == "python" || notebook.HasSuffix(file.name) || s.runner == "doctest" && s.isTest(file) {
			imports, _ = pythonImports(file)
		} else if hasOrigin(s.files, file.origin) {
			imports = scriptImports(file)
		}
		for _, name := range imports {
			switch {
			case holds(all, name):
			case slices.Contains(commonPackages, topModule(name)):
				packages = append(packages, topModule(name))
			case s.runner != "node" && slices.Contains(lacking, topModule(name)): // one warning for a package
			case hasOrigin(inUse, file.origin):
				lacking = append(lacking, topModule(name))
				warnings = append(warnings, s.explainLack(file, name))
			}
		}
	}
	slices.Sort(packages)
	slices.Sort(warnings)
	return slices.Compact(packages), slices.Compact(warnings)
}

func (s *suite) explainLack(file source, imported string) string {
	warning := fmt.Sprintf("%s imports %s, which was not among the files. Copy it to suites/%s/%[2]s",
		file.name, imported, s.id)
	if s.runner == "node" {
		return warning + "."
	}
	return warning + ", or list " + topModule(imported) + " under packages in the spec if it is installed."
}
