package mutate

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"
)

// Go returns the different mutants of a Go program's files, in the order of the
// source. It leaves alone imports, tests, files that are not Go, and func main if skipMain is set.
func Go(files map[string]string, skipMain bool) (mutants []Mutant, err error) {
	positions := token.NewFileSet()
	packages := map[string][]*ast.File{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !strings.EqualFold(path.Ext(name), ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(positions, name, files[name], parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		packages[path.Dir(name)] = append(packages[path.Dir(name)], file)
	}
	for dir, parsed := range packages {
		// Types only spare the compiler some hopeless mutants, so those of imports may stay unknown.
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		_, _ = (&types.Config{Error: func(error) {}}).Check(dir, positions, parsed, info)
		for _, file := range parsed {
			place := positions.File(file.FileStart)
			m := &mutator{file: place, source: files[place.Name()], info: info, skipMain: skipMain}
			ast.PreorderStack(file, nil, m.visit)
			mutants = append(mutants, m.mutants...)
		}
	}
	return finish(mutants)
}

// mutator collects the mutants of one file.
type mutator struct {
	file     *token.File
	source   string
	info     *types.Info
	skipMain bool
	mutants  []Mutant
}

func (m *mutator) visit(node ast.Node, parents []ast.Node) bool {
	switch n := node.(type) {
	case *ast.ImportSpec, *ast.ArrayType, *ast.StructType, *ast.InterfaceType:
		return false // a changed type does not compile, or changes nothing
	case *ast.FuncDecl:
		return !m.skipMain || n.Recv != nil || n.Name.Name != "main"
	case ast.Expr:
		m.operators(n)
		m.constants(n, parents[len(parents)-1])
		m.opposites(n)
		m.indexes(n)
	case ast.Stmt:
		m.assignments(n)
		m.conditions(n)
		m.loopEnds(n)
		m.jumps(n, parents)
		m.drop(n, parents)
	}
	return true
}

func (m *mutator) text(n ast.Node) string {
	return m.source[m.file.Offset(n.Pos()):m.file.Offset(n.End())]
}

func (m *mutator) edit(kind Kind, start, end token.Pos, shown, built string) {
	m.mutants = append(m.mutants, Mutant{
		File: m.file.Name(), Line: m.file.PositionFor(start, false).Line, Kind: kind,
		original: m.source, start: m.file.Offset(start), end: m.file.Offset(end), shown: shown, built: built,
	})
}

func (m *mutator) replace(kind Kind, n ast.Node, with string) {
	m.edit(kind, n.Pos(), n.End(), with, with)
}

func (m *mutator) replaceToken(kind Kind, at token.Pos, old token.Token, with string) {
	m.edit(kind, at, at+token.Pos(len(old.String())), with, with)
}

// underlying returns an expression's underlying type, or nil if that is not known.
func (m *mutator) underlying(e ast.Expr) types.Type {
	if t := m.info.TypeOf(e); t != nil && t.Underlying() != types.Typ[types.Invalid] {
		return t.Underlying()
	}
	return nil
}

// is reports whether an expression is known to be of a basic type with one of some properties.
func (m *mutator) is(e ast.Expr, properties types.BasicInfo) bool {
	basic, ok := m.underlying(e).(*types.Basic)
	return ok && basic.Info()&properties != 0
}
