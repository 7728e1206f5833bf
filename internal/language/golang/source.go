package golang

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/lazy"
)

// source is a parsed submission.
type source struct {
	positions *token.FileSet
	// packages has the files of each folder.
	packages map[string][]sourceFile
	// module, moduleDir and goVersion come from go.mod, if there is one.
	module, moduleDir, goVersion string
	syntaxError                  error
}

type sourceFile struct {
	language.File
	syntax *ast.File
}

var (
	moduleLine = lazy.Regexp(`(?m)^\x{FEFF}?module\s+"?([^\s"]+)`)
	goLine     = lazy.Regexp(`(?m)^go\s+(1\.\d+)`)
)

func parse(files []language.File) (*source, error) {
	s := &source{positions: token.NewFileSet(), packages: map[string][]sourceFile{}, moduleDir: "."}
	isModule := func(f language.File) bool { return len(files) > 1 && isGoMod(f) }
	onlyTests := !slices.ContainsFunc(files, func(f language.File) bool { return !isTestFile(f) && !isModule(f) })
	for _, file := range files {
		switch {
		case isModule(file):
			if m := moduleLine().FindSubmatch(file.Data); m != nil {
				s.module = string(m[1])
				s.moduleDir = path.Dir(file.Name)
			}
			if m := goLine().FindSubmatch(file.Data); m != nil {
				s.goVersion = "go" + string(m[1])
			}
		case onlyTests || !isTestFile(file):
			if err := s.addFile(file); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

// addFile parses a file into the package of its folder.
func (s *source) addFile(file language.File) error {
	// The compiler reports syntax errors, as it may know a newer Go. It needs the package line.
	const mode = parser.ParseComments | parser.SkipObjectResolution
	syntax, err := parser.ParseFile(s.positions, file.Name, file.Data, mode)
	list, ok := errors.AsType[scanner.ErrorList](err)
	if ok && !syntax.Package.IsValid() {
		return language.Reject("%v\nA Go file starts with a package line, such as: package main", list[0])
	}
	if ok && s.syntaxError == nil {
		s.syntaxError = language.Reject("%v", list[0])
	}
	s.packages[path.Dir(file.Name)] = append(s.packages[path.Dir(file.Name)], sourceFile{file, syntax})
	return nil
}

// rewrite returns a file with its build constraints blanked out, and in the package of some name. No line moves.
func (s *source) rewrite(f sourceFile, packageName string) []byte {
	offset := func(p token.Pos) int { return s.positions.PositionFor(p, false).Offset }
	data := slices.Clone(f.Data)
	for _, group := range f.syntax.Comments {
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text, "//go:build") {
				copy(data[offset(comment.Pos()):], "//  :build")
			}
		}
	}
	return slices.Replace(data, offset(f.syntax.Name.Pos()), offset(f.syntax.Name.End()), []byte(packageName)...)
}

// dropMain blanks the name of a main that will not run, so that the linker
// leaves out all that only it uses. One that is mentioned anywhere must stay.
func (s *source) dropMain(dir string) {
	main := s.declarations(dir)["main"]
	if main == nil {
		return
	}
	owner := -1
	for i, file := range s.packages[dir] {
		for node := range ast.Preorder(file.syntax) {
			if node == main.Name {
				owner = i
			} else if id, ok := node.(*ast.Ident); ok && id.Name == "main" && id != file.syntax.Name {
				return
			}
		}
	}
	if owner >= 0 {
		s.blankMain(&s.packages[dir][owner], main)
		s.blankAdapterTable(&s.packages[dir][owner], main)
	}
}

// blankAdapterTable empties a main that is still the starter's. It names each function and method as the starter has
// it, and so would not compile once the student had chosen another form. No line moves.
func (s *source) blankAdapterTable(file *sourceFile, main *ast.FuncDecl) {
	if main.Body == nil || len(main.Body.List) != 1 || s.syntaxError != nil {
		return
	}
	statement, isExpression := main.Body.List[0].(*ast.ExprStmt)
	if !isExpression {
		return
	}
	call, isCall := statement.X.(*ast.CallExpr)
	if !isCall || identName(call.Fun) != "judgeServe" || usesPackage(call) {
		return
	}
	start := s.positions.PositionFor(call.Pos(), false).Offset
	end := s.positions.PositionFor(call.End(), false).Offset
	for i := start; i < end; i++ {
		if file.Data[i] != '\n' {
			file.Data[i] = ' '
		}
	}
}

// usesPackage reports whether some code may mention an import, which would be unused without it.
func usesPackage(code ast.Node) bool {
	for node := range ast.Preorder(code) {
		selector, isSelector := node.(*ast.SelectorExpr)
		if isSelector && identName(selector.X) != "" {
			return true
		}
	}
	return false
}

// blankMain renames a file's main to _. No line or column moves.
func (s *source) blankMain(file *sourceFile, main *ast.FuncDecl) {
	file.Data = slices.Clone(file.Data)
	main.Name.Name = "_"
	copy(file.Data[s.positions.PositionFor(main.Name.Pos(), false).Offset:], "_   ")
}

// localDir returns the folder of the submission that an import path names.
func (s *source) localDir(importPath string) (dir string, found bool) {
	rest, inModule := strings.CutPrefix(importPath+"/", s.module+"/")
	dir = path.Join(s.moduleDir, rest)
	return dir, s.module != "" && inModule && s.packages[dir] != nil
}

// compileOrder returns the folders that root needs, each after those it imports, and the standard packages.
func (s *source) compileOrder(root string, isStandard func(string) bool) (dirs, standard []string, err error) {
	visiting := map[string]bool{}
	var visit func(dir string) error
	visit = func(dir string) error {
		visiting[dir] = true
		for _, file := range s.packages[dir] {
			for _, spec := range file.syntax.Imports {
				importPath, _ := strconv.Unquote(spec.Path.Value)
				where := s.positions.Position(spec.Pos())
				local, isLocal := s.localDir(importPath)
				switch {
				case isStandard(importPath):
					standard = append(standard, importPath)
				case !isLocal:
					return language.Reject("%s: cannot import %q: "+
						"only the standard library and the submission's own packages are there", where, importPath)
				case slices.Contains(dirs, local):
				case visiting[local]:
					return language.Reject("%s: import cycle through %q", where, importPath)
				default:
					if err := visit(local); err != nil {
						return err
					}
				}
			}
		}
		dirs = append(dirs, dir)
		return nil
	}
	err = visit(root)
	return dirs, standard, err
}

func (s *source) syntaxOf(dir string) (files []*ast.File) {
	for _, file := range s.packages[dir] {
		files = append(files, file.syntax)
	}
	return files
}

// declarations returns what a folder declares at the top: functions and
// variables by name, and methods as Type.name.
func (s *source) declarations(dir string) map[string]*ast.FuncDecl {
	declared := map[string]*ast.FuncDecl{}
	for _, file := range s.packages[dir] {
		for _, declaration := range file.syntax.Decls {
			switch d := declaration.(type) {
			case *ast.FuncDecl:
				declared[receiverPrefix(d)+d.Name.Name] = d
			case *ast.GenDecl:
				for _, name := range functionVariables(d) {
					declared[name] = nil
				}
			}
		}
	}
	return declared
}

func receiverPrefix(d *ast.FuncDecl) string {
	if d.Recv == nil || len(d.Recv.List) == 0 {
		return ""
	}
	receiver := d.Recv.List[0].Type
	if pointer, ok := receiver.(*ast.StarExpr); ok {
		receiver = pointer.X
	}
	if name, ok := receiver.(*ast.Ident); ok {
		return name.Name + "."
	}
	return fmt.Sprintf("%T.", receiver)
}

// functionVariables returns the variables that may hold a function, as in: var totals = func…
func functionVariables(d *ast.GenDecl) (names []string) {
	for _, spec := range d.Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok && d.Tok == token.VAR {
			_, isFunction := spec.Type.(*ast.FuncType)
			for i, name := range spec.Names {
				if isFunction || i < len(spec.Values) && mayBeFunction(spec.Values[i]) {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

func mayBeFunction(e ast.Expr) bool {
	switch e.(type) {
	case *ast.FuncLit, *ast.Ident, *ast.SelectorExpr:
		return true
	}
	return false
}
