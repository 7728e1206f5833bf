package cpp

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// calls writes the code that follows one of the student's units and calls its functions and classes.
type calls struct {
	notation
	// visible is the unit with what it includes.
	visible sources
	// absent declares each name that is tried, so that a missing one is no compile error.
	absent  map[string]bool
	headers map[string]bool
	body    bytes.Buffer
}

func newCalls(p *problem.Problem, all, units sources, unit *source) *calls {
	c := &calls{visible: all.reach(unit), absent: map[string]bool{}, headers: map[string]bool{}}
	// A file that is not compiled may have an older copy of a class, so it comes last.
	compiled := all.reachAll(units)
	others := all.filter(func(s *source) bool { return !slices.Contains(compiled, s) })
	c.notation = notation{problem: p, all: slices.Concat(compiled, others),
		library: "::std::", qualify: c.qualifiedName}
	c.describeTypes()
	return c
}

func (c *calls) printf(format string, args ...any) { fmt.Fprintf(&c.body, format, args...) }

// add writes the function answerINDEX, which writes the whole reply.
func (c *calls) add(index int, f *problem.Function) {
	params := []string{declaredType(f.Returns)}
	if f.IsMethod() && f.Returns.Kind == value.KindVoid {
		params[0] = "Of<Kind::Ignored>"
	}
	for i, param := range f.Params {
		params = append(params, fmt.Sprintf("Parameter<%d, %s, %t>", i, declaredType(param.Type), param.Changed))
	}
	var attempts []string
	for i, target := range c.targets(f) {
		name := fmt.Sprintf("Target%d_%d", index, i)
		c.printf("struct %s {\n  template <class C = %s, class... A>\n"+
			"  static auto invoke(A&&... a) -> decltype(%s(static_cast<A&&>(a)...)) {\n"+
			"    return %[3]s(static_cast<A&&>(a)...);\n  }\n};\n", name, target.class, target.callee)
		method := "call<" + name
		if target.isTemplate {
			method = "callTemplate<" + name
			for _, param := range f.Params {
				method += ", " + c.resultType(param.Type)
				noteHeaders(c.headers, param.Type)
			}
		}
		attempts = append(attempts, fmt.Sprintf("!F::%s>()", method))
	}
	c.printf("void answer%d();\nvoid answer%[1]d() {\n  using F = Function<%s>;\n", index, strings.Join(params, ", "))
	c.explainErrors()
	condition := strings.Join(append(attempts, "true"), " && ")
	c.printf("  if (%s) Reply::refuse(%s);\n", condition, literal(c.refusal(f)))
	var changed []string
	for i, param := range f.Params {
		if param.Changed {
			key := literal(string(value.AppendJSON(nil, param.Name)) + ":")
			changed = append(changed, fmt.Sprintf("  %s::report(%s);\n", params[i+1], key))
		}
	}
	if len(changed) > 0 {
		c.printf("  Reply::raw(%s);\n%s  Reply::raw(\"}\");\n", literal(`,"args":{`), strings.Join(changed, ""))
	}
	c.printf("  Reply::raw(\"}\");\n}\n")
}

// target is one way to make a call. Its callee can refer to the class as C.
type target struct {
	class, callee string
	isTemplate    bool
}

func (c *calls) targets(f *problem.Function) []target {
	switch {
	case f.IsConstructor():
		return c.constructorTargets(f)
	case f.IsMethod():
		return c.methodTargets(f)
	}
	return c.functionTargets(f)
}

// functionTargets puts methods first, since a function of the same name is then a helper.
func (c *calls) functionTargets(f *problem.Function) (targets []target) {
	class := c.problem.Class
	isClassName := func(d declaration) bool { return d.name == class && !d.isCall && !d.isMember }
	hasClass := slices.ContainsFunc(c.visible, func(s *source) bool {
		return s.classes[class] || s.declares(isClassName)
	})
	for _, name := range c.problem.Names(f) {
		found := c.visible.declarationsOf(name)
		has := func(test func(declaration) bool) bool { return slices.ContainsFunc(found, test) }
		if hasClass && !slices.Contains(keywords, name) {
			c.absent["struct "+class+" {};"] = true
			isTemplate := has(func(d declaration) bool { return d.isMember && d.isTemplate })
			targets = append(targets, target{"::" + class, "::judge_call::instance<C>()." + name, isTemplate})
		}
		// A name that the student did not declare could be the library's, such as std::gcd.
		if has(func(d declaration) bool { return !d.isMember }) {
			c.absent["void "+name+"(Absent);"] = true
			isTemplate := has(func(d declaration) bool { return !d.isMember && d.isTemplate })
			targets = append(targets, target{"void", "::" + name, isTemplate})
		}
	}
	return targets
}

// driver returns the driver's headers. A problem gets only those that it needs, which keeps the compiler quick.
func driver(p *problem.Problem) []byte {
	code := slices.Concat(driverFile("runtime.h"), driverFile("types.h"), driverFile("values.h"), driverFile("call.h"))
	plain := len(code)
	add := func(name string, kinds ...value.Kind) {
		if slices.ContainsFunc(kinds, p.Uses) {
			code = append(code, driverFile(name)...)
		}
	}
	add("bigint.h", value.KindBigInt)
	add("iterable.h", value.KindIterable)
	add("nodes.h", value.KindLinked, value.KindTree)
	add("records.h", value.KindRecord)
	add("objects.h", value.KindObject)
	add("errors.h", value.KindObject)
	if len(code) > plain {
		code = append(code, driverFile("nested.h")...)
	}
	return code
}

// header returns it all, after lines that undo any macro by which the student could change it.
func (c *calls) header() []byte {
	code := fmt.Appendf(driver(c.problem), "namespace judge_absent {\nstruct Absent {};\n%s\n}\n"+
		"using namespace judge_absent;\nnamespace judge_call {\n%s} %s\n",
		strings.Join(sortedKeys(c.absent), "\n"), &c.body, endOfFile)
	names := map[string]bool{}
	for _, t := range tokenize(string(code)) {
		if isName(t.text) && !strings.HasPrefix(t.text, "__") {
			names[t.text] = true
		}
	}
	isMacro := func(d declaration) bool { return d.head[0] == '#' }
	// These may be macros for the real names.
	delete(names, c.problem.Class)
	for _, f := range c.problem.Functions {
		for _, name := range c.problem.Names(f) {
			if slices.ContainsFunc(c.visible.declarationsOf(name), isMacro) {
				delete(names, name)
			}
		}
	}
	var header []byte
	for _, name := range sortedKeys(names) {
		header = fmt.Appendf(header, "#undef %s\n", name)
	}
	for _, name := range sortedKeys(c.headers) {
		header = fmt.Appendf(header, "#include <%s>\n", name)
	}
	return append(header, code...)
}

// dispatcher writes the function that picks an answer. Those that no unit has are refused here.
func (c *calls) dispatcher(hosts []*source) {
	var cases strings.Builder
	for i, f := range c.problem.Callables() {
		if hosts[i] == nil {
			fmt.Fprintf(&cases, "  if (function == %d) Reply::refuse(%s);\n", i, literal(c.refusal(f)))
		} else {
			c.printf("void answer%d();\n", i)
			fmt.Fprintf(&cases, "  if (function == %d) answer%[1]d();\n", i)
		}
	}
	c.printf("void dispatch(Size function) {\n%s}\n", &cases)
}

func (all sources) declarationsOf(name string) (found []declaration) {
	for _, s := range all {
		for _, d := range s.declarations {
			if d.name == name {
				found = append(found, d)
			}
		}
	}
	return found
}

// literal writes a string of any bytes.
func literal(s string) string {
	quoted := []byte{'"'}
	for _, b := range []byte(s) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' || b == '?' {
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + `"`
}
