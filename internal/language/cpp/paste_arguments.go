package cpp

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// arguments returns the code for each argument of a call. One that cannot be a literal is first put in a variable.
func (g *program) arguments(call *problem.Call) (args []string) {
	f := call.Function
	form := g.form(f)
	for i, arg := range call.Arguments() {
		param := f.Params[i]
		words := form.params[i]
		code := g.code(param.Type, arg, words)
		isByReference := slices.Contains(words, "&") && !slices.Contains(words, "const")
		isMoved := strings.HasSuffix(joinTokens(words), "&&")
		cannotBeDeduced := form.isTemplate && f.Class == nil
		needsVariable := param.Changed || cannotBeDeduced || isByReference && !isMoved
		if needsVariable && param.Type.Kind != value.KindObject {
			isReference := func(word string) bool { return word == "&" }
			typeName := joinTokens(slices.DeleteFunc(slices.Clone(words), isReference))
			if typeName == "" || form.isTemplate {
				typeName = g.typeName(param.Type)
				noteHeaders(g.headers, param.Type)
			}
			name := g.variable(g.words.Name(param.Name))
			g.add("%s %s = %s;", typeName, name, code)
			code = name
		}
		args = append(args, code)
	}
	return args
}

// code writes a value for a parameter that has some tokens.
func (g *program) code(t value.Type, v value.Value, param []string) string {
	text, isText := v.(string)
	if isText && len(text) == 1 && slices.Equal(undecorated(param), []string{"char"}) && !slices.Contains(param, "*") {
		return strconv.QuoteRune(rune(text[0]))
	}
	takesDigits := len(param) == 0 || slices.Contains(param, "string") || slices.Contains(param, "string_view")
	coded := style
	coded.Scalar = func(t value.Type, v value.Value) string { return g.scalar(t, v, takesDigits) }
	coded.Node = g.nodeCode
	coded.Brackets = func(t value.Type, _ value.Value, _ int) (open, closing, joint string) {
		// Bare braces would be taken for the optional itself.
		if t.Kind == value.KindOptional {
			noteHeaders(g.headers, t)
			return g.typeName(t.Args[0]) + "{", "}", ""
		}
		return "{", "}", ""
	}
	code := g.withObjects(coded, param).Format(t, g.withRecordsAsCode(t, v), math.MaxInt32)
	if t.IsNodes() && hasSmartPointer(param) {
		isQualifier := func(word string) bool { return word == "&" || word == "const" }
		pointer := slices.DeleteFunc(slices.Clone(param), isQualifier)
		return joinTokens(pointer) + "(" + strings.TrimPrefix(code, "nullptr") + ")"
	}
	return code
}

func (g *program) scalar(t value.Type, v value.Value, takesDigits bool) string {
	if t.Kind == value.KindOptional {
		t = t.Args[0]
	}
	text, isText := v.(string)
	switch {
	case v == nil:
		g.headers["optional"] = true
		return "std::nullopt"
	case t.Kind == value.KindBigInt && takesDigits:
		return literal(fmt.Sprint(v))
	case isText && strings.Contains(text, "\x00"):
		return fmt.Sprintf("std::string(%s, %d)", literal(text), len(text))
	case isText && strings.Contains(strconv.Quote(text), `\x`):
		return literal(text) // in C++, such an escape would take in the digits after it
	case v == int64(math.MinInt64):
		return "-9223372036854775807 - 1"
	case !value.IsFinite(v):
		g.headers["cmath"] = true
	}
	return scalar(t, v)
}

// withRecordsAsCode writes out each record in a value, with its fields in the order in which the submission has them.
func (g *program) withRecordsAsCode(t value.Type, v value.Value) value.Value {
	items, isCollection := value.Items(v)
	if !isCollection || !t.Has(value.KindRecord) {
		return v
	}
	record, isRecord := v.(value.Record)
	if !isRecord {
		coded := make([]value.Value, len(items))
		for i, item := range items {
			coded[i] = g.withRecordsAsCode(t.Item(i), item)
		}
		return value.Like(v, coded)
	}
	var fields []string
	for _, i := range g.fieldOrder(record) {
		fields = append(fields, g.code(t.Item(i), items[i], nil))
	}
	return value.Other{Text: record.Name + "{" + strings.Join(fields, ", ") + "}"}
}

// fieldOrder returns the indexes of a record's fields as its constructor takes them, or else as its struct has them.
func (g *program) fieldOrder(record value.Record) []int {
	d, _ := g.all.definitionOf(record.Name)
	var written []string
	if d != nil {
		written = d.fields
	}
	for _, method := range g.all.methodsOf(d) {
		_, params := method.parts()
		if method.name == d.name && len(params) == len(record.Fields) {
			written = slices.Concat(params...)
		}
	}
	var order, places []int
	for i, field := range record.Fields {
		order = append(order, i)
		isField := func(name string) bool { return problem.SameName(name, field) }
		places = append(places, slices.IndexFunc(written, isField))
	}
	if !slices.Contains(places, -1) {
		slices.SortFunc(order, func(a, b int) int { return places[a] - places[b] })
	}
	return order
}

// nodeCode is a Style.Node. A node of the student's own that has no constructor for all its parts gets a helper.
func (g *program) nodeCode(t value.Type, parts ...string) string {
	if len(parts) == 0 {
		return "nullptr"
	}
	n := nodeOf(t.Kind)
	d, _ := g.ownNode(n)
	var counts []int // of the parameters of each constructor that starts with a value
	takesAllParts := false
	for _, method := range g.all.methodsOf(d) {
		_, params := method.types()
		if method.name == method.owner.name && len(params) > 0 && !slices.Contains(params[0], method.name) {
			counts = append(counts, len(params))
			takesAllParts = takesAllParts || len(params) == len(parts) && slices.Contains(params[1], "*")
		}
	}
	name := g.nodeName(t)
	noteHeaders(g.headers, t)
	if d == nil || takesAllParts && !g.hasSmartPointers() {
		return "new " + name + "(" + strings.Join(parts, ", ") + ")"
	}
	params := g.typeName(t.Args[0]) + " val"
	body := fmt.Sprintf("    auto* node = new %s();\n    node->%s = val;\n", name, g.nodeValue(t))
	if len(counts) > 0 {
		body = fmt.Sprintf("    auto* node = new %s(val%s);\n", name, strings.Repeat(", {}", slices.Min(counts)-1))
	}
	for _, link := range n.links {
		params += fmt.Sprintf(", %s* %s", name, link)
		body += fmt.Sprintf("    node->%s = decltype(node->%[1]s)(%[1]s);\n", link)
	}
	helper := problem.CamelCase(n.name)
	g.helpers[name] = fmt.Sprintf("%s* %s(%s) {\n%s    return node;\n}\n", name, helper, params, body)
	return helper + "(" + strings.Join(parts, ", ") + ")"
}
