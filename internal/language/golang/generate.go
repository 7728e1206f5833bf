package golang

import (
	"fmt"
	"go/ast"
	"go/version"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// driverName is what the generated file calls the driver's package. No submission will have declared it.
const driverName = "judgeDriver__"

// request writes a script as driver.Serve reads it.
func request(p *problem.Problem, script language.Script) []byte {
	callables := p.Callables()
	data := value.AppendJSON(nil, value.List{script.Marker, int64(script.MostItems)})
	for _, call := range script.Calls {
		index := int64(slices.Index(callables, call.Function))
		data = value.AppendJSON(data, value.List{index, call.Object, call.Makes, value.List(call.Arguments())})
	}
	return data
}

// describe writes what the driver knows as a declaration.
func describe(f *problem.Function) []byte {
	var types, changed value.List
	for _, param := range f.Params {
		types = append(types, language.TypeTree(param.Type))
		if param.Changed {
			changed = append(changed, param.Name)
		} else {
			changed = append(changed, "")
		}
	}
	return value.AppendJSON(nil, value.List{types, language.TypeTree(f.Returns), changed, f.Class != nil, f.Raises})
}

// generateDriver writes the file that hands the functions and the classes to the driver. It takes over in the last
// init, so the submission's own main never runs. It must compile whatever the submission lacks.
func (s *solution) generateDriver(infersOnAssignment bool) []byte {
	var code strings.Builder
	code.WriteString(s.suppliedDeclarations())
	if s.declared["main"] == nil {
		code.WriteString("\nfunc main() {}\n")
	}
	code.WriteString("\nfunc init() {\n")
	for _, statement := range s.driverSettings() {
		fmt.Fprintf(&code, "\t%s.%s\n", driverName, statement)
	}
	fmt.Fprintf(&code, "\t%s.Serve(\n", driverName)
	for _, f := range s.problem.Callables() {
		var entry string
		switch {
		case f.IsConstructor():
			entry = s.constructorEntry(f)
		case f.IsMethod():
			entry = s.methodEntry(f)
		default:
			entry = s.functionEntry(f, infersOnAssignment)
		}
		fmt.Fprintf(&code, "\t\t%s.%s,\n", driverName, entry)
	}
	code.WriteString("\t)\n}\n")
	s.usedImports[driverName] = driverPath
	return []byte("package main\n" + importBlock(s.usedImports) + code.String())
}

// suppliedDeclarations writes the nodes and the records that the package lacks.
func (s *solution) suppliedDeclarations() (code string) {
	for _, name := range slices.Sorted(maps.Keys(s.supplied)) {
		code += "\n" + s.supplied[name] + "\n"
	}
	if strings.Contains(code, bigType) {
		s.usedImports["big"] = bigPath
	}
	return code
}

// importBlock imports some paths under their names.
func importBlock(paths map[string]string) string {
	var lines []string
	byPath := func(a, b string) int { return strings.Compare(paths[a]+" "+a, paths[b]+" "+b) }
	for _, name := range slices.SortedFunc(maps.Keys(paths), byPath) {
		if name == path.Base(paths[name]) {
			lines = append(lines, fmt.Sprintf("%q", paths[name]))
		} else {
			lines = append(lines, fmt.Sprintf("%s %q", name, paths[name]))
		}
	}
	switch len(lines) {
	case 0:
		return ""
	case 1:
		return "\nimport " + lines[0] + "\n"
	}
	return "\nimport (\n\t" + strings.Join(lines, "\n\t") + "\n)\n"
}

// driverSettings returns the calls that come before Serve.
func (s *solution) driverSettings() (calls []string) {
	addType := func(name, spelt string) { calls = append(calls, fmt.Sprintf("Type(%q, (*%s)(nil))", name, spelt)) }
	for _, c := range s.problem.Classes {
		found := s.classes[c.Name]
		for _, r := range found.receivers {
			addType(c.Name, s.newSpeller().receiverType(r))
		}
		if s.makesForeignType(found) {
			addType(c.Name, "interface{}")
		}
	}
	for _, record := range s.problem.Records {
		if own := s.findType(record.Name); own.expr != nil && !s.isInterface(own) {
			addType(record.Name, s.typeName(record))
		}
	}
	if s.problem.Uses(value.KindBigInt) && s.importsBig && !s.names["big"] {
		addType("bigint", s.typeName(value.Type{Kind: value.KindBigInt}))
	}
	if s.problem.Uses(value.KindIterable) {
		calls = append(calls, "UseIterables()")
	}
	return calls
}

// makesForeignType reports whether a class's constructor returns a type that the package does not declare.
func (s *solution) makesForeignType(c *class) bool {
	_, results := c.constructor.signature()
	if len(results) == 0 {
		return len(c.receivers) == 0
	}
	name, _ := s.base(results[0].typeRef).named()
	return s.types[name] == nil
}

func missingEntry(found []string) string { return fmt.Sprintf("Missing(%q)", strings.Join(found, " ")) }

func (s *solution) constructorEntry(f *problem.Function) string {
	found := s.classes[f.Class.Name]
	switch {
	case found.constructor.name != "":
		return fmt.Sprintf("Function(%s, %q)", s.callee(found.constructor), describe(f))
	case s.hasZeroValue(f.Class):
		return fmt.Sprintf("Function(func() *%[1]s { var zero__ %[1]s; return &zero__ }, %q)",
			s.spell(s.base(found.own)), describe(f))
	case found.own.expr != nil:
		name, _ := found.own.named()
		return fmt.Sprintf("Mismatch(%q)", "Found the type "+name+", but no function New"+exported(name)+".")
	}
	return missingEntry(slices.Sorted(maps.Keys(s.types)))
}

func (s *solution) methodEntry(f *problem.Function) string {
	found := s.classes[f.Class.Name]
	var body string
	var others []string
	hasMethod := false
	for _, r := range found.receivers {
		for _, m := range r.members {
			if m.isMethod {
				others = append(others, m.name)
			}
		}
		m, ok := s.findMember(r, f)
		if !ok {
			continue
		}
		hasMethod = hasMethod || m.isMethod
		selected := "typed__." + m.name
		if !m.isMethod {
			selected = "&" + selected
			// A method of another package's type comes before a field.
			body += s.exportedLookup(f)
		}
		body += fmt.Sprintf("if typed__, ok := object__.(%s); ok { return %s }; ",
			s.newSpeller().receiverType(r), selected)
	}
	if !hasMethod || s.makesForeignType(found) {
		body += s.exportedLookup(f)
	}
	return fmt.Sprintf("Method(func(object__ interface{}) interface{} { %sreturn nil }, %q, %q)",
		body, strings.Join(others, " "), describe(f))
}

// exportedLookup writes a statement that looks for a method when the program runs.
func (s *solution) exportedLookup(f *problem.Function) string {
	var names []string
	for _, name := range methodNames(s.problem, f) {
		names = append(names, fmt.Sprintf("%q", exported(name)))
	}
	return fmt.Sprintf("if method__ := %s.Exported(object__, %s); method__ != nil { return method__ }; ",
		driverName, strings.Join(slices.Compact(names), ", "))
}

func (s *solution) functionEntry(f *problem.Function, infersOnAssignment bool) string {
	found := s.findFunction(f)
	code := found.name
	class, method, isMethod := strings.Cut(found.name, ".")
	_, results := found.signature()
	switch {
	case found.name == "":
		return missingEntry(s.functionNames())
	case isMethod:
		code = fmt.Sprintf("new(%s).%s", class, method)
	case len(found.typeArgs) == 0:
	case !hasBasicTypes(f):
		code = s.callee(found)
	case infersOnAssignment:
		// Assigning a generic function infers its types.
		code = fmt.Sprintf("func() func%s { return %s }()", functionType(f, endsIn(results, "error"), s.typeName), code)
	default:
		code = s.callThrough(f, found)
	}
	return fmt.Sprintf("Function(%s, %q)", code, describe(f))
}

// hasBasicTypes reports whether each of a function's types has one usual form in Go, from which the compiler can infer
// type arguments.
func hasBasicTypes(f *problem.Function) bool {
	return !slices.ContainsFunc(structuredKinds, func(kind value.Kind) bool {
		hasKind := func(param problem.Param) bool { return param.Type.Has(kind) }
		return f.Returns.Has(kind) || slices.ContainsFunc(f.Params, hasKind)
	})
}

// infersOnAssignment reports whether assigning a generic function infers its types, as it does since Go 1.21.
func (t *toolchain) infersOnAssignment(goVersion string) bool {
	const first = "go1.21"
	hasOlderGoLine := version.Compare(goVersion, oldestRelease) >= 0 && version.Compare(goVersion, first) < 0
	return !t.isBefore(first) && !hasOlderGoLine
}

// callThrough writes a function with the problem's types that calls a generic one, and so infers its types.
func (s *solution) callThrough(f *problem.Function, generic function) string {
	// The problem's names for the parameters could be keywords, or hide the function.
	renamed := *f
	renamed.Params = slices.Clone(f.Params)
	for i := range renamed.Params {
		renamed.Params[i].Name = fmt.Sprintf("judgeArg%d__", i)
	}
	args := language.JoinParams(&renamed, func(param problem.Param) string { return param.Name })
	params, results := generic.signature()
	if isVariadic(params) {
		args += "..."
	}
	call := fmt.Sprintf("%s(%s)", generic.name, args)
	if len(results) > 0 {
		call = "return " + call
	}
	return fmt.Sprintf("func%s { %s }", functionType(&renamed, endsIn(results, "error"), s.typeName), call)
}

func isVariadic(params []member) bool {
	if len(params) == 0 {
		return false
	}
	_, isVariadic := params[len(params)-1].expr.(*ast.Ellipsis)
	return isVariadic
}
