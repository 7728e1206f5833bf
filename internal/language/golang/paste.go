package golang

import (
	_ "embed" // for the function that shows a result
	"fmt"
	"go/ast"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
)

// showFunction follows pointers and runs iterables, where fmt would print their addresses.
//
//go:embed paste_show.txt
var showFunction string

// reservedInPaste has the names that pasted code uses besides those of the submission.
const reservedInPaste = "t testing mayFail judgeShow"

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
	if slices.Contains(language.Identifiers(code), "judgeShow") {
		code += "\n" + showFunction
	}
	return w.pasteHead() + importBlock(w.importsOf(code)) + strings.TrimSuffix(code, "\n")
}

var plainFileName = regexp.MustCompile(`^[\w.-]+$`)

func (w *stepWriter) pasteHead() string {
	command := "go test -v -vet=off"
	for _, file := range w.files {
		name := text.Line(path.Base(file.Name))
		if !plainFileName.MatchString(name) {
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
	for _, name := range []string{"fmt", "reflect", "testing"} {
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
		after = append(after, fmt.Sprintf("%s.Log(%q, %s)", tester, label, shown(variable, param.Type.Has)))
	}
	code := w.expression(step.Call, c, args)
	hasResult := len(c.results) > 0 || !c.isKnown && f.Returns.Kind != value.KindVoid
	if !hasResult || !c.isCalled && len(args) > 0 {
		return slices.Concat(lines, []string{code}, after)
	}
	has := func(kind value.Kind) bool {
		if kind == value.KindIterable && len(c.results) > 0 {
			if _, isSlice := w.underlying(c.results[0].typeRef).expr.(*ast.ArrayType); isSlice {
				return false
			}
		}
		return f.Returns.Has(kind)
	}
	return slices.Concat(lines, []string{tester + ".Log(" + shown(code, has) + ")"}, after)
}

// shown passes an expression through judgeShow if its type has some part that fmt would print as an address.
func shown(expression string, has func(value.Kind) bool) string {
	kinds := []value.Kind{value.KindOptional, value.KindLinked, value.KindTree, value.KindIterable}
	if slices.ContainsFunc(kinds, has) {
		return "judgeShow(" + expression + ")"
	}
	return expression
}
