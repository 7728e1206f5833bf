package cpp

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

var style = value.Style{
	Scalar:   scalar,
	Brackets: func(value.Type, value.Value, int) (open, closing, joint string) { return "{", "}", "" },
	Record:   recordParts,
	Names: map[value.Kind]string{
		value.KindList:     "a vector",
		value.KindSequence: "a vector",
		value.KindFloat:    "a double",
	},
}

func scalar(t value.Type, v value.Value) string {
	f, _ := v.(float64)
	switch {
	case v == nil && t.IsNodes():
		return "null"
	case v == nil:
		return "nullopt"
	case math.IsNaN(f):
		return "NAN"
	case math.IsInf(f, 1):
		return "INFINITY"
	case math.IsInf(f, -1):
		return "-INFINITY"
	}
	return ""
}

func recordParts(r value.Record) (open, closing string, labels []string) {
	for _, field := range r.Fields {
		labels = append(labels, "."+legalName(field)+" = ")
	}
	return r.Name + "{", "}", labels
}

func cannotHold(v value.Value) string {
	_, isBig := v.(value.BigInt)
	if !isBig {
		return ""
	}
	return style.Format(value.Type{}, v, 40) + " does not fit in a long long, so a solution needs strings of digits"
}

// libraryName is the name in std of the usual type for t, or "" if that is not the library's.
// Its header has that name too.
func libraryName(t value.Type) string {
	switch t.Kind {
	case value.KindList, value.KindSequence, value.KindIterable:
		return "vector"
	case value.KindString, value.KindBigInt:
		return "string"
	case value.KindSet, value.KindMap, value.KindTuple, value.KindOptional:
		return string(t.Kind)
	}
	return ""
}

// noteHeaders adds those that the usual type for t needs.
func noteHeaders(headers map[string]bool, t value.Type) {
	if libraryName(t) != "" {
		headers[libraryName(t)] = true
	}
	for _, arg := range t.Args {
		noteHeaders(headers, arg)
	}
}

// notation writes types. Its zero value writes them as a statement does.
type notation struct {
	problem *problem.Problem
	words   problem.Translation
	// all is the submission, whose own names are used.
	all sources
	// library stands before the library's names.
	library string
	// qualify, if set, writes the name of a class or a record. Its definition is nil if the scan found none.
	qualify func(name string, d *definition) string
}

// typeName returns the usual type for a declared one. An object within another type is a pointer, and so stays itself.
func (n notation) typeName(t value.Type) string {
	switch {
	case t.Kind == value.KindVoid:
		return "void"
	case t.Kind == value.KindInt:
		return "long long"
	case t.Kind == value.KindFloat:
		return "double"
	case t.Kind == value.KindBool:
		return "bool"
	case t.IsNodes():
		return n.nodeName(t) + "*"
	case t.Kind == value.KindRecord:
		d, _ := n.all.definitionOf(t.Name)
		if d.isGeneric() {
			d = nil // nothing says what it must be given
		}
		return n.ownName(t.Name, d)
	case t.Kind == value.KindObject:
		return n.className(t) + "*"
	case t.Kind == value.KindOptional && t.Args[0].Kind == value.KindObject:
		return n.typeName(t.Args[0])
	case t.Kind == value.KindTuple && len(t.Args) == 2:
		return n.instance(n.library+"pair", t.Args)
	}
	return n.instance(n.library+libraryName(t), t.Args)
}

// instance gives a template its arguments, if there are any.
func (n notation) instance(template string, args []value.Type) string {
	if len(args) == 0 {
		return template
	}
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = n.typeName(arg)
	}
	return template + "<" + strings.Join(names, ", ") + ">"
}

func (n notation) ownName(name string, d *definition) string {
	switch {
	case n.qualify != nil:
		return n.qualify(name, d)
	case d != nil:
		return strings.TrimPrefix(d.fullName(), "::")
	}
	return name
}

func (n notation) nodeName(t value.Type) string {
	name := nodeOf(t.Kind).name
	d, _ := n.ownNode(nodeOf(t.Kind))
	switch {
	case d.isGeneric():
		return n.instance(n.ownName(name, d), t.Args)
	case d != nil:
		return n.ownName(name, d)
	case t.Args[0].Kind == value.KindInt:
		return name
	}
	return n.instance(name+genericSuffix, t.Args)
}

func (n notation) classDefinition(class *problem.Class) *definition {
	d, _ := n.all.definitionOf(n.problem.Names(class.New)...)
	return d
}

// className returns the type of an object, with the arguments of a class template.
func (n notation) className(t value.Type) string {
	name := n.words.Name(t.Name)
	if n.problem == nil {
		return name
	}
	class := n.problem.FindClass(t.Name)
	d := n.classDefinition(class)
	if !d.isGeneric() {
		return n.ownName(name, d)
	}
	args, isKnown := n.templateArguments(class, d)
	switch {
	case !isKnown:
		return n.ownName(name, nil)
	case len(args) == 0:
		return n.ownName(name, d) + "<>"
	}
	return n.instance(n.ownName(name, d), args)
}

// declarationsOf returns the submission's heads for f that have enough parameters. Those with no more are preferred.
func (n notation) declarationsOf(f *problem.Function) []declaration {
	var exact, longer []declaration
	for _, d := range n.namesakes(f) {
		_, params := d.types()
		if len(params) == len(f.Params) {
			exact = append(exact, d)
		} else if len(params) > len(f.Params) {
			longer = append(longer, d)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return longer
}

// namesakes returns the submission's heads that have a name of f.
func (n notation) namesakes(f *problem.Function) (found []declaration) {
	names := n.problem.Names(f)
	if f.Class == nil {
		for _, name := range names {
			found = append(found, n.all.declarationsOf(name)...)
		}
		return slices.DeleteFunc(found, func(d declaration) bool { return !d.isCall })
	}
	if f.IsMethod() {
		names = nil
		for _, m := range members(n.problem, f) {
			names = append(names, m.name)
		}
	}
	found = n.all.methodsOf(n.classDefinition(f.Class))
	return slices.DeleteFunc(found, func(d declaration) bool { return !slices.Contains(names, d.name) })
}

func (n notation) parameterType(param problem.Param) string {
	switch {
	case param.Type.Kind == value.KindObject:
		return n.className(param.Type) + "&"
	case param.Changed && !param.Type.IsNodes():
		return n.typeName(param.Type) + "&"
	}
	return n.typeName(param.Type)
}

func (n notation) resultType(t value.Type) string {
	if t.Kind == value.KindObject {
		return n.className(t)
	}
	return n.typeName(t)
}

// head writes a signature without its result.
func (n notation) head(f *problem.Function) string {
	name := f.Name
	if f.IsMethod() {
		name = legalName(name)
	}
	declare := func(param problem.Param) string { return n.parameterType(param) + " " + param.Name }
	return fmt.Sprintf("%s(%s)", name, language.JoinParams(f, declare))
}

func (n notation) signature(f *problem.Function) string {
	if f.IsConstructor() {
		return n.head(f)
	}
	return n.resultType(f.Returns) + " " + n.head(f)
}
