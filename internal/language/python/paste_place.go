package python

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

var (
	unindentedLine = lazy.Regexp(`(?m)^\S.*`)
	importOfNames  = lazy.Regexp(`(?m)^from\s.*`)
)

// imported is a file, with the names that the calls need from it.
type imported struct {
	file  string
	names []string
}

// definingFiles returns the files that define what the calls need.
func (p *paster) definingFiles() (all []imported) {
	if len(p.Files) == 0 {
		return nil
	}
	entries, err := findEntries(p.Problem, p.Files)
	if err != nil {
		return nil // the submission was refused, so nothing of it has run
	}
	names := p.Names(problem.SnakeCase)
	for _, step := range p.Calls {
		f := step.Call.Function
		if f.IsMethod() {
			continue
		}
		name := names[f]
		if p.isOwned(f, name) {
			name = p.Problem.Class
		}
		all = addImport(all, entries[language.DefinitionIndex(p.Problem, f)], name)
	}
	for _, node := range language.NodeNames(p.Problem) {
		file, isDefined := p.definerOfNode(node)
		if isDefined {
			all = addImport(all, file, node)
		}
	}
	return all
}

// needsOwnFile reports whether the code cannot simply go into one of the student's files.
func (p *paster) needsOwnFile(files []imported) bool {
	if len(files) != 1 {
		return len(files) > 1
	}
	lacking, _ := p.lacking()
	return slices.ContainsFunc(lacking, func(name string) bool { return p.mentions(name, files[0].file) })
}

func addImport(all []imported, file, name string) []imported {
	i := slices.IndexFunc(all, func(other imported) bool { return other.file == file })
	if i < 0 {
		return append(all, imported{file, []string{name}})
	}
	if !slices.Contains(all[i].names, name) {
		all[i].names = append(all[i].names, name)
	}
	return all
}

// definerOfNode returns the file that defines a class of node.
func (p *paster) definerOfNode(node string) (name string, found bool) {
	definition := regexp.MustCompile(`(?m)^class\s+` + node + `\b`)
	for _, file := range p.Files {
		if !language.IsTest(file) && definition.MatchString(language.Code([]language.File{file})) {
			return file.Name, true
		}
	}
	return "", false
}

// mentions reports whether some file besides the host uses a name.
func (p *paster) mentions(name, host string) bool {
	return slices.ContainsFunc(p.Files, func(f language.File) bool {
		return f.Name != host && slices.Contains(language.Identifiers(language.Code([]language.File{f})), name)
	})
}

// lacking returns the definitions of the supplied names that the submission does not have itself.
func (p *paster) lacking() (names, definitions []string) {
	imports := language.Identifiers(strings.Join(importOfNames().FindAllString(p.code, -1), " "))
	used := language.Identifiers(p.code)
	for _, name := range suppliedNames(p.Problem) {
		_, isDefined := p.definerOfNode(name)
		class, isNode := nodeClasses[name]
		switch {
		case isDefined || slices.Contains(imports, name):
			continue
		case isNode:
			definitions = append(definitions, class)
		case slices.Contains(used, name):
			definitions = slices.Insert(definitions, 0, "from typing import "+name)
		default:
			continue
		}
		names = append(names, name)
	}
	return names, definitions
}

// inStudentsFile completes code that is to be pasted into the one file that it needs.
func (p *paster) inStudentsFile(files []imported, sections []string) []string {
	place := "your file"
	isOneOfSeveral := len(p.Files) > 1 && len(files) == 1
	if isOneOfSeveral {
		place = text.Line(files[0].file)
	}
	names, definitions := p.lacking()
	if slices.ContainsFunc(names, p.isNeededToLoad) {
		definitions[0] = "# Paste this part at the top of " + place + ".\n" + definitions[0]
		sections[0] = "# Paste the rest at its end.\n" + sections[0]
		return append(definitions, sections...)
	}
	sections = append(definitions, sections...)
	if isOneOfSeveral {
		sections[0] = "# Paste this at the end of " + place + ".\n" + sections[0]
	}
	return sections
}

// isNeededToLoad reports whether Python comes to a name before the end of the file, as it does in an annotation.
func (p *paster) isNeededToLoad(name string) bool {
	// No code may stand before such an import, and it keeps annotations from being evaluated.
	if regexp.MustCompile(`(?m)^from\s+__future__\s+import\b.*\bannotations\b`).MatchString(p.code) {
		return false
	}
	inAnnotation := regexp.MustCompile(`\b` + name + `\b\s*[^(\s]`)
	topLevel := language.Identifiers(strings.Join(unindentedLine().FindAllString(p.code, -1), " "))
	return inAnnotation.MatchString(p.code) || slices.Contains(topLevel, name)
}

var importable = lazy.Regexp(`^[\pL_][\pL\pN_]*(\.[\pL_][\pL\pN_]*)*$`)

// inNewFile completes code that imports the student's files.
func (p *paster) inNewFile(files []imported, sections []string) []string {
	names, definitions := p.lacking()
	var lines []string
	if len(names) > 0 {
		lines = append(lines, "import builtins")
	}
	for _, name := range names {
		lines = append(lines, "builtins."+name+" = "+name)
	}
	for _, file := range files {
		module := strings.ReplaceAll(strings.TrimSuffix(file.file, path.Ext(file.file)), "/", ".")
		for _, name := range file.names {
			if importable().MatchString(module) {
				lines = append(lines, "from "+module+" import "+name)
			} else {
				lines = append(lines, fmt.Sprintf("%s = __import__(%q, fromlist=[%[1]q]).%[1]s", name, module))
			}
		}
	}
	sections = slices.Concat(definitions, []string{strings.Join(lines, "\n")}, sections)
	sections[0] = "# Save this as a new file in the folder of your solution, and run it.\n" + sections[0]
	return sections
}
