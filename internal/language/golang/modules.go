package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// parseJob reads a submission with the instructor's modules, and picks the package to start from.
// It also returns the job to try if this one does not compile, or nil.
func parseJob(job language.Job) (s *source, root string, simpler *language.Job, err error) {
	p := job.Problem
	s, err = parse(slices.Concat(job.Files, job.Modules))
	if err != nil {
		return nil, "", nil, err
	}
	isSupplied := func(f sourceFile) bool {
		return slices.ContainsFunc(job.Modules, func(module language.File) bool { return module.Name == f.Name })
	}
	home, hasMain := s.without(isSupplied).findHome(p)
	needsNoDriver := hasMain || p.HasCalls()
	if alone, hadDriver := language.WithoutDriverModules(job); hadDriver && needsNoDriver {
		simpler = &alone
	}
	if home != "" && s.join(home, isSupplied) && needsNoDriver {
		// The student's package may have names of its own that the modules have too.
		isAtTop := func(f language.File) bool { return path.Dir(f.Name) == "." && path.Ext(f.Name) == ".go" }
		job.Modules = slices.DeleteFunc(slices.Clone(job.Modules), isAtTop)
		simpler = &job
	}
	if needsNoDriver {
		s.dropMains(isSupplied)
	}
	root, err = s.findRoot(p)
	if err != nil && s.syntaxError != nil {
		// A syntax error hides what follows it, and is then the real cause.
		err = s.syntaxError
	}
	return s, root, simpler, err
}

// without returns a view that lacks some files.
func (s *source) without(isLeftOut func(sourceFile) bool) *source {
	view := *s
	view.packages = map[string][]sourceFile{}
	for dir, files := range s.packages {
		if kept := slices.DeleteFunc(slices.Clone(files), isLeftOut); len(kept) > 0 {
			view.packages[dir] = kept
		}
	}
	return &view
}

// findHome returns the folder of the student's solution, or "" if that is not clear, and whether it has a main.
func (s *source) findHome(p *problem.Problem) (home string, hasMain bool) {
	dirs := slices.Sorted(maps.Keys(s.packages))
	if len(dirs) == 0 {
		return "", false
	}
	home, err := s.findRoot(p)
	switch {
	case err == nil:
		return home, s.declarations(home)["main"] != nil
	case len(dirs) == 1:
		return dirs[0], false
	}
	return "", false
}

// join moves the modules at the top into a folder such as src, unless imports tie the two together already.
// It reports whether it did.
func (s *source) join(home string, isSupplied func(sourceFile) bool) bool {
	modules := s.packages["."]
	isOwn := func(f sourceFile) bool { return !isSupplied(f) }
	if len(modules) == 0 || slices.ContainsFunc(modules, isOwn) || s.isImported(".") || s.isImported(home) {
		return false
	}
	isCopy := func(f sourceFile) bool {
		return slices.ContainsFunc(modules, func(module sourceFile) bool { return module.Name == path.Base(f.Name) })
	}
	own := slices.DeleteFunc(slices.Clone(s.packages[home]), isCopy)
	if len(own) == 0 {
		return false
	}
	s.packages[home] = slices.Concat(own, modules)
	delete(s.packages, ".")
	return true
}

func (s *source) isImported(dir string) bool {
	for _, files := range s.packages {
		for _, file := range files {
			for _, spec := range file.syntax.Imports {
				importPath, _ := strconv.Unquote(spec.Path.Value)
				if local, isLocal := s.localDir(importPath); isLocal && local == dir {
					return true
				}
			}
		}
	}
	return false
}

// dropMains blanks the name of main in some files. The function stays, since it may be all that uses an import.
func (s *source) dropMains(isChosen func(sourceFile) bool) {
	for _, files := range s.packages {
		for i, file := range files {
			for _, declaration := range file.syntax.Decls {
				d, isFunction := declaration.(*ast.FuncDecl)
				if isFunction && d.Recv == nil && d.Name.Name == "main" && isChosen(file) {
					s.blankMain(&files[i], d)
				}
			}
		}
	}
}

// freeName returns a name for a starter's global variable that none of the problem's modules has at its top level.
func freeName(p *problem.Problem, name string) string {
	taken := map[string]bool{}
	for _, module := range language.SuppliedFiles(p, ".go") {
		// What can be read of a faulty module is enough here.
		syntax, _ := parser.ParseFile(token.NewFileSet(), module.Name, module.Data, parser.SkipObjectResolution)
		ast.Inspect(syntax, func(node ast.Node) bool {
			if id, ok := node.(*ast.Ident); ok {
				taken[id.Name] = true
			}
			_, isBody := node.(*ast.BlockStmt)
			_, isFields := node.(*ast.FieldList)
			return !isBody && !isFields
		})
	}
	for taken[name] {
		name += "_"
	}
	return name
}
