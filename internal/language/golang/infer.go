package golang

import (
	"go/ast"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// A generic type or function must be given its type arguments before the driver can have it. They are inferred by
// laying its parameters and results beside the problem's: with Push(item T) and push(item: string), T is string.

// typeVariable is a type parameter whose argument is being inferred. If nothing is learnt of it, that is int.
type typeVariable struct {
	constraint typeRef
	// bound is the first type of the problem that it was found to stand for.
	bound value.Type
	// same is an argument of a class that it was found to share, as in Merge[T](a, b *Stack[T]).
	same *typeRef
}

func newVariables(params *ast.FieldList) (scope map[string]typeRef, variables []typeRef) {
	scope = map[string]typeRef{}
	// A constraint may mention a later parameter, and finds it in the scope once that is full.
	for _, param := range (typeRef{scope: scope}).fields(params) {
		variable := typeRef{variable: &typeVariable{constraint: param.typeRef}}
		scope[param.name] = variable
		variables = append(variables, variable)
	}
	return scope, variables
}

// instantiate returns a declared type, with a new variable for each of its parameters.
func instantiate(spec *ast.TypeSpec) typeRef {
	if spec.TypeParams.NumFields() == 0 {
		return typeRef{expr: spec.Name}
	}
	instance := &ast.IndexListExpr{X: spec.Name}
	for _, param := range (typeRef{}).fields(spec.TypeParams) {
		instance.Indices = append(instance.Indices, ast.NewIdent(param.name))
	}
	scope, _ := newVariables(spec.TypeParams)
	return typeRef{expr: instance, scope: scope}
}

// inferClass looks at all the parameters before any result, since a result can stand for its type in more ways.
func (s *solution) inferClass(c *problem.Class) {
	found := s.classes[c.Name]
	s.inferParams(found.constructor.typeRef, c.New)
	for _, infer := range []func(typeRef, *problem.Function){s.inferParams, s.inferResult} {
		for _, r := range found.receivers {
			for _, f := range c.Methods {
				m, _ := s.findMember(r, f)
				if m.isMethod {
					infer(m.typeRef, f)
				} else if len(f.Params) == 0 {
					s.infer(m.typeRef, f.Returns)
				}
			}
		}
	}
}

func (s *solution) inferCall(function typeRef, f *problem.Function) {
	s.inferParams(function, f)
	s.inferResult(function, f)
}

func (s *solution) inferParams(function typeRef, f *problem.Function) {
	params, _ := function.signature()
	for i := range min(len(params), len(f.Params)) {
		s.infer(params[i].typeRef, f.Params[i].Type)
	}
}

func (s *solution) inferResult(function typeRef, f *problem.Function) {
	_, results := function.signature()
	if endsIn(results, "error") {
		results = results[:len(results)-1]
	}
	t := f.Returns
	if t.Kind == value.KindOptional && len(results) > 1 {
		t = t.Args[0]
		results = results[:len(results)-1]
	}
	switch {
	case t.Kind == value.KindTuple && len(results) >= len(t.Args):
		s.inferEach(results, t)
	case len(results) > 0:
		s.infer(results[0].typeRef, t)
	}
}

// endsIn reports whether the last of some results has the type with a name.
func endsIn(results []member, typeName string) bool {
	if len(results) == 0 {
		return false
	}
	name, _ := results[len(results)-1].named()
	return name == typeName
}

// inferEach lays some fields or results beside the items of a tuple.
func (s *solution) inferEach(parts []member, tuple value.Type) {
	for i := range min(len(parts), len(tuple.Args)) {
		s.infer(parts[i].typeRef, tuple.Args[i])
	}
}

// infer learns what it can from r standing for t. Where it calls itself, either t is smaller or a variable was bound.
func (s *solution) infer(r typeRef, t value.Type) {
	for range mostHops {
		if r.variable != nil || t.Kind == value.KindVoid {
			break
		}
		if t.Kind == value.KindOptional {
			t = t.Args[0]
		}
		if t.Kind == value.KindObject {
			s.inferFromObject(r, t)
			return
		}
		target, isPointer := r.pointee()
		if !isPointer {
			target, _ = s.definition(r)
		}
		r = target
	}
	switch {
	case t.Kind == value.KindVoid:
	case r.variable == nil:
		s.inferParts(r, t)
	case r.variable.bound.Kind == value.KindVoid:
		r.variable.bound = t
		constraint := r.variable.constraint
		if approximate, isTilde := constraint.expr.(*ast.UnaryExpr); isTilde { // as in [S ~[]E, E any]
			constraint = constraint.part(approximate.X)
		}
		s.infer(constraint, t)
	}
}

func (s *solution) inferParts(r typeRef, t value.Type) {
	switch e := r.expr.(type) {
	case *ast.ArrayType:
		s.infer(r.part(e.Elt), t.Item(0))
	case *ast.Ellipsis:
		s.infer(r.part(e.Elt), t.Item(0))
	case *ast.ChanType:
		s.infer(r.part(e.Value), t.Item(0))
	case *ast.MapType:
		if t.Kind == value.KindMap {
			s.infer(r.part(e.Key), t.Args[0])
			s.infer(r.part(e.Value), t.Args[1])
		} else {
			s.infer(r.part(e.Key), t.Item(0))
		}
	case *ast.StructType:
		s.inferFields(r, t)
	case *ast.FuncType:
		params, results := r.signature()
		if len(params) == 1 {
			results, _ = params[0].signature()
		}
		s.inferYielded(results, t.Item(0))
	case *ast.IndexExpr, *ast.IndexListExpr: // a type of another package, such as iter.Seq[T]
		_, args := r.instance()
		parts := make([]member, len(args))
		for i, arg := range args {
			parts[i].typeRef = arg
		}
		s.inferYielded(parts, t.Item(0))
	}
}

// inferYielded takes what an iterable gives for each item.
func (s *solution) inferYielded(parts []member, item value.Type) {
	switch {
	case len(parts) == 2 && item.Kind == value.KindTuple && !endsIn(parts, "error"):
		s.inferEach(parts, item)
	case len(parts) > 0:
		s.infer(parts[0].typeRef, item)
	}
}

func (s *solution) inferFields(r typeRef, t value.Type) {
	fields := s.structFields(r)
	switch {
	case t.Kind == value.KindTuple:
		s.inferEach(fields, t)
	case t.Kind == value.KindRecord:
		for i, name := range t.Fields {
			if found := indexByName(fields, problem.Spellings(name)); found >= 0 {
				s.infer(fields[found].typeRef, t.Args[i])
			}
		}
	case t.IsNodes():
		if node, isNode := s.nodeFields(r, t.Kind); isNode {
			s.infer(node.value.typeRef, t.Args[0])
		}
	}
}

// inferFromObject gives Stack[T] the arguments that the class has.
func (s *solution) inferFromObject(r typeRef, t value.Type) {
	r = s.base(r)
	if r.variable != nil {
		s.infer(r, t)
		return
	}
	name, args := r.named()
	for _, holder := range s.classes[t.Name].receivers {
		holderName, holderArgs := holder.named()
		if holderName != name {
			continue
		}
		for i, arg := range args[:min(len(args), len(holderArgs))] {
			isOwn := slices.ContainsFunc(holderArgs, func(own typeRef) bool { return own.variable == arg.variable })
			if arg.variable != nil && !isOwn {
				arg.variable.same = &holderArgs[i]
			}
		}
	}
}
