package cpp

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// calls writes the code that follows one of the student's units and calls its functions.
type calls struct {
	problem *problem.Problem
	// visible is the unit with what it includes, and all is the whole submission.
	visible, all sources
	// absent declares each name that is tried, so that a missing one is no compile error.
	absent  map[string]bool
	headers map[string]bool
	body    bytes.Buffer
}

func newCalls(p *problem.Problem, all sources, unit *source) *calls {
	return &calls{
		problem: p,
		visible: all.reach(unit),
		all:     all,
		absent:  map[string]bool{},
		headers: map[string]bool{},
	}
}

func (c *calls) printf(format string, args ...any) { fmt.Fprintf(&c.body, format, args...) }

// add writes the function answerINDEX, which writes the whole reply.
func (c *calls) add(index int) {
	f := c.problem.Functions[index]
	params := []string{declaredType(f.Returns)}
	usualTypes := ""
	for i, param := range f.Params {
		params = append(params, fmt.Sprintf("Parameter<%d, %s, %t>", i, declaredType(param.Type), param.Changed))
		usualTypes += ", " + typeName(param.Type, "::std::")
	}
	var attempts []string
	for i, target := range c.targets(f) {
		name := fmt.Sprintf("Target%d_%d", index, i)
		c.printf("struct %s {\n  template <class C = %s, class... A>\n"+
			"  static auto invoke(A&&... a) -> decltype(%s(static_cast<A&&>(a)...)) {\n"+
			"    return %[3]s(static_cast<A&&>(a)...);\n  }\n};\n", name, target.class, target.callee)
		method := "call<" + name
		if target.isTemplate {
			method = "callTemplate<" + name + usualTypes
			for _, param := range f.Params {
				c.include(param.Type)
			}
		}
		attempts = append(attempts, fmt.Sprintf("!F::%s>(%s)", method, literal(language.Marker(f))))
	}
	c.printf("void answer%d();\nvoid answer%[1]d() {\n  using F = Function<%s>;\n", index, strings.Join(params, ", "))
	condition := strings.Join(append(attempts, "true"), " && ")
	c.printf("  if (%s) return Reply::raw(%s);\n", condition, literal(c.all.refusal(c.problem, f)))
	c.printf("  Reply::raw(%s);\n", literal(`,"args":{`))
	for i, param := range f.Params {
		if param.Changed {
			c.printf("  %s::report(%s);\n", params[i+1], literal(string(value.AppendJSON(nil, param.Name))+":"))
		}
	}
	c.printf("  Reply::raw(\"}}\");\n}\n")
}

type target struct {
	class, callee string
	isTemplate    bool
}

// targets puts methods first, since a function of the same name is then a helper.
func (c *calls) targets(f *problem.Function) (targets []target) {
	class := c.problem.Class
	isClassName := func(d declaration) bool { return d.name == class && !d.isCall && !d.isMember }
	hasClass := slices.ContainsFunc(c.visible, func(s *source) bool {
		return s.classes[class] || s.declares(isClassName)
	})
	for _, name := range c.problem.Names(f) {
		found := c.visible.declarationsOf(name)
		has := func(test func(declaration) bool) bool { return slices.ContainsFunc(found, test) }
		if hasClass {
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

func (c *calls) include(t value.Type) {
	if len(t.Args) > 0 || t.Kind == value.KindString {
		c.headers[libraryName(t.Kind)] = true
	}
	for _, arg := range t.Args {
		c.include(arg)
	}
}

// header returns it all, after lines that undo any macro by which the student could change it.
func (c *calls) header() []byte {
	code := slices.Concat(driverFile("runtime.h"), driverFile("types.h"), driverFile("values.h"), driverFile("call.h"))
	code = fmt.Appendf(code, "namespace judge_absent {\nstruct Absent {};\n%s\n}\n"+
		"using namespace judge_absent;\nnamespace judge_call {\n%s}\n",
		strings.Join(sortedKeys(c.absent), "\n"), &c.body)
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
	for i, host := range hosts {
		if host == nil {
			refusal := c.all.refusal(c.problem, c.problem.Functions[i])
			fmt.Fprintf(&cases, "  if (function == %d) Reply::raw(%s);\n", i, literal(refusal))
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

// refusal is the reply if a function turns out not to take the call.
func (all sources) refusal(p *problem.Problem, f *problem.Function) string {
	const shownNames = 200
	others := value.List{}
	for _, s := range all.filter(func(s *source) bool { return !s.isModule }) {
		for _, d := range s.declarations {
			if d.isCall && slices.Contains(p.Names(f), d.name) {
				return `{"mismatch":` + string(value.AppendJSON(nil, d.describe(p.Class))) + "}"
			}
			if d.isCall && len(others) < shownNames {
				others = append(others, d.name)
			}
		}
	}
	return `{"missing":` + string(value.AppendJSON(nil, others)) + "}"
}

func (d declaration) describe(class string) string {
	found := "Found " + strings.Join(strings.Fields(d.head), " ") + "."
	switch {
	case !d.isMember:
		return found
	case class == "":
		return found + " It must be outside any class."
	}
	return found + " It is a method: is it under public:, in a class called " + class + "" +
		" that can be made with no arguments?"
}

var kindNames = map[value.Kind]string{
	value.KindVoid:     "Other",
	value.KindInt:      "Int",
	value.KindFloat:    "Float",
	value.KindBool:     "Bool",
	value.KindString:   "String",
	value.KindList:     "List",
	value.KindSequence: "List",
	value.KindSet:      "Set",
	value.KindMap:      "Map",
	value.KindTuple:    "Tuple",
	value.KindOptional: "Optional",
}

// declaredType writes a type as types.h has it.
func declaredType(t value.Type) string {
	text, args := "Of<Kind::"+kindNames[t.Kind], t.Args
	if t.Kind == value.KindMap {
		args = []value.Type{t.Item(0)}
	}
	for _, arg := range args {
		text += ", " + declaredType(arg)
	}
	return text + ">"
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
