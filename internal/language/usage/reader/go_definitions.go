package reader

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/judge/judge/internal/language/usage"
	"github.com/judge/judge/internal/problem"
)

// define adds a name that holds from a position on. A name of the package holds everywhere.
func (o goVisitor) define(d usage.Definition, from token.Pos) {
	d.Scope = o.scope
	if o.scope != 0 {
		d.From = int(from)
	}
	o.Definitions = append(o.Definitions, d)
}

func (o goVisitor) defineVariable(name ast.Expr, typeName string, from token.Pos) {
	if name, isName := name.(*ast.Ident); isName {
		o.define(usage.Definition{Name: name.Name, Kind: usage.Variable, Type: typeName}, from)
	}
}

// defineFields defines parameters, or the fields of a struct.
func (o goVisitor) defineFields(fields *ast.FieldList, from token.Pos) {
	if fields == nil {
		return
	}
	for _, field := range fields.List {
		o.walk(field.Type)
		for _, name := range field.Names {
			o.defineVariable(name, typeName(field.Type), from)
		}
	}
}

func (o goVisitor) readFunction(function *ast.FuncDecl) {
	if function.Recv.NumFields() > 0 {
		o = o.within(usage.Scope{Class: typeName(function.Recv.List[0].Type)})
	}
	body := o.within(usage.Scope{IsFunction: true})
	params := function.Type.Params
	d := usage.Definition{Name: function.Name.Name, Kind: usage.Function, Body: body.scope}
	d.MinArgs, d.MaxArgs = params.NumFields(), params.NumFields()
	if len(params.List) > 0 {
		if _, isVariadic := params.List[len(params.List)-1].Type.(*ast.Ellipsis); isVariadic {
			d.MinArgs, d.MaxArgs = d.MinArgs-1, usage.Unknown
		}
	}
	o.define(d, token.NoPos)
	body.defineFields(function.Recv, function.Type.End())
	body.readBody(function.Type, function.Body)
}

func (o goVisitor) readBody(head *ast.FuncType, body *ast.BlockStmt) {
	o.defineFields(head.TypeParams, token.NoPos)
	o.defineFields(head.Params, head.End())
	o.defineFields(head.Results, head.End())
	if body != nil {
		o.walk(body)
	}
}

func (o goVisitor) readType(spec *ast.TypeSpec) {
	name := spec.Name.Name
	o.define(usage.Definition{Name: name, Kind: usage.Type}, spec.Pos())
	o = o.within(usage.Scope{})
	o.defineFields(spec.TypeParams, token.NoPos)
	structure, isStruct := spec.Type.(*ast.StructType)
	if !isStruct {
		o.walk(spec.Type)
		return
	}
	o.Mark(problem.ConstructClass, o.line(spec.Pos()))
	class := usage.Scope{Class: name}
	for _, field := range structure.Fields.List {
		if len(field.Names) == 0 {
			class.Bases = append(class.Bases, typeName(field.Type))
		}
	}
	o.within(class).defineFields(structure.Fields, token.NoPos)
}

// markGlobals passes over the variables that stand in for constants: errors, checks that a type has an interface,
// and the buffered input and output that the starter has.
func (o goVisitor) markGlobals(declaration *ast.GenDecl) {
	if o.scope != 0 || declaration.Tok != token.VAR {
		return
	}
	for _, spec := range declaration.Specs {
		spec := spec.(*ast.ValueSpec)
		if len(spec.Values) == 1 && callsBufio(spec.Values[0]) {
			continue
		}
		for _, name := range spec.Names {
			if name.Name != "_" && !strings.HasPrefix(strings.ToLower(name.Name), "err") {
				o.Mark(problem.ConstructGlobal, o.line(name.Pos()))
			}
		}
	}
}

func callsBufio(value ast.Expr) bool {
	call, isCall := value.(*ast.CallExpr)
	if !isCall {
		return false
	}
	function, isQualified := call.Fun.(*ast.SelectorExpr)
	return isQualified && typeName(function.X) == "bufio"
}

func (o goVisitor) readValues(spec *ast.ValueSpec) {
	o.walk(spec.Type)
	for i, name := range spec.Names {
		declared := typeName(spec.Type)
		if spec.Type == nil && len(spec.Values) == len(spec.Names) {
			declared = typeOfValue(spec.Values[i])
		}
		o.defineVariable(name, declared, spec.End())
	}
	for _, value := range spec.Values {
		o.walk(value)
	}
}

func (o goVisitor) readAssignment(statement *ast.AssignStmt) {
	name, isName := statement.Lhs[0].(*ast.Ident)
	literal, isFunction := statement.Rhs[0].(*ast.FuncLit)
	if isName && isFunction && len(statement.Lhs) == 1 {
		// This is how a local function is written, and with "=" it can call itself.
		from := statement.Pos()
		if statement.Tok == token.DEFINE {
			from = statement.End()
		}
		body := o.within(usage.Scope{IsFunction: true})
		function := usage.Definition{Name: name.Name, Kind: usage.Function, Body: body.scope, MaxArgs: usage.Unknown}
		o.define(function, from)
		o.Mark(problem.ConstructLambda, o.line(literal.Pos()))
		body.readBody(literal.Type, literal.Body)
		return
	}
	for i, target := range statement.Lhs {
		switch {
		case statement.Tok != token.DEFINE:
			o.walk(target)
		case len(statement.Lhs) == len(statement.Rhs):
			o.defineVariable(target, typeOfValue(statement.Rhs[i]), statement.End())
		default:
			o.defineVariable(target, "", statement.End())
		}
	}
	for _, value := range statement.Rhs {
		o.walk(value)
	}
}

func (o goVisitor) readRange(loop *ast.RangeStmt) {
	o.walk(loop.X)
	o.inSwitch = false
	o = o.within(usage.Scope{})
	if loop.Tok == token.DEFINE {
		o.defineVariable(loop.Key, "", token.NoPos)
		o.defineVariable(loop.Value, "", token.NoPos)
	} else {
		o.walk(loop.Key, loop.Value)
	}
	o.walk(loop.Body)
}

// typeName returns the name of a type of this package, through pointers and type arguments, or else "".
func typeName(expression ast.Expr) string {
	switch expression := expression.(type) {
	case *ast.Ident:
		return expression.Name
	case *ast.StarExpr:
		return typeName(expression.X)
	case *ast.IndexExpr:
		return typeName(expression.X)
	case *ast.IndexListExpr:
		return typeName(expression.X)
	}
	return ""
}

// typeOfValue returns the name of the type of T{} or &T{}, or else "".
func typeOfValue(expression ast.Expr) string {
	if pointer, isUnary := expression.(*ast.UnaryExpr); isUnary {
		expression = pointer.X
	}
	if literal, isLiteral := expression.(*ast.CompositeLit); isLiteral {
		return typeName(literal.Type)
	}
	return ""
}
