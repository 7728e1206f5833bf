package golang

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

const bigPath, bigType = "math/big", "*big.Int"

const (
	// reservedParams has the keywords, and what the body of a starter's function uses.
	reservedParams = `break case chan const continue default defer else fallthrough for func go goto if import
	interface map package range return select struct switch type var panic`
	// reservedFunctions has the further names that a file cannot declare, or that the adapter needs.
	reservedFunctions = `any append bool byte error false float64 int len make new nil recover string true uintptr
	init main big bufio bytes fmt io json math os reflect`
)

// structuredKinds are those that a submission can have in several forms, or that need code of their own in a starter.
var structuredKinds = []value.Kind{
	value.KindBigInt, value.KindLinked, value.KindTree, value.KindIterable, value.KindRecord, value.KindObject,
}

// exported returns the usual name of a type, a method or a field.
func exported(name string) string { return problem.PascalCase(name) }

// typeName returns the usual Go type for a declared one. Declared writes a bigint, a node, a record or an object.
func typeName(t value.Type, declared func(value.Type) string) string {
	arg := func(i int) string { return typeName(t.Args[i], declared) }
	switch t.Kind {
	case value.KindFloat:
		return "float64"
	case value.KindList, value.KindSequence, value.KindIterable:
		return "[]" + arg(0)
	case value.KindSet:
		return "map[" + arg(0) + "]bool"
	case value.KindMap:
		return "map[" + arg(0) + "]" + arg(1)
	case value.KindOptional:
		if t.Args[0].Kind == value.KindBigInt || t.Args[0].Kind == value.KindObject {
			return arg(0) // it can be nil already
		}
		return "*" + arg(0)
	case value.KindTuple:
		fields := make([]string, len(t.Args))
		for i := range t.Args {
			fields[i] = fmt.Sprintf("F%d %s", i, arg(i))
		}
		return "struct{ " + strings.Join(fields, "; ") + " }"
	case value.KindBigInt, value.KindLinked, value.KindTree, value.KindRecord, value.KindObject:
		return declared(t)
	}
	return string(t.Kind)
}

func functionType(f *problem.Function, withError bool, typeName func(value.Type) string) string {
	params := language.JoinParams(f, func(param problem.Param) string {
		return param.Name + " " + typeName(param.Type)
	})
	result := typeName(f.Returns)
	if withError && result != "" {
		result = "(" + result + ", error)"
	} else if withError {
		result = "error"
	}
	return strings.TrimSpace("(" + params + ") " + result)
}

// notation writes a problem's declarations as a starter and a statement have them.
type notation struct {
	problem *problem.Problem
	words   problem.Translation
	// items has the types that each kind of node holds. The node is generic where there are several.
	items     map[value.Kind][]value.Type
	isGeneric map[value.Kind]bool
	// declaredType is for typeName.
	declaredType func(value.Type) string
}

func newNotation(p *problem.Problem, words problem.Translation) *notation {
	n := &notation{problem: p, words: words, items: map[value.Kind][]value.Type{}, isGeneric: map[value.Kind]bool{}}
	n.declaredType = n.usualType
	for _, record := range p.Records {
		n.noteItems(record)
	}
	for _, f := range p.Callables() {
		n.noteItems(f.Returns)
		for _, param := range f.Params {
			n.noteItems(param.Type)
		}
	}
	return n
}

func (n *notation) noteItems(t value.Type) {
	for _, arg := range t.Args {
		n.noteItems(arg)
	}
	isNoted := func(item value.Type) bool { return item.String() == t.Args[0].String() }
	if t.IsNodes() && !slices.ContainsFunc(n.items[t.Kind], isNoted) {
		n.items[t.Kind] = append(n.items[t.Kind], t.Args[0])
		n.isGeneric[t.Kind] = len(n.items[t.Kind]) > 1
	}
}

func (n *notation) typeName(t value.Type) string { return typeName(t, n.declaredType) }

func (n *notation) usualType(t value.Type) string {
	switch {
	case t.Kind == value.KindBigInt:
		return bigType
	case t.Kind == value.KindObject:
		return "*" + n.className(t.Name)
	case t.Kind == value.KindRecord:
		return exported(t.Name)
	case n.isGeneric[t.Kind]:
		return "*" + structName(t) + "[" + n.typeName(t.Args[0]) + "]"
	}
	return "*" + structName(t)
}

func (n *notation) className(name string) string { return exported(n.words.Name(name)) }

// name returns what a function, a constructor or a method is called.
func (n *notation) name(f *problem.Function) string {
	switch {
	case f.IsConstructor():
		return "New" + n.className(f.Name)
	case f.IsMethod():
		return exported(n.words.Name(f.Name))
	}
	return language.UsualName(n.problem, n.words, f, problem.CamelCase)
}

// head writes a declaration up to its body. The parameters are as f has them.
func (n *notation) head(f *problem.Function, name string) string {
	if f.IsMethod() {
		class := n.className(f.Class.Name)
		initial, _ := utf8.DecodeRuneInString(strings.ToLower(class))
		receiver := string(initial)
		for f.Param(receiver) != nil || receiver == class {
			receiver += string(initial)
		}
		name = fmt.Sprintf("(%s *%s) %s", receiver, class, name)
	}
	return "func " + name + functionType(f, f.Raises, n.typeName)
}

func (n *notation) signature(f *problem.Function) string {
	return n.head(n.words.Function(f), n.name(f))
}

func signature(p *problem.Problem, words problem.Translation, f *problem.Function) string {
	return newNotation(p, words).signature(f)
}

// nodeForm returns the usual form of a node. One that is not generic can hold several types only as any.
func (n *notation) nodeForm(kind value.Kind) nodeForm {
	if len(n.items[kind]) > 1 {
		return nodeForm{kind: kind, item: "any", isGeneric: true}
	}
	return nodeForm{kind: kind, item: n.typeName(n.items[kind][0])}
}

// structDeclaration lines up the names and the types of some fields as gofmt does.
func structDeclaration(head string, fields [][2]string) string {
	width := 0
	for _, field := range fields {
		width = max(width, utf8.RuneCountInString(field[0]))
	}
	code := "type " + head + " struct {\n"
	for _, field := range fields {
		code += fmt.Sprintf("\t%-*s %s\n", width, field[0], field[1])
	}
	return code + "}"
}

func (n *notation) recordDeclaration(record value.Type) string {
	fields := make([][2]string, len(record.Fields))
	for i, name := range record.Fields {
		fields[i] = [2]string{exported(name), n.typeName(record.Args[i])}
	}
	return structDeclaration(exported(record.Name), fields)
}

// structs declares the nodes and the records, but for those whose name is taken.
func (n *notation) structs(taken map[string]bool) (all []string) {
	for _, kind := range nodeKinds {
		if len(n.items[kind]) > 0 && !taken[structName(value.Type{Kind: kind})] {
			all = append(all, n.nodeForm(kind).declaration())
		}
	}
	for _, record := range n.problem.Records {
		if !taken[exported(record.Name)] {
			all = append(all, n.recordDeclaration(record))
		}
	}
	return all
}

func declarations(p *problem.Problem, words problem.Translation) []string {
	n := newNotation(p, words)
	all := n.structs(nil)
	for _, class := range p.Classes {
		lines := []string{"type " + n.className(class.Name) + " struct{ … }", n.signature(class.New)}
		for _, method := range class.Methods {
			lines = append(lines, n.signature(method))
		}
		all = append(all, strings.Join(lines, "\n"))
	}
	return all
}

// codeStyle writes arguments.
var codeStyle = value.Style{Scalar: scalar, Brackets: brackets, Record: recordParts}

func scalar(_ value.Type, v value.Value) string {
	if v == nil {
		return "nil"
	}
	return ""
}

func brackets(t value.Type, v value.Value, depth int) (open, closing, joint string) {
	if value.KindOf(v) == value.KindMap {
		joint = ": "
	}
	if depth > 0 {
		return "{", "}", joint
	}
	name := typeName(t, (&notation{}).usualType)
	if t.Kind == value.KindOptional {
		name = "&" + name[1:]
	}
	return name + "{", "}", joint
}

func recordParts(r value.Record) (open, closing string, labels []string) {
	for _, name := range r.Fields {
		labels = append(labels, exported(name)+": ")
	}
	return exported(r.Name) + "{", "}", labels
}
