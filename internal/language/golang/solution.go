package golang

import (
	"go/ast"
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/golang/driver"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// solution is a submission's package, matched with what the problem asks for.
type solution struct {
	*typeIndex
	problem *problem.Problem
	// declared is what source.declarations gives.
	declared map[string]*ast.FuncDecl
	// supplied has the declarations of the nodes and the records that the package lacks, by name.
	supplied map[string]string
	classes  map[string]*class
	// usedImports has the paths of the packages in the types that have been spelt, by their names.
	usedImports map[string]string
}

// class is what a package has for a class of the problem.
type class struct {
	// constructor has no name where there is none.
	constructor function
	// own is the type with the name of the class. Its expr is nil where there is none.
	own typeRef
	// receivers are the types that an object can have, with no pointer: what the constructor returns, what it
	// puts into that if it is an interface, and own.
	receivers []receiver
}

type receiver struct {
	typeRef
	members []member
}

// function is a function of the package, with the type arguments to call it with.
type function struct {
	member
	typeArgs []typeRef
}

func newSolution(p *problem.Problem, s *source, dir string) *solution {
	files := s.syntaxOf(dir)
	found := &solution{
		typeIndex: newTypeIndex(), problem: p, declared: s.declarations(dir),
		classes: map[string]*class{}, usedImports: map[string]string{},
	}
	found.add(files...)
	found.supply(files, s.dotImported(dir))
	for _, c := range p.Classes {
		found.classes[c.Name] = found.findClass(c)
	}
	for _, c := range p.Classes {
		found.inferClass(c)
	}
	return found
}

func upperFirst(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

// findType returns a type that has one of some names, with a new variable for each of its parameters.
func (x *typeIndex) findType(names ...string) typeRef {
	for _, name := range names {
		for _, spelling := range []string{name, exported(name), problem.CamelCase(name)} {
			if spec := x.types[spelling]; spec != nil {
				return instantiate(spec)
			}
		}
	}
	return typeRef{}
}

// findFunction returns the function that stands for f. It has no name if there is none.
func (s *solution) findFunction(f *problem.Function) function {
	found := s.function(findFunction(s.problem, f, s.declared))
	s.inferCall(found.typeRef, f)
	return found
}

func (s *solution) function(name string) function {
	found := function{member: member{name: name}}
	if d := s.declared[name]; d != nil {
		found.expr = d.Type
		found.scope, found.typeArgs = newVariables(d.Type.TypeParams)
	}
	return found
}

// ownConstructors returns the names of constructors that say which class they make.
func ownConstructors(p *problem.Problem, c *problem.Class) (names []string) {
	for _, name := range p.Names(c.New) {
		names = append(names, "New"+exported(name), "new"+exported(name))
	}
	return names
}

func (s *solution) findClass(c *problem.Class) *class {
	found := &class{own: s.findType(s.problem.Names(c.New)...)}
	found.constructor = s.findConstructor(c, found.own)
	var candidates []typeRef
	if _, results := found.constructor.signature(); len(results) > 0 {
		candidates = append([]typeRef{results[0].typeRef}, s.implementations(found.constructor, results[0].typeRef)...)
	}
	var names []string
	for _, candidate := range append(candidates, found.own) {
		candidate = s.base(candidate)
		name, _ := candidate.named()
		if s.types[name] != nil && !slices.Contains(names, name) {
			names = append(names, name)
			found.receivers = append(found.receivers, receiver{candidate, s.members(candidate)})
		}
	}
	return found
}

// implementations returns the types of the literals in a constructor that have every method of the interface that it
// returns. Such a type may have more of the class's methods than the interface does.
func (s *solution) implementations(constructor function, result typeRef) (found []typeRef) {
	const mostLiterals, mostFound = 20, 2
	body := s.declared[constructor.name].Body
	if !s.isInterface(result) || body == nil {
		return nil
	}
	var literals []typeRef
	for node := range ast.Preorder(body) {
		if literal, isLiteral := node.(*ast.CompositeLit); isLiteral && len(literals) < mostLiterals {
			literals = append(literals, constructor.part(literal.Type))
		}
	}
	for _, literal := range literals {
		has := map[string]bool{}
		for _, m := range s.members(literal) {
			has[m.name] = true
		}
		isLacking := func(m member) bool { return !has[m.name] }
		if len(found) < mostFound && !slices.ContainsFunc(s.members(result), isLacking) {
			found = append(found, literal)
		}
	}
	return found
}

// findConstructor prefers one with the right number of parameters.
func (s *solution) findConstructor(c *problem.Class, own typeRef) (found function) {
	names := ownConstructors(s.problem, c)
	for _, name := range []string{"New", "Constructor", "constructor"} {
		if s.mayMake(s.function(name), own) {
			names = append(names, name)
		}
	}
	for _, name := range names {
		d, isDeclared := s.declared[name]
		if isDeclared && (d == nil || d.Type.Params.NumFields() == len(c.New.Params)) {
			return s.function(name)
		}
		if isDeclared && found.name == "" {
			found = s.function(name)
		}
	}
	return found
}

// mayMake reports whether a function with a name such as New is meant for a class, whose own type may be missing.
func (s *solution) mayMake(f function, own typeRef) bool {
	_, results := f.signature()
	if len(results) == 0 {
		return false
	}
	made := s.base(results[0].typeRef)
	madeName, _ := made.named()
	ownName, _ := s.base(own).named()
	if ownName != "" && driver.Fold(madeName) == driver.Fold(ownName) {
		return true
	}
	return len(s.problem.Classes) == 1 && (own.expr == nil || s.isInterface(made) || s.isInterface(own))
}

// hasZeroValue reports whether a class's objects can be made without a constructor.
func (s *solution) hasZeroValue(c *problem.Class) bool {
	own := s.classes[c.Name].own
	return own.expr != nil && len(c.New.Params) == 0 && !s.isInterface(own)
}

// methodNames returns the names under which a method is accepted. Go leaves the "Get" out of a getter's name.
func methodNames(p *problem.Problem, f *problem.Function) []string {
	reads, _ := language.PropertyNames(p, f)
	return append(p.Names(f), reads...)
}

// goSynonyms has Go's own names for methods that other languages call otherwise.
var goSynonyms = map[string]string{"tostring": "String", "size": "Len", "length": "Len", "equals": "Equal"}

// usualNames returns Go's own name for a method, unless the class is asked for a method of that name too.
func usualNames(p *problem.Problem, f *problem.Function) []string {
	usual, found := goSynonyms[driver.Fold(f.Name)]
	if !found {
		return nil
	}
	for _, other := range f.Class.Methods {
		isUsual := func(name string) bool { return driver.Fold(name) == driver.Fold(usual) }
		isRival := other.Name != f.Name && goSynonyms[driver.Fold(other.Name)] == usual
		if isRival || slices.ContainsFunc(p.Names(other), isUsual) {
			return nil
		}
	}
	return []string{usual}
}

// findMember returns the method that stands for f, or else the field.
func (s *solution) findMember(r receiver, f *problem.Function) (found member, ok bool) {
	// Of Put and put, the exported one is as a rule the wrapper, so it comes first.
	var names []string
	for _, name := range methodNames(s.problem, f) {
		names = append(names, exported(name), name)
	}
	fits := func(m member) bool {
		params, _ := m.signature()
		return m.isMethod && len(params) == len(f.Params)
	}
	reads, writes := language.PropertyNames(s.problem, f)
	searches := []struct {
		names   []string
		accepts func(member) bool
	}{
		{names, fits},
		{names, s.isFunction},
		{slices.Concat(reads, writes), func(m member) bool { return !m.isMethod }},
		{usualNames(s.problem, f), fits},
	}
	for _, search := range searches {
		candidates := slices.DeleteFunc(slices.Clone(r.members), func(m member) bool { return !search.accepts(m) })
		if i := indexByName(candidates, search.names); i >= 0 {
			return candidates[i], true
		}
	}
	return member{}, false
}

// indexByName finds the member with the earliest of some names, or else with one like it. It returns -1 for none.
func indexByName(members []member, names []string) int {
	exact := func(name string) string { return name }
	for _, key := range []func(string) string{exact, driver.Fold} {
		keys := make([]string, len(members))
		for i, m := range members {
			keys[i] = key(m.name)
		}
		for _, name := range names {
			if i := slices.Index(keys, key(name)); i >= 0 {
				return i
			}
		}
	}
	return -1
}

// functionNames returns the names to list where a function is missing.
func (s *solution) functionNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.declared)), func(name string) bool {
		return name == "main" || name == "init" || name == "_"
	})
}

// typeName returns the type in this package for a declared one.
func (s *solution) typeName(t value.Type) string { return s.newSpeller().typeName(t) }
