package golang

import (
	"go/ast"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/judge/judge/internal/util/lazy"
)

// The judge follows a submission's types by their syntax alone. A type checker would run outside the sandbox, where
// a few lines of source can keep it busy for ever. What the syntax does not tell, the driver finds by reflection.

// mostHops bounds a chain of type declarations, which is endless in some source that does not compile.
const mostHops = 16

// mostTypeParams bounds the work of following a type. One that has more is not looked into.
const mostTypeParams = 32

// typeIndex is what a package declares at its top level.
type typeIndex struct {
	types   map[string]*ast.TypeSpec
	methods map[string][]*ast.FuncDecl
	// names has every name, whatever it declares.
	names map[string]bool
	// imports has the path of each imported package, by the name that the source uses.
	imports map[string]string
	// importsBig says that the source imports math/big, which imports has in any case.
	importsBig bool
}

// typeRef is a type as it is written somewhere, with what the type parameters stand for there.
type typeRef struct {
	expr  ast.Expr
	scope map[string]typeRef
	// variable is set in place of those two in a type parameter that the judge must choose.
	variable *typeVariable
}

var majorVersion = lazy.Regexp(`/v\d+$`)

func newTypeIndex() *typeIndex {
	return &typeIndex{
		types: map[string]*ast.TypeSpec{}, methods: map[string][]*ast.FuncDecl{}, names: map[string]bool{},
		imports: map[string]string{"big": bigPath},
	}
}

// add takes in the declarations of some files.
func (x *typeIndex) add(files ...*ast.File) {
	var methods []*ast.FuncDecl
	for _, file := range files {
		for _, declaration := range file.Decls {
			switch d := declaration.(type) {
			case *ast.GenDecl:
				x.addSpecs(d.Specs)
			case *ast.FuncDecl:
				if d.Recv.NumFields() > 0 {
					methods = append(methods, d)
				} else {
					x.names[d.Name.Name] = true
				}
			}
		}
	}
	// A receiver may be an alias, so the types come first.
	for _, d := range methods {
		name, _ := x.base(typeRef{expr: d.Recv.List[0].Type}).named()
		x.methods[name] = append(x.methods[name], d)
	}
}

func (x *typeIndex) addSpecs(specs []ast.Spec) {
	for _, spec := range specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			x.names[spec.Name.Name] = true
			if spec.TypeParams.NumFields() <= mostTypeParams {
				x.types[spec.Name.Name] = spec
			}
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				x.names[name.Name] = true
			}
		case *ast.ImportSpec:
			importPath, _ := strconv.Unquote(spec.Path.Value)
			name := path.Base(majorVersion().ReplaceAllString(importPath, ""))
			if spec.Name != nil {
				name = spec.Name.Name
			}
			x.imports[name] = importPath
			x.importsBig = x.importsBig || importPath == bigPath
		}
	}
}

// part returns a type that is written within r. It looks through brackets and type parameters.
func (r typeRef) part(expr ast.Expr) typeRef {
	expr = ast.Unparen(expr)
	if id, isName := expr.(*ast.Ident); isName {
		if argument, isParameter := r.scope[id.Name]; isParameter {
			return argument
		}
	}
	return typeRef{expr: expr, scope: r.scope}
}

// instance splits Deque[int] into Deque and its arguments. Any other type has none.
func (r typeRef) instance() (generic ast.Expr, args []typeRef) {
	switch e := r.expr.(type) {
	case *ast.IndexExpr:
		return e.X, []typeRef{r.part(e.Index)}
	case *ast.IndexListExpr:
		for _, index := range e.Indices {
			args = append(args, r.part(index))
		}
		return e.X, args
	}
	return r.expr, nil
}

// named is instance for a type of this package or a built-in one. The name of any other is "".
func (r typeRef) named() (name string, args []typeRef) {
	generic, args := r.instance()
	if id, isName := generic.(*ast.Ident); isName {
		return id.Name, args
	}
	return "", args
}

// pointee returns the type that r points to, or r itself if it is not written as a pointer.
func (r typeRef) pointee() (target typeRef, isPointer bool) {
	if pointer, isPointer := r.expr.(*ast.StarExpr); isPointer {
		return r.part(pointer.X), true
	}
	return r, false
}

// within returns a type that is written in a generic declaration, whose parameters stand for some arguments.
func within(expr ast.Expr, params []string, args []typeRef) typeRef {
	scope := map[string]typeRef{}
	for i := range min(len(params), len(args)) {
		scope[params[i]] = args[i]
	}
	return typeRef{scope: scope}.part(expr)
}

// definition returns what follows a type's name in its declaration. The declaration is nil if there is none here.
func (x *typeIndex) definition(r typeRef) (typeRef, *ast.TypeSpec) {
	name, args := r.named()
	spec := x.types[name]
	if spec == nil {
		return r, nil
	}
	var params []string
	for _, param := range (typeRef{}).fields(spec.TypeParams) {
		params = append(params, param.name)
	}
	return within(spec.Type, params, args), spec
}

func (x *typeIndex) underlying(r typeRef) typeRef {
	for range mostHops {
		r, _ = x.definition(r)
	}
	return r
}

// base returns the type that has the methods of r, which may be a pointer or an alias.
func (x *typeIndex) base(r typeRef) typeRef {
	for range mostHops {
		r, _ = r.pointee()
		defined, spec := x.definition(r)
		if spec == nil || spec.Assign == token.NoPos {
			break
		}
		r = defined
	}
	return r
}

func (x *typeIndex) isInterface(r typeRef) bool {
	_, isInterface := x.underlying(r).expr.(*ast.InterfaceType)
	return isInterface
}

func (x *typeIndex) isFunction(m member) bool {
	_, isFunction := x.underlying(m.typeRef).expr.(*ast.FuncType)
	return isFunction
}

// member is a method, a field, a parameter or a result. An embedded field and an unnamed parameter have no name.
type member struct {
	name string
	typeRef
	isMethod bool
}

// fields returns each entry of a list that is written within r. The list may be nil.
func (r typeRef) fields(list *ast.FieldList) (all []member) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		if len(field.Names) == 0 {
			all = append(all, member{typeRef: r.part(field.Type)})
		}
		for _, name := range field.Names {
			all = append(all, member{name: name.Name, typeRef: r.part(field.Type)})
		}
	}
	return all
}

// signature returns the parameters and the results of a function's type, and nothing for any other.
func (r typeRef) signature() (params, results []member) {
	if function, isFunction := r.expr.(*ast.FuncType); isFunction {
		return r.fields(function.Params), r.fields(function.Results)
	}
	return nil, nil
}

// members returns the methods and the fields that can be selected from a type, with those of embedded types.
// As in Go, a name hides the deeper ones, and one that occurs twice at its depth cannot be selected.
func (x *typeIndex) members(r typeRef) (all []member) {
	nameCounts := map[string]int{}
	visits := map[string]int{}
	for level := []typeRef{r}; len(level) > 0; {
		var found []member
		var deeper []typeRef
		for _, holder := range level {
			holder = x.base(holder)
			name, _ := holder.named()
			// A second visit shows that the type's members are ambiguous, and a third would show no more.
			visits[name]++
			if name != "" && visits[name] <= 2 {
				own, embedded := x.ownMembers(holder)
				found = append(found, own...)
				deeper = append(deeper, embedded...)
			}
		}
		for _, m := range found {
			nameCounts[m.name]++
		}
		isHidden := func(m member) bool { return nameCounts[m.name] > 1 || m.name == "_" }
		all = append(all, slices.DeleteFunc(found, isHidden)...)
		level = deeper
	}
	return all
}

func (x *typeIndex) ownMembers(holder typeRef) (own []member, embedded []typeRef) {
	name, args := holder.named()
	for _, d := range x.methods[name] {
		receiver, _ := typeRef{}.part(d.Recv.List[0].Type).pointee()
		_, written := receiver.named()
		params := make([]string, len(written))
		for i, param := range written {
			params[i], _ = param.named()
		}
		own = append(own, member{name: d.Name.Name, typeRef: within(d.Type, params, args), isMethod: true})
	}
	definition := x.underlying(holder)
	structure, isStruct := definition.expr.(*ast.StructType)
	if !isStruct {
		methods := map[string]member{}
		x.addInterfaceMethods(definition, methods, map[ast.Expr]bool{})
		return append(own, sortedMembers(methods)...), nil
	}
	for _, field := range definition.fields(structure.Fields) {
		if field.name == "" {
			embedded = append(embedded, field.typeRef)
			field.name = embeddedName(field.typeRef)
		}
		own = append(own, field)
	}
	return own, embedded
}

// addInterfaceMethods takes in those of embedded interfaces too, which may have some in common.
func (x *typeIndex) addInterfaceMethods(r typeRef, methods map[string]member, seen map[ast.Expr]bool) {
	definition, isInterface := r.expr.(*ast.InterfaceType)
	if !isInterface || seen[definition] {
		return
	}
	seen[definition] = true
	for _, method := range r.fields(definition.Methods) {
		if method.name == "" {
			x.addInterfaceMethods(x.underlying(method.typeRef), methods, seen)
			continue
		}
		method.isMethod = true
		methods[method.name] = method
	}
}

func sortedMembers(byName map[string]member) (all []member) {
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		all = append(all, byName[name])
	}
	return all
}

func embeddedName(r typeRef) string {
	r, _ = r.pointee()
	switch generic, _ := r.instance(); e := generic.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return "_"
}

// structFields returns the fields of a struct, which may be named or behind a pointer, and nothing for any other type.
func (x *typeIndex) structFields(r typeRef) []member {
	definition := x.underlying(x.base(r))
	if structure, isStruct := definition.expr.(*ast.StructType); isStruct {
		return definition.fields(structure.Fields)
	}
	return nil
}
