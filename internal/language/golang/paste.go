package golang

import (
	_ "embed" // for the function that shows a result
	"fmt"
	"go/ast"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

// showTemplate is a function that follows pointers and runs iterables. It is given the parts that are needed.
//
//go:embed paste_show.txt
var showTemplate string

// reservedInPaste has the names that pasted code uses besides those of the submission.
const reservedInPaste = "t strings testing mayFail judgeShow"

const pasteFile = "steps_test.go"

// paste writes a test, since that runs beside a package of any name, with or without a main.
func paste(l language.Listing) string {
	w := newStepWriter(l)
	last := len(w.Calls) - 1
	var lines []string
	if slices.ContainsFunc(w.Calls[:last], func(step *problem.Case) bool { return step.Raises != nil }) {
		lines = append(lines, "mayFail := func(step func()) { defer func() { recover() }(); step() }")
	}
	isUsed := map[value.Ref]bool{}
	for _, step := range w.Calls {
		for _, name := range step.Call.Uses() {
			isUsed[name] = true
		}
	}
	for _, step := range w.Calls[:last] {
		lines = append(lines, w.earlierStep(step, isUsed[step.Call.Makes]))
	}
	tester := "t"
	for w.names[tester] {
		tester += "t"
	}
	lines = append(lines, w.lastStep(w.Calls[last], tester)...)
	code := fmt.Sprintf("\nfunc TestSteps(%s *testing.T) {\n\t%s\n}\n", tester, strings.Join(lines, "\n\t"))
	code += w.suppliedDeclarations()
	if len(w.showNeeds) > 0 {
		code += "\n" + fillTemplate(showTemplate, w.showNeeds)
	}
	return w.pasteHead() + importBlock(w.importsOf(code)) + strings.TrimSuffix(code, "\n")
}

var plainFileName = lazy.Regexp(`^[\w.-]+$`)

func (w *stepWriter) pasteHead() string {
	command := "go test -v -vet=off"
	for _, file := range w.files {
		name := text.Line(path.Base(file.Name))
		if !plainFileName().MatchString(name) {
			name = "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
		}
		command += " " + name
	}
	return fmt.Sprintf("// Save this as %[1]s beside your solution, and run: %[2]s %[1]s\npackage %[3]s\n",
		pasteFile, command, w.files[0].syntax.Name.Name)
}

// importsOf returns the packages that some pasted code mentions.
func (w *stepWriter) importsOf(code string) map[string]string {
	imports := maps.Clone(w.usedImports)
	for _, name := range []string{"fmt", "reflect", "strings", "testing"} {
		imports[name] = name
	}
	isMentioned := map[string]bool{}
	for node := range ast.Preorder(parseDeclarations(code)) {
		if selector, isSelector := node.(*ast.SelectorExpr); isSelector {
			isMentioned[identName(selector.X)] = true
		}
	}
	maps.DeleteFunc(imports, func(name, _ string) bool { return !isMentioned[name] })
	return imports
}

func (w *stepWriter) earlierStep(step *problem.Case, makesUsedObject bool) string {
	c := w.findCallee(step.Call.Function)
	code := w.expression(step.Call, c, w.arguments(step.Call, c))
	switch {
	case makesUsedObject:
		code = w.assignment(step, c) + code
	case !c.isCalled && len(step.Call.Function.Params) == 0:
		code = "_ = " + code
	}
	if step.Raises != nil {
		return "mayFail(func() { " + code + " })"
	}
	return code
}

// lastStep writes statements that log what a call returns, and the arguments that it should change.
func (w *stepWriter) lastStep(step *problem.Case, tester string) (lines []string) {
	f := step.Call.Function
	c := w.findCallee(f)
	args := w.arguments(step.Call, c)
	var after []string
	for i, param := range f.Params {
		if !param.Changed || args[i] == "nil" {
			continue
		}
		variable := fmt.Sprint("argument", i+1)
		lines = append(lines, variable+" := "+args[i])
		args[i] = variable
		label := w.Words.Name(param.Name) + " is now"
		after = append(after, fmt.Sprintf("%s.Log(%q, %s)", tester, label, w.shown(variable, typeRef{}, param.Type)))
	}
	code := w.expression(step.Call, c, args)
	hasResult := len(c.results) > 0 || !c.isKnown && f.Returns.Kind != value.KindVoid
	if !hasResult || !c.isCalled && len(args) > 0 {
		return slices.Concat(lines, []string{code}, after)
	}
	var result typeRef
	if len(c.results) > 0 {
		result = c.results[0].typeRef
	}
	return slices.Concat(lines, []string{tester + ".Log(" + w.shown(code, result, f.Returns) + ")"}, after)
}

// shown passes an expression through judgeShow if fmt would print some part of it as an address, and notes what
// judgeShow must be able to do.
func (w *stepWriter) shown(expression string, r typeRef, t value.Type) string {
	needs := map[string]bool{
		"pointers": slices.ContainsFunc([]value.Kind{value.KindOptional, value.KindLinked, value.KindTree}, t.Has),
	}
	if t.Kind == value.KindIterable {
		params, _ := w.underlying(r).signature()
		switch w.underlying(r).expr.(type) {
		case *ast.ArrayType:
		case *ast.ChanType:
			needs["channels"] = true
		case *ast.FuncType:
			needs["generators"] = len(params) == 0
			needs["sequences"] = true
		default: // such as iter.Seq[int] or any
			needs["channels"] = w.isInterface(r) || identName(r.expr) == "any"
			needs["sequences"] = true
		}
	}
	maps.DeleteFunc(needs, func(_ string, isNeeded bool) bool { return !isNeeded })
	if len(needs) == 0 {
		return expression
	}
	maps.Copy(w.showNeeds, needs)
	w.showNeeds["maps"] = w.showNeeds["maps"] || t.Has(value.KindMap)
	if t.Has(value.KindBigInt) {
		w.showNeeds["pointers"] = true
		w.showNeeds["bigints"] = true
	}
	return "judgeShow(" + expression + ")"
}
