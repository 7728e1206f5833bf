package reader

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/language/usage"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
)

var majorVersion = lazy.Regexp(`/v\d+$`)

// outlineGo reads the files of a submission in Go.
func outlineGo(files []language.File) (outlines []*usage.Outline) {
	module := ""
	for _, file := range files {
		if path.Base(file.Name) == "go.mod" {
			module = declaredModule(file)
		}
	}
	for _, file := range files {
		if strings.EqualFold(path.Ext(file.Name), ".go") {
			outlines = append(outlines, outlineGoFile(file, module))
		}
	}
	return outlines
}

func declaredModule(goMod language.File) string {
	for line := range strings.Lines(string(goMod.Data)) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "module" {
			return strings.Trim(words[1], `"`)
		}
	}
	return ""
}

// goVisitor is a visitor. Each scope has its own copy.
type goVisitor struct {
	*usage.Outline
	positions *token.FileSet
	scope     int
	// inSwitch says that a break with no label would leave a switch, and not a loop.
	inSwitch bool
}

func outlineGoFile(file language.File, module string) *usage.Outline {
	o := goVisitor{Outline: usage.NewOutline(file.Name), positions: token.NewFileSet()}
	tree, err := parser.ParseFile(o.positions, file.Name, file.Data, parser.SkipObjectResolution)
	if err != nil {
		o.Fault = err.Error()
		o.TooComplex = strings.Contains(o.Fault, "exceeded max nesting depth")
		return o.Outline
	}
	hasAdapter := slices.ContainsFunc(tree.Decls, startsAdapter)
	for _, declaration := range tree.Decls {
		if !hasAdapter || !isOfAdapter(declaration) {
			ast.Walk(o, declaration)
		}
	}
	mentioned := map[string]bool{}
	for _, ref := range o.References {
		mentioned[ref.Path[0]] = true
	}
	for _, spec := range tree.Imports {
		isForAdapter := hasAdapter && spec.Name == nil && !mentioned[path.Base(strings.Trim(spec.Path.Value, "\"`"))]
		if !isForAdapter {
			o.readImport(spec, module)
		}
	}
	return o.Outline
}

// line takes no notice of //line comments.
func (o goVisitor) line(at token.Pos) int { return o.positions.PositionFor(at, false).Line }

func (o goVisitor) readImport(spec *ast.ImportSpec, module string) {
	imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	name := path.Base(majorVersion().ReplaceAllString(imported, ""))
	alias := usage.Definition{Name: name, Kind: usage.Alias, Target: []string{name}}
	if module != "" && (imported == module || strings.HasPrefix(imported, module+"/")) {
		alias.Target, alias.MayBeOwn = nil, true
	} else {
		o.Imports = append(o.Imports, usage.Import{Path: imported, Line: o.line(spec.Pos())})
	}
	if spec.Name != nil {
		alias.Name = strings.Replace(spec.Name.Name, ".", usage.Wildcard, 1)
	}
	o.Definitions = append(o.Definitions, alias)
}

func (o goVisitor) within(scope usage.Scope) goVisitor {
	scope.Parent = o.scope
	o.scope = o.AddScope(scope)
	return o
}

func (o goVisitor) walk(nodes ...ast.Node) {
	for _, node := range nodes {
		if node != nil {
			ast.Walk(o, node)
		}
	}
}

// Visit returns nil for a node whose parts it has gone through itself.
func (o goVisitor) Visit(node ast.Node) ast.Visitor {
	if construct := o.constructOf(node); construct != "" {
		o.Mark(construct, o.line(node.Pos()))
	}
	switch node := node.(type) {
	case *ast.BlockStmt, *ast.IfStmt, *ast.CaseClause, *ast.CommClause:
		return o.within(usage.Scope{})
	case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		o.inSwitch = true
		return o.within(usage.Scope{})
	case *ast.ForStmt:
		o.MarkDoubtful(problem.ConstructFor, o.line(node.Pos())) // even one that serves as a while loop
		o.inSwitch = false
		return o.within(usage.Scope{})
	case *ast.RangeStmt:
		o.readRange(node)
	case *ast.FuncDecl:
		o.readFunction(node)
	case *ast.FuncLit:
		o.within(usage.Scope{}).readBody(node.Type, node.Body)
	case *ast.TypeSpec:
		o.readType(node)
	case *ast.GenDecl:
		o.markGlobals(node)
		return o
	case *ast.ValueSpec:
		o.readValues(node)
	case *ast.AssignStmt:
		o.readAssignment(node)
	case *ast.Field:
		o.walk(node.Type)
	case *ast.KeyValueExpr:
		if _, mayBeField := node.Key.(*ast.Ident); !mayBeField {
			o.walk(node.Key)
		}
		o.walk(node.Value)
	case *ast.LabeledStmt:
		o.walk(node.Stmt)
	case *ast.CallExpr:
		o.readCall(node)
	case *ast.Ident:
		o.refer(node, usage.Reference{})
	case *ast.SelectorExpr:
		o.refer(node, usage.Reference{})
	case *ast.ImportSpec, *ast.BranchStmt:
	default:
		return o
	}
	return nil
}

func (o goVisitor) constructOf(node ast.Node) problem.Construct {
	switch node := node.(type) {
	case *ast.ForStmt:
		if node.Init == nil && node.Post == nil {
			return problem.ConstructWhile
		}
		return problem.ConstructFor
	case *ast.RangeStmt:
		return problem.ConstructFor
	case *ast.IfStmt:
		return problem.ConstructIf
	case *ast.SwitchStmt, *ast.TypeSwitchStmt:
		return problem.ConstructSwitch
	case *ast.FuncLit:
		return problem.ConstructLambda
	case *ast.SliceExpr:
		return problem.ConstructSlice
	case *ast.BranchStmt:
		leavesSwitch := node.Tok == token.BREAK && node.Label == nil && o.inSwitch
		if !leavesSwitch && node.Tok != token.FALLTHROUGH {
			return problem.Construct(node.Tok.String())
		}
	}
	return ""
}

func (o goVisitor) readCall(call *ast.CallExpr) {
	args := len(call.Args)
	if args == 1 {
		if _, mayGiveSeveral := call.Args[0].(*ast.CallExpr); mayGiveSeveral {
			args = usage.Unknown
		}
	}
	function := call.Fun
	if generic, isIndexed := function.(*ast.IndexExpr); isIndexed {
		function = generic.X
		o.walk(generic.Index)
	}
	o.refer(function, usage.Reference{IsCall: true, Args: args})
	for _, arg := range call.Args {
		o.walk(arg)
	}
}

// refer notes a dotted name, and goes through whatever else the expression has.
func (o goVisitor) refer(expression ast.Expr, ref usage.Reference) {
	ref.Scope, ref.Line, ref.At = o.scope, o.line(expression.End()-1), int(expression.End())-1
	for {
		selector, isSelector := ast.Unparen(expression).(*ast.SelectorExpr)
		if !isSelector {
			break
		}
		ref.Path = append(ref.Path, selector.Sel.Name)
		expression = selector.X
	}
	if name, isName := expression.(*ast.Ident); isName {
		ref.Path = append(ref.Path, name.Name)
	} else {
		ref.OnValue, ref.Type = true, typeOfValue(expression)
		o.walk(expression)
	}
	if len(ref.Path) > 0 {
		slices.Reverse(ref.Path)
		o.References = append(o.References, ref)
	}
}
