package java

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

// writer writes calls as code, in the names and the types that a submission has.
type writer struct {
	language.Listing
	notation
	outline outline
	// mustRun asks for code that runs outside the submission's classes, where otherwise it need only be read.
	mustRun        bool
	prefersInteger bool
	// objects has the Java type of each object that has been made.
	objects map[value.Ref]javaType

	// What the code has come to need: methods by their names, the classes whose one object has functions, the first
	// class that it names, and the class whose private parts it uses.
	helpers       map[string]string
	receivers     []*class
	first, inside *class
}

func newWriter(l language.Listing) *writer {
	w := &writer{
		notation: newNotation(l.Problem, l.Words),
		outline:  readOutline(slices.Concat(l.Files, language.SuppliedFiles(l.Problem, ".java"))),
		objects:  map[value.Ref]javaType{}, helpers: map[string]string{},
	}
	reserved := slices.Concat(keywords, []string{"java"})
	for _, c := range w.outline {
		w.hidden = append(w.hidden, c.name)
		reserved = append(reserved, c.name)
	}
	w.Listing = l.AvoidingNames(reserved)
	var calls []*problem.Call
	for _, step := range l.Calls {
		calls = append(calls, step.Call)
	}
	w.prefersInteger = prefersInteger(l.Problem, calls)
	return w
}

func steps(l language.Listing) []string {
	w := newWriter(l)
	lines := make([]string, len(w.Calls))
	for i, step := range w.Calls {
		callee := w.callee(step.Call)
		lines[i] = w.statement(step.Call, callee, w.arguments(step.Call, callee))
	}
	return lines
}

// statement writes a call, and gives a name to the object that it makes.
func (w *writer) statement(call *problem.Call, callee *member, args []string) string {
	code := w.expression(call, callee, args)
	if call.Makes == "" {
		if callee.isField && len(args) == 0 && w.mustRun {
			return "// " + code + " is read here."
		}
		return code + ";"
	}
	made := w.madeType(call.Function.Returns)
	if !call.Function.IsConstructor() && w.outline.find(callee.result.name) != nil {
		made = callee.result
	}
	w.objects[call.Makes] = made
	return fmt.Sprintf("%s %s = %s;", w.written(made), call.Makes, code)
}

func (w *writer) expression(call *problem.Call, callee *member, args []string) string {
	f := call.Function
	list := "(" + strings.Join(args, ", ") + ")"
	w.reach(callee)
	switch {
	case f.IsConstructor():
		made := w.madeType(f.Returns)
		own := w.outline.find(made.name)
		if own == nil {
			return "new " + made.name + list
		}
		if len(made.args) == 0 {
			return w.creation(own, "") + list
		}
		return w.creation(own, "<>") + list
	case callee.isField && len(args) == 0:
		return fmt.Sprintf("%s.%s", call.Object, callee.name)
	case callee.isField:
		return fmt.Sprintf("%s.%s = %s", call.Object, callee.name, args[0])
	case f.IsMethod():
		return fmt.Sprintf("%s.%s%s", call.Object, callee.name, list)
	case !w.mustRun || callee.owner == nil:
		return callee.name + list
	case callee.is("static"):
		return w.className(callee.owner) + "." + callee.name + list
	}
	if !slices.Contains(w.receivers, callee.owner) {
		w.receivers = append(w.receivers, callee.owner)
	}
	return receiverName(callee.owner) + "." + callee.name + list
}

// receiverName names the object whose methods stand for functions.
func receiverName(c *class) string { return "the" + c.name }

func (w *writer) arguments(call *problem.Call, callee *member) (args []string) {
	for i, arg := range call.Arguments() {
		code := w.literal(call.Function.Params[i].Type, callee.paramType(i), arg)
		args = append(args, text.Clip(code, w.Limit))
	}
	return args
}

// paramType returns the type of a parameter. A field is passed its new value.
func (m *member) paramType(i int) javaType {
	if m.isField {
		return m.result
	}
	return m.params[i].result
}

// callee returns the member that a call goes to. Where the submission lacks it, it is as a starter has it.
func (w *writer) callee(call *problem.Call) *member {
	f := call.Function
	var candidates []*member
	if f.Class == nil {
		candidates = w.functionCandidates()
	} else {
		receiver, isKnown := w.objects[call.Object]
		if !isKnown {
			receiver = w.madeType(f.Class.Type())
		}
		candidates = w.outline.members(w.outline.find(receiver.name), receiver.args)
	}
	found := w.choose(f, candidates)
	if found != nil {
		return found
	}
	usual := &member{name: identifier(language.UsualName(w.Problem, w.Words, f, problem.CamelCase))}
	if f.IsMethod() {
		usual.name = methodName(usual.name)
	}
	for _, param := range f.Params {
		usual.params = append(usual.params, &member{result: parseType(w.paramType(f, param))})
	}
	return usual
}

// functionCandidates returns the members of every class, those of the likeliest class first.
func (w *writer) functionCandidates() (all []*member) {
	for _, c := range slices.Concat(outline{w.outline.find(w.Problem.Class), w.outline.find("Solution")}, w.outline) {
		if c == nil {
			continue
		}
		for _, m := range w.outline.members(c, nil) {
			if !c.is("abstract") || m.is("static") {
				m.owner = c
				all = append(all, m)
			}
		}
	}
	return all
}

// choose returns the candidate that the driver is likeliest to take for f, or nil.
func (w *writer) choose(f *problem.Function, candidates []*member) (best *member) {
	names, fields := acceptedNames(w.Problem, f)
	for _, name := range slices.Clone(names) {
		names = append(names, problem.CamelCase(name))
	}
	var least []int
	for _, m := range candidates {
		isMethod := !m.isField && slices.Contains(names, m.name) && len(m.params) == len(f.Params)
		isField := m.isField && slices.Contains(fields, m.name) && !m.is("private")
		if !isMethod && !isField {
			continue
		}
		distance := 0
		for i, param := range f.Params {
			distance += w.distance(param.Type, m.paramType(i))
		}
		spelling := slices.Index(names, m.name)
		faults := []int{count(distance >= unfit), count(isField), count(m.is("private")), spelling, distance}
		if best == nil || slices.Compare(faults, least) < 0 {
			best, least = m, faults
		}
	}
	return best
}

func count(isSo bool) int {
	if isSo {
		return 1
	}
	return 0
}

// madeType returns the Java type of a class's objects. The type arguments of a generic class are what its methods
// take and return in their places. It stays raw if they do not show that.
func (w *writer) madeType(t value.Type) javaType {
	c := w.outline.find(classNames(w.Problem, t)...)
	if c == nil {
		return javaType{name: w.typeName(t)}
	}
	made := javaType{name: c.name}
	if len(c.variables) == 0 {
		return made
	}
	var own []javaType
	for _, name := range c.variables {
		own = append(own, javaType{name: name})
	}
	members := w.outline.members(c, own)
	declared := w.Problem.FindClass(t.Name)
	meanings := map[string]value.Type{}
	for _, f := range append([]*problem.Function{declared.New}, declared.Methods...) {
		m := w.choose(f, members)
		if m == nil {
			continue
		}
		noteMeanings(meanings, f.Returns, m.result)
		for i, param := range f.Params {
			noteMeanings(meanings, param.Type, m.paramType(i))
		}
	}
	for _, name := range c.variables {
		meaning, isKnown := meanings[name]
		if !isKnown {
			return javaType{name: c.name}
		}
		made.args = append(made.args, w.variableType(meaning))
	}
	return made
}

// noteMeanings notes what each name in a Java type stands for in the declared type.
func noteMeanings(meanings map[string]value.Type, t value.Type, written javaType) {
	if t.Kind == value.KindOptional && written.name != "Optional" {
		t = t.Args[0]
	}
	if len(written.args) == 0 && t.Kind != value.KindVoid {
		meanings[written.name] = t
	}
	for i := range min(len(t.Args), len(written.args)) {
		noteMeanings(meanings, t.Args[i], written.args[i])
	}
}

// variableType returns the type as which the driver passes a value to a type variable.
func (w *writer) variableType(t value.Type) javaType {
	switch {
	case t.Kind == value.KindInt && w.prefersInteger:
		return javaType{name: "Integer"}
	case plainClasses[t.Kind] != "":
		return javaType{name: plainClasses[t.Kind]}
	case classNames(w.Problem, t) != nil:
		own := w.outline.find(classNames(w.Problem, t)...)
		return javaType{name: cmp.Or(own, &class{name: "Object"}).name}
	}
	return javaType{name: "Object"}
}

// written writes a type with its type arguments.
func (w *writer) written(t javaType) string {
	if t.name == arrayName {
		return w.written(t.arg(0)) + arrayName
	}
	if len(t.args) == 0 {
		return w.erased(t)
	}
	var args []string
	for _, arg := range t.args {
		args = append(args, w.written(arg))
	}
	return w.erased(t) + "<" + strings.Join(args, ", ") + ">"
}

// className writes the name of one of the submission's classes.
func (w *writer) className(c *class) string {
	if !w.mustRun {
		return c.name
	}
	if c.is("private") {
		w.inside = c.topLevel()
	}
	if c.outer != nil {
		return w.className(c.outer) + "." + c.name
	}
	w.first = cmp.Or(w.first, c)
	if c.packageName != w.first.packageName && c.packageName != "" {
		return c.packageName + "." + c.name
	}
	return c.name
}

// creation writes the start of a call to a constructor, with the diamond if the class is generic.
func (w *writer) creation(c *class, diamond string) string {
	if len(c.variables) == 0 {
		diamond = ""
	}
	name := w.className(c)
	if w.mustRun && c.outer != nil && !c.is("static") {
		return w.creation(c.outer, "") + "().new " + c.name + diamond
	}
	return "new " + name + diamond
}

// reach notes that the code uses a member.
func (w *writer) reach(m *member) {
	if m.is("private") {
		w.inside = m.owner.topLevel()
	}
}
