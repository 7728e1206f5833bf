// Package mutate makes small changes to Go source. Each is an edit of the text,
// so that the rest of the file keeps its layout and a diff shows only the change.
package mutate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"
)

// MaxMutants is the most that one program may give.
const MaxMutants = 5000

// Kind is a family of changes.
type Kind string

// The kinds of change.
const (
	Operator  Kind = "operator"
	Condition Kind = "condition"
	Bound     Kind = "bound"
	Constant  Kind = "constant"
	Opposite  Kind = "opposite"
	Dropped   Kind = "dropped"
)

// Mutant is a file with one change.
type Mutant struct {
	File string
	Line int
	Kind Kind

	original   string
	start, end int
	// built does the same as shown, but still mentions what shown leaves unused, as the compiler demands.
	shown, built string
}

// Source returns the changed file, to compile.
func (m Mutant) Source() string { return m.original[:m.start] + m.built + m.original[m.end:] }

// Lines returns the whole lines that change, before and after. After is empty if they are dropped.
func (m Mutant) Lines() (before, after string) {
	head := m.original[strings.LastIndexByte(m.original[:m.start], '\n')+1 : m.start]
	tail, _, _ := strings.Cut(m.original[m.end:], "\n")
	after = head + m.shown + tail
	if strings.TrimSpace(after) == "" {
		after = ""
	}
	return head + m.original[m.start:m.end] + tail, after
}

// All returns the different mutants of a program's files, in the order of the
// source. It leaves alone imports, tests, files that are not Go, and func main if skipMain is set.
func All(files map[string]string, skipMain bool) (mutants []Mutant, err error) {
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
	if len(mutants) > MaxMutants {
		return nil, fmt.Errorf("it has %d mutants, and the limit is %d", len(mutants), MaxMutants)
	}
	slices.SortStableFunc(mutants, func(a, b Mutant) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.start-b.start)
	})
	return distinct(mutants), nil
}

func distinct(mutants []Mutant) []Mutant {
	seen := map[[sha256.Size]byte]bool{}
	return slices.DeleteFunc(mutants, func(m Mutant) bool {
		source := m.Source()
		key := sha256.Sum256([]byte(m.File + "\x00" + source))
		repeated := seen[key] || source == m.original
		seen[key] = true
		return repeated
	})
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
