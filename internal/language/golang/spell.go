package golang

import (
	"go/ast"
	"strings"

	"github.com/judge/judge/internal/problem/value"
)

// mostSpeltParts bounds a type that is written out. Its arguments can double it at each level, or hold one another.
const mostSpeltParts = 2000

// speller writes one type of a solution as source, with the inferred arguments in the place of type parameters.
type speller struct {
	*solution
	partsLeft int
}

func (s *solution) newSpeller() *speller { return &speller{s, mostSpeltParts} }

func (s *solution) spell(r typeRef) string { return s.newSpeller().spell(r) }

// callee writes the name of a function, with its type arguments.
func (s *solution) callee(f function) string { return f.name + s.newSpeller().arguments(f.typeArgs) }

// receiverType writes the type in which the driver holds a class's objects.
func (s *speller) receiverType(r receiver) string {
	if s.isInterface(r.typeRef) {
		return s.spell(r.typeRef)
	}
	return "*" + s.spell(r.typeRef)
}

func (s *speller) typeName(t value.Type) string { return typeName(t, s.declaredType) }

// declaredType writes a bigint, a node, a record or an object.
func (s *speller) declaredType(t value.Type) string {
	switch {
	case t.Kind == value.KindBigInt:
		s.usedImports["big"] = bigPath
		return "*big.Int"
	case t.Kind == value.KindObject && len(s.classes[t.Name].receivers) > 0:
		return s.receiverType(s.classes[t.Name].receivers[0])
	case t.Kind == value.KindObject:
		return "any"
	}
	own := s.findType(structName(t))
	s.infer(own, t)
	if _, isPointer := s.underlying(own).pointee(); t.IsNodes() && !isPointer {
		return "*" + s.spell(own)
	}
	return s.spell(own)
}

func (s *speller) arguments(args []typeRef) string {
	if len(args) == 0 {
		return ""
	}
	spelt := make([]string, min(len(args), mostTypeParams))
	for i, arg := range args[:len(spelt)] {
		spelt[i] = s.spell(arg)
	}
	return "[" + strings.Join(spelt, ", ") + "]"
}

// spell writes any for a type that cannot hold a problem's values, such as that of a function.
func (s *speller) spell(r typeRef) string {
	s.partsLeft--
	switch {
	case s.partsLeft < 0:
		return "int"
	case r.variable == nil:
	case r.variable.bound.Kind != value.KindVoid:
		return s.typeName(r.variable.bound)
	case r.variable.same != nil:
		return s.spell(*r.variable.same)
	default:
		return "int"
	}
	switch e := r.expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.BasicLit: // the length of an array
		return e.Value
	case *ast.SelectorExpr:
		name := s.spell(typeRef{expr: e.X})
		if importPath, isImported := s.imports[name]; isImported {
			s.usedImports[name] = importPath
			return name + "." + e.Sel.Name
		}
	case *ast.IndexExpr, *ast.IndexListExpr:
		generic, args := r.instance()
		return s.spell(typeRef{expr: generic}) + s.arguments(args)
	case *ast.StarExpr:
		return "*" + s.spell(r.part(e.X))
	case *ast.Ellipsis:
		return "[]" + s.spell(r.part(e.Elt))
	case *ast.ArrayType:
		if e.Len == nil {
			return "[]" + s.spell(r.part(e.Elt))
		}
		return "[" + s.spell(r.part(e.Len)) + "]" + s.spell(r.part(e.Elt))
	case *ast.MapType:
		return "map[" + s.spell(r.part(e.Key)) + "]" + s.spell(r.part(e.Value))
	case *ast.StructType:
		var fields []string
		for _, field := range r.fields(e.Fields) {
			if s.partsLeft > 0 {
				fields = append(fields, strings.TrimSpace(field.name+" "+s.spell(field.typeRef)))
			}
		}
		if len(fields) == 0 {
			return "struct{}"
		}
		return "struct{ " + strings.Join(fields, "; ") + " }"
	}
	return "any"
}
