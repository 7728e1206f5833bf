package golang

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

// stepWriter writes the calls of a listing in a submission's own names and types.
type stepWriter struct {
	literals
	language.Listing
	// files are those of the solution's package.
	files []sourceFile
	usual *notation
	// showNeeds has the parts of showTemplate that pasted code needs.
	showNeeds map[string]bool
}

// callee is what a submission has for a function, a constructor or a method.
type callee struct {
	// name is a whole expression for a zero value.
	name            string
	params, results []member
	// isCalled is false in a field and in a zero value.
	isCalled bool
	// isKnown says that params and results are as the source declares them.
	isKnown bool
}

// newStepWriter takes the starter for the submission where there is none, or where it cannot be read.
func newStepWriter(l language.Listing) *stepWriter {
	job := language.Job{Problem: l.Problem, Files: l.Files, Modules: language.SuppliedFiles(l.Problem, ".go")}
	var s *source
	var root string
	var err error
	if len(l.Files) > 0 {
		s, root, _, err = parseJob(job)
	}
	if s == nil || err != nil {
		code := "package main\n" + skeleton(newNotation(l.Problem, l.Words), nil)
		s, _ = parse([]language.File{{Name: language.StarterName(l.Problem, ".go"), Data: []byte(code)}})
		root = "."
	}
	found := newSolution(l.Problem, s, root)
	reserved := strings.Fields(reservedParams + " " + reservedFunctions + " " + reservedInPaste)
	return &stepWriter{
		literals: literals{solution: found, objects: map[value.Ref]typeRef{}},
		Listing:  l.AvoidingNames(slices.AppendSeq(reserved, maps.Keys(found.names))),
		files:    s.packages[root], usual: newNotation(l.Problem, l.Words), showNeeds: map[string]bool{},
	}
}

func steps(l language.Listing) []string {
	w := newStepWriter(l)
	w.isForReading = true
	lines := make([]string, len(w.Calls))
	for i, step := range w.Calls {
		c := w.findCallee(step.Call.Function)
		lines[i] = w.assignment(step, c) + w.expression(step.Call, c, w.arguments(step.Call, c))
	}
	return lines
}

func (w *stepWriter) findCallee(f *problem.Function) callee {
	var found member
	switch {
	case f.IsMethod():
		found = w.findMethod(f)
		if found.name != "" && !w.isFunction(found) {
			return callee{name: found.name, params: []member{found}, results: []member{found}}
		}
	case f.IsConstructor():
		class := w.classes[f.Class.Name]
		if class.constructor.name == "" && w.hasZeroValue(f.Class) {
			return callee{name: "new(" + w.spell(w.base(class.own)) + ")"}
		}
		found = member{name: w.callee(class.constructor), typeRef: class.constructor.typeRef}
	default:
		function := w.findFunction(f)
		found = member{name: w.callee(function), typeRef: function.typeRef}
		if class, method, isMethod := strings.Cut(function.name, "."); isMethod {
			found.name = fmt.Sprintf("new(%s).%s", class, method)
		}
	}
	if found.name == "" {
		return callee{name: w.usual.name(f), isCalled: true}
	}
	params, results := w.underlying(found.typeRef).signature()
	isSequence := f.Returns.Kind == value.KindIterable && len(f.Params) == 0 && len(params) == 1 && len(results) == 0
	if isSequence {
		return callee{name: found.name, results: []member{found}}
	}
	return callee{name: found.name, params: params, results: results, isCalled: true, isKnown: found.expr != nil}
}

// findMethod returns a member whose name starts with a type assertion if the constructor's interface lacks it.
func (w *stepWriter) findMethod(f *problem.Function) member {
	receivers := w.classes[f.Class.Name].receivers
	for i, r := range receivers {
		found, ok := w.findMember(r, f)
		if ok && i > 0 && w.isInterface(receivers[0].typeRef) {
			found.name = "(" + w.newSpeller().receiverType(r) + ")." + found.name
		}
		if ok {
			return found
		}
	}
	return member{}
}

func (w *stepWriter) arguments(call *problem.Call, c callee) (args []string) {
	for i, arg := range call.Arguments() {
		var r typeRef
		if i < len(c.params) {
			r = c.params[i].typeRef
		}
		args = append(args, text.Clip(w.write(r, call.Function.Params[i].Type, arg, false), w.Limit))
	}
	return args
}

// expression writes a call, or what stands for one.
func (w *stepWriter) expression(call *problem.Call, c callee, args []string) string {
	code := c.name
	if call.Object != "" {
		code = string(call.Object) + "." + code
	}
	switch {
	case c.isCalled && isVariadic(c.params) && len(args) == len(c.params):
		return code + "(" + strings.Join(args, ", ") + "...)"
	case c.isCalled:
		return code + "(" + strings.Join(args, ", ") + ")"
	case len(args) == 1:
		return code + " = " + args[0]
	}
	return code
}

// assignment writes what comes before a call that makes an object, and notes the type of that.
func (w *stepWriter) assignment(step *problem.Case, c callee) string {
	name := step.Call.Makes
	if name == "" || step.Raises != nil {
		return ""
	}
	if len(c.results) == 0 {
		w.objects[name] = w.usualType(step.Call.Function.Returns)
		return string(name) + " := "
	}
	w.objects[name] = c.results[0].typeRef
	return string(name) + strings.Repeat(", _", len(c.results)-1) + " := "
}
