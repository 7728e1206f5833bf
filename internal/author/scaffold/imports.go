package scaffold

import (
	"cmp"
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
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

	pythonImport = regexp.MustCompile(`(?m)^[ \t]*(?:>>> )?import[ \t]+([\w., \t]+)`)
	pythonFrom   = regexp.MustCompile(
		`(?m)^[ \t]*(?:>>> )?from[ \t]+(\.*)([\w.]*)[ \t]+import[ \t]*(\([^)]*|[\w, \t]*)`)
	pythonByName = regexp.MustCompile(`(?:import_module|__import__)\(\s*["']([\w.]+)["']|["']([\w/-]+)\.py["']`)
	scriptImport = regexp.MustCompile(`\b(?:require|import|from)\s*\(?\s*["'](\.\.?(?:/[^"'\n]*)?)["']`)
	javaComment  = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)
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

// pythonImports returns the paths of the modules that a file imports, apart from those of Python and of pytest.
// The possible ones are names that may be modules, as wallet is in "from bank import wallet".
func pythonImports(file source) (certain, possible []string) {
	add := func(paths []string, folder, module string) []string {
		return append(paths, path.Join(folder, strings.ReplaceAll(module, ".", "/"))+".py")
	}
	for _, m := range pythonImport.FindAllStringSubmatch(file.code, -1) {
		for _, module := range firstWords(m[1]) {
			certain = add(certain, "", module)
		}
	}
	for _, m := range pythonByName.FindAllStringSubmatch(file.code, -1) {
		possible = add(possible, "", cmp.Or(m[1], m[2]))
	}
	for _, m := range pythonFrom.FindAllStringSubmatch(file.code, -1) {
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
	known := append(strings.Fields(standardModules), "pytest", "_pytest")
	isKnown := func(name string) bool { return slices.Contains(known, topModule(name)) }
	return slices.DeleteFunc(certain, isKnown), slices.DeleteFunc(possible, isKnown)
}

// scriptImports returns the paths that a JavaScript file imports. They start with ../ if they lie above the suite.
func scriptImports(file source) (paths []string) {
	if languageOf(file) != "javascript" {
		return nil
	}
	for _, m := range scriptImport.FindAllStringSubmatch(file.code, -1) {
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
	return class != "" && word.MatchString(javaComment.ReplaceAllString(file.code, ""))
}

// otherImports sorts out what the suite imports besides its own files and the solution.
func (s *suite) otherImports() (packages, warnings []string) {
	all := slices.Concat(s.files, s.reference.files, s.starter.files, []source{{name: s.solution}})
	for _, file := range all {
		var imports []string
		if languageOf(file) == "python" || s.runner == "doctest" && s.isTest(file) {
			imports, _ = pythonImports(file)
		} else if hasOrigin(s.files, file.origin) {
			imports = scriptImports(file)
		}
		for _, name := range imports {
			switch {
			case holds(all, name):
			case slices.Contains(commonPackages, topModule(name)):
				packages = append(packages, topModule(name))
			default:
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
