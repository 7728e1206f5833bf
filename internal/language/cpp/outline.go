package cpp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// outline writes the types of a problem: with bodies for a starter, and without for a statement.
type outline struct {
	notation
	isStarter bool
}

// newOutline takes the problem's modules for the submission, since they may define some of the types.
func newOutline(p *problem.Problem, words problem.Translation, isStarter bool) outline {
	return outline{notation{problem: p, words: words, all: scanModules(p)}, isStarter}
}

func scanModules(p *problem.Problem) (modules sources) {
	for _, file := range language.SuppliedFiles(p, slices.Concat(cpp.suffixes, headerSuffixes)...) {
		s := scan(file)
		s.isModule = true
		modules = append(modules, s)
	}
	return modules
}

func declarations(p *problem.Problem, words problem.Translation) []string {
	return newOutline(p, words, false).types()
}

// types returns the nodes, the records and the classes, each after what it needs.
func (o outline) types() (parts []string) {
	// A starter includes the header of a type that a module defines.
	isIncluded := func(name string) bool {
		_, module := o.all.definitionOf(name)
		if !o.isStarter || module == nil || slices.Contains(o.all.compilable(cpp), module) {
			return false
		}
		include := `#include "` + module.Name + `"`
		if !slices.Contains(parts, include) {
			parts = slices.Insert(parts, 0, include)
		}
		return true
	}
	for _, n := range nodes {
		if len(n.itemTypes(o.problem)) > 0 && !isIncluded(n.name) {
			parts = append(parts, n.definitions(o.problem, wideNodes)...)
		}
	}
	for _, record := range o.problem.Records {
		if !isIncluded(record.Name) {
			parts = append(parts, o.record(record))
		}
	}
	classes := inOrderOfResults(o.problem)
	for i, class := range classes {
		takesIt := func(earlier *problem.Class) bool { return mentions(earlier, class) }
		if o.isStarter && slices.ContainsFunc(classes[:i], takesIt) {
			parts = append(parts, "class "+o.words.Name(class.Name)+";")
		}
	}
	for i, class := range classes {
		if isIncluded(o.words.Name(class.Name)) {
			parts = append(parts, o.methodsOutside(class)...)
		} else {
			parts = append(parts, o.class(class, classes[i+1:]))
		}
	}
	return parts
}

func (o outline) record(t value.Type) string {
	code := "struct " + t.Name + " {\n"
	for i, field := range t.Fields {
		code += fmt.Sprintf("    %s %s;\n", o.typeName(t.Args[i]), legalName(field))
	}
	return code + "};"
}

// class writes one that comes before some others. Those are not yet complete, so it can only return pointers to them.
func (o outline) class(class *problem.Class, later []*problem.Class) string {
	constructor, joint := o.head(o.legal(class.New))+";", "\n"
	if o.isStarter {
		constructor, joint = o.head(o.legal(class.New))+" {\n}", "\n\n"
	}
	members := []string{constructor}
	for _, f := range class.Methods {
		result := o.resultType(f.Returns)
		if f.Returns.Kind == value.KindObject && slices.Contains(later, o.problem.FindClass(f.Returns.Name)) {
			result += "*"
		}
		members = append(members, result+" "+o.head(o.legal(f))+o.body())
	}
	return classCode(o.words.Name(class.Name), strings.Join(members, joint))
}

// methodsOutside writes the methods that a module's header declares, and that no module defines.
func (o outline) methodsOutside(class *problem.Class) (parts []string) {
	d := o.classDefinition(class)
	for _, method := range o.all.methodsOf(d) {
		if method.owner == d && !o.all.hasBody(method) {
			parts = append(parts, method.outside(o.body()))
		}
	}
	return parts
}

// outside writes the definition of a method outside its class. A constructor and a destructor get an empty body.
func (d declaration) outside(body string) string {
	result, params := d.parts()
	name := d.name
	if slices.Contains(result, "~") {
		name = "~" + name
	}
	if d.name == d.owner.name {
		body = " {\n}"
	}
	insideOnly := strings.Fields("static virtual explicit inline ~")
	result = slices.DeleteFunc(result, func(word string) bool { return slices.Contains(insideOnly, word) })
	written := make([]string, len(params))
	for i, param := range params {
		written[i] = joinTokens(withoutDefault(param))
	}
	class, template := d.owner.name, ""
	if d.owner.isGeneric() {
		var names []string
		for _, parameter := range d.owner.parameters {
			names = append(names, parameter.name)
		}
		class += "<" + strings.Join(names, ", ") + ">"
		template = "template <class " + strings.Join(names, ", class ") + ">\n"
	}
	head := fmt.Sprintf("%s %s::%s(%s)", joinTokens(result), class, name, strings.Join(written, ", "))
	for _, word := range d.suffix {
		if word == "const" || word == "noexcept" {
			head += " " + word
		}
	}
	return template + strings.TrimSpace(head) + body
}

func (o outline) body() string {
	if !o.isStarter {
		return ";"
	}
	return fmt.Sprintf(" {\n    throw logic_error(%q);\n}", language.Unwritten)
}

// legal returns a function in the outline's vocabulary, with names that C++ takes.
func (o outline) legal(f *problem.Function) *problem.Function {
	legal := language.AvoidReserved(o.words.Function(f), reservedNames)
	// A method called set would hide that type from the rest of its class.
	hidesType := slices.Contains(reservedNames, legal.Name) && o.problem.Uses(value.Kind(legal.Name))
	if f.IsMethod() && hidesType {
		legal.Name = problem.PascalCase(legal.Name)
	}
	return legal
}

func classCode(name, members string) string {
	code := "class " + name + " {\npublic:\n"
	for line := range strings.Lines(members + "\n") {
		if line != "\n" {
			code += "    "
		}
		code += line
	}
	return code + "};"
}

// inOrderOfResults puts each class after those that its methods return, as far as that can be done.
func inOrderOfResults(p *problem.Problem) (ordered []*problem.Class) {
	seen := map[*problem.Class]bool{}
	var visit func(class *problem.Class)
	visit = func(class *problem.Class) {
		if class == nil || seen[class] {
			return
		}
		seen[class] = true
		for _, f := range class.Methods {
			visit(p.FindClass(f.Returns.Name))
		}
		ordered = append(ordered, class)
	}
	for _, class := range p.Classes {
		visit(class)
	}
	return ordered
}

// mentions reports whether one class takes or returns objects of another.
func mentions(class, other *problem.Class) bool {
	var has func(t value.Type) bool
	has = func(t value.Type) bool { return t.Name == other.Name || slices.ContainsFunc(t.Args, has) }
	return slices.ContainsFunc(append([]*problem.Function{class.New}, class.Methods...),
		func(f *problem.Function) bool {
			takesIt := func(param problem.Param) bool { return has(param.Type) }
			return has(f.Returns) || slices.ContainsFunc(f.Params, takesIt)
		})
}
