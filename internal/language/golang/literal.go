package golang

import (
	"fmt"
	"go/ast"
	"go/parser"
	"math"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// literals writes values as Go code, in the types that a submission chose for them.
type literals struct {
	*solution
	// isForReading leaves out what only a compiler needs, such as the nodes of a list.
	isForReading bool
	// objects has the type of each variable that holds an object.
	objects map[value.Ref]typeRef
}

// usualType returns the type that a value has where the submission does not say.
func (w *literals) usualType(t value.Type) typeRef {
	expr, _ := parser.ParseExpr(w.typeName(t))
	return typeRef{expr: expr}
}

// write writes v as a value of the type r. An item of a slice or a map can leave out the type before its brace.
func (w *literals) write(r typeRef, t value.Type, v value.Value, isItem bool) string {
	if v == nil {
		return "nil"
	}
	if r.variable != nil {
		r = w.usualType(t)
	}
	if t.Kind == value.KindOptional {
		t = t.Args[0]
	}
	if name, _ := r.named(); r.expr == nil || name == "any" || w.isInterface(r) && t.Kind != value.KindObject {
		r = w.usualType(t)
		isItem = false
	}
	_, isCollection := value.Items(v)
	target, isPointer := w.underlying(r).pointee()
	switch {
	case t.Kind == value.KindObject:
		return w.object(r, v.(value.Ref))
	case t.IsNodes():
		return w.nodes(r, t, v)
	case t.Kind == value.KindBigInt:
		return w.bigInt(r, v)
	case isPointer && isCollection:
		return "&" + w.composite(target, t, v, false)
	case isCollection:
		return w.composite(r, t, v, isItem)
	case isPointer && !w.isForReading:
		return fmt.Sprintf("&[]%s{%s}[0]", w.spell(target), w.scalar(v))
	}
	return w.scalar(v)
}

func (w *literals) scalar(v value.Value) string {
	if value.IsFinite(v) {
		return codeStyle.Format(value.Type{}, v, math.MaxInt32)
	}
	w.usedImports["math"] = "math"
	if f := v.(float64); !math.IsNaN(f) {
		return fmt.Sprintf("math.Inf(%v)", math.Copysign(1, f))
	}
	return "math.NaN()"
}

func (w *literals) object(r typeRef, name value.Ref) string {
	held, isKnown := w.objects[name]
	_, holdsPointer := w.underlying(held).pointee()
	_, wantsPointer := w.underlying(r).pointee()
	switch {
	case !isKnown || held.expr == nil:
	case w.isInterface(held) && !w.isInterface(r):
		return fmt.Sprintf("%s.(%s)", name, w.spell(r))
	case w.isInterface(held):
	case !holdsPointer && (wantsPointer || w.isInterface(r)):
		return "&" + string(name)
	case holdsPointer && !wantsPointer && !w.isInterface(r):
		return "*" + string(name)
	}
	return string(name)
}

func (w *literals) bigInt(r typeRef, v value.Value) string {
	target, isPointer := w.underlying(r).pointee()
	_, isBig := w.underlying(target).expr.(*ast.SelectorExpr)
	_, isLong := v.(value.BigInt)
	if !isBig || isLong && w.isForReading {
		return fmt.Sprint(v)
	}
	w.usedImports["big"] = bigPath
	code := fmt.Sprintf("big.NewInt(%v)", v)
	if isLong {
		code = fmt.Sprintf(`func() *big.Int { n, _ := new(big.Int).SetString("%v", 10); return n }()`, v)
	}
	if !isPointer {
		return "*" + code
	}
	return code
}

func (w *literals) composite(r typeRef, t value.Type, v value.Value, isItem bool) string {
	items, _ := value.Items(v)
	parts := make([]string, len(items))
	definition := w.underlying(r)
	fields := w.structFields(r)
	for i, item := range items {
		switch e := definition.expr.(type) {
		case *ast.ArrayType:
			parts[i] = w.write(definition.part(e.Elt), t.Item(i), item, true)
		case *ast.Ellipsis:
			parts[i] = w.write(definition.part(e.Elt), t.Item(i), item, true)
		case *ast.MapType:
			parts[i] = w.entry(definition.part(e.Key), definition.part(e.Value), t, item)
		default:
			parts[i] = w.field(fields, t, i, item)
		}
	}
	code := "{" + strings.Join(parts, ", ") + "}"
	if isItem {
		return code
	}
	return w.spell(r) + code
}

// entry writes one of a map or a set.
func (w *literals) entry(key, element typeRef, t value.Type, item value.Value) string {
	if t.Kind == value.KindMap {
		pair := item.(value.Tuple)
		return w.write(key, t.Args[0], pair[0], true) + ": " + w.write(element, t.Args[1], pair[1], true)
	}
	mark := "true"
	if _, isStruct := w.underlying(element).expr.(*ast.StructType); isStruct {
		mark = "{}"
	}
	return w.write(key, t.Item(0), item, true) + ": " + mark
}

// field writes item i of a record or a tuple.
func (w *literals) field(fields []member, t value.Type, i int, item value.Value) string {
	if t.Kind != value.KindRecord {
		var r typeRef
		if i < len(fields) {
			r = fields[i].typeRef
		}
		return w.write(r, t.Item(i), item, false)
	}
	field := member{name: exported(t.Fields[i])}
	if found := indexByName(fields, problem.Spellings(t.Fields[i])); found >= 0 {
		field = fields[found]
	}
	return field.name + ": " + w.write(field.typeRef, t.Args[i], item, false)
}

func (w *literals) nodes(r typeRef, t value.Type, v value.Value) string {
	form, isNode := w.nodeFields(r, t.Kind)
	if w.isForReading || !isNode {
		return codeStyle.Format(t, v, math.MaxInt32)
	}
	target, _ := w.underlying(r).pointee()
	nodeType := w.spell(target)
	nodes := nodesOf(v)
	values := make([]string, len(nodes))
	for i, n := range nodes {
		values[i] = form.value.name + ": " + w.write(form.value.typeRef, t.Args[0], n.Value, false)
	}
	if len(nodes) == 0 {
		return "nil"
	}
	if !value.CanCode(v) {
		return linkedByIndex(nodeType, form, nodes, values)
	}
	code := make([]string, len(nodes))
	for i, n := range slices.Backward(nodes) {
		parts := []string{values[i]}
		for side, child := range []int{n.Left, n.Right} {
			if child != value.NoChild {
				parts = append(parts, form.links[side].name+": "+code[child])
			}
		}
		code[i] = "&" + nodeType + "{" + strings.Join(parts, ", ") + "}"
	}
	return code[0]
}

// nodesOf takes a list for a tree that has only left children.
func nodesOf(v value.Value) (nodes []value.Node) {
	if tree, isTree := v.(value.Tree); isTree {
		return tree.Nodes()
	}
	items, _ := value.Items(v)
	for i, item := range items {
		nodes = append(nodes, value.Node{Value: item, Left: i + 1, Right: value.NoChild})
	}
	if len(nodes) > 0 {
		nodes[len(nodes)-1].Left = value.NoChild
	}
	return nodes
}

// linkedByIndex builds a structure that is too large to write as nested nodes.
func linkedByIndex(nodeType string, form node, nodes []value.Node, values []string) string {
	statements := []string{fmt.Sprintf("nodes := []%s{{%s}}", nodeType, strings.Join(values, "}, {"))}
	for side, link := range form.links {
		var pairs []string
		for i, n := range nodes {
			if child := []int{n.Left, n.Right}[side]; child != value.NoChild {
				pairs = append(pairs, fmt.Sprintf("{%d, %d}", i, child))
			}
		}
		const loop = "for _, link := range [][2]int{%s} { nodes[link[0]].%s = &nodes[link[1]] }"
		statements = append(statements, fmt.Sprintf(loop, strings.Join(pairs, ", "), link.name))
	}
	return fmt.Sprintf("func() *%s { %s; return &nodes[0] }()", nodeType, strings.Join(statements, "; "))
}
