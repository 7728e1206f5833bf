package cpp

import (
	"bytes"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
)

// program is the code to paste, as far as it has been written.
type program struct {
	*script
	headers map[string]bool
	// helpers has the functions that make nodes, by name.
	helpers map[string]string
	lines   []string
	// variables has the names that are taken.
	variables map[string]bool
}

// paste writes a main that makes the calls of a listing. It writes nothing if an argument has too many nodes for that.
func paste(l language.Listing) string {
	g := &program{
		script:    newScript(l, "std::"),
		headers:   map[string]bool{"iostream": true, "exception": true},
		helpers:   map[string]string{},
		variables: map[string]bool{},
	}
	calls := g.listing.Calls
	for _, step := range calls {
		if !value.CanCode(value.List(step.Call.Arguments())) {
			return ""
		}
		g.variables[string(step.Call.Makes)] = true
	}
	isMethodOfSolution := func(step *problem.Case) bool {
		return step.Call.Function.Class == nil && g.form(step.Call.Function).isMember && g.problem.Class != ""
	}
	if slices.ContainsFunc(calls, isMethodOfSolution) {
		g.add("static %s solution;", g.problem.Class)
	}
	for _, step := range calls[:len(calls)-1] {
		statement := g.statement(step.Call, g.arguments(step.Call))
		if step.Raises != nil {
			statement = "try { " + statement + " } catch (...) {}"
		}
		g.add("%s", statement)
	}
	g.addLast(calls[len(calls)-1])
	return g.whole()
}

func (g *program) add(format string, args ...any) {
	g.lines = append(g.lines, fmt.Sprintf(format, args...))
}

// block adds some lines between braces.
func (g *program) block(head string, inside func()) {
	g.add("%s {", head)
	first := len(g.lines)
	inside()
	for i := first; i < len(g.lines); i++ {
		g.lines[i] = "    " + g.lines[i]
	}
	g.add("}")
}

// variable returns a name that is not taken.
func (g *program) variable(stem string) string {
	name := stem
	for number := 2; g.variables[name] || g.isReserved(name); number++ {
		name = fmt.Sprint(stem, number)
	}
	g.variables[name] = true
	return name
}

func (g *program) isReserved(name string) bool {
	isCallable := func(f *problem.Function) bool { return !f.IsMethod() && slices.Contains(g.problem.Names(f), name) }
	return slices.Contains(reservedNames, name) || slices.Contains(localNames, name) ||
		slices.ContainsFunc(g.problem.Callables(), isCallable)
}

func (g *program) matches(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(g.all, func(s *source) bool { return pattern.Match(s.Data) })
}

var (
	thrownText = lazy.Regexp(`\bthrow[\s(]*("|(std::)?string\b)`)
	intAsMacro = lazy.Regexp(`#\s*define\s+int\b`)
)

// addLast makes the last call, and prints what it gives or throws.
func (g *program) addLast(step *problem.Case) {
	f := step.Call.Function
	args := g.arguments(step.Call)
	const shownBytes = 200
	outcome := Language().Calls.ShowOutcome(step, g.words, shownBytes)
	if outcome != "" {
		g.add("// If it is right, this call %s.", outcome)
	}
	g.block("try", func() {
		call := g.expression(step.Call, args)
		switch {
		case f.HasResult() && isPrintable(f.Returns):
			g.printLine("", call, f.Returns)
		case f.HasResult():
			g.add("auto&& result = %s;", call)
			g.printLine("", "result", heldAs(f.Returns, g.form(f).result))
		default:
			g.add("%s", g.statement(step.Call, args))
			if len(step.Changes) == 0 && !step.Prints {
				g.add(`std::cout << "no error\n";`)
			}
		}
		for i, param := range f.Params {
			isChecked := func(change problem.Keyword) bool { return change.Name == param.Name }
			if slices.ContainsFunc(step.Changes, isChecked) {
				g.printLine(g.words.Name(param.Name)+": ", args[i], heldAs(param.Type, g.form(f).params[i]))
			}
		}
	})
	catch := func(what, message string) {
		g.lines = g.lines[:len(g.lines)-1]
		g.block("} catch ("+what+" error)", func() { g.add(`std::cout << "error: " << %s << '\n';`, message) })
	}
	catch("const std::exception&", "error.what()")
	if g.matches(thrownText()) {
		catch("const char*", "error")
		catch("const std::string&", "error")
	}
}

// whole puts the main together with what it needs, and says where it goes.
func (g *program) whole() string {
	var code strings.Builder
	for _, header := range sortedKeys(g.headers) {
		fmt.Fprintf(&code, "#include <%s>\n", header)
	}
	own := g.all.filter(func(s *source) bool { return !s.isModule })
	var lacking string
	for _, n := range nodes {
		d, module := g.ownNode(n)
		if d == nil {
			lacking += n.supplied(g.problem, g.all, g.nodeForm())
		} else if module.isModule && !slices.Contains(g.all.reachAll(own), module) {
			lacking += `#include "` + module.Name + "\"\n"
		}
	}
	comment := "Paste this at the end of your file"
	units := g.units()
	if len(own) > 0 && (lacking != "" || len(units) > 1 || len(own) > 1) {
		comment = "Save this as a new file beside " + own[0].Name + ", and compile only the new file"
		code.WriteString(lacking + includeUnits(units))
	} else if slices.ContainsFunc(own, (*source).hasMain) {
		comment += ", in place of your main"
	}
	for _, name := range sortedKeys(g.helpers) {
		code.WriteString("\n" + g.helpers[name])
	}
	result := "int"
	if g.matches(intAsMacro()) {
		result = "signed"
	}
	fmt.Fprintf(&code, "\n%s main() {\n    %s\n}\n", result, strings.Join(g.lines, "\n    "))
	return language.Comment("//", comment+".") + code.String()
}

// nodeForm returns the form that the submission was built with.
func (g *program) nodeForm() nodeForm {
	if g.listing.Built == nil {
		return wideNodes
	}
	supplied, _ := fs.ReadFile(g.listing.Built, nodesHeader) // there is none if no node was supplied
	if bytes.Contains(supplied, []byte(leetCodeNodes+" val;")) {
		return leetCodeNodes
	}
	return wideNodes
}

// units returns the files that make up the solution.
func (g *program) units() sources {
	var chosen sources
	for _, f := range g.problem.Callables() {
		host, _ := g.all.hostOf(g.problem, f) // the submission has been built, so there is no error
		if host != nil && !slices.Contains(chosen, host) {
			chosen = append(chosen, host)
		}
	}
	isDriver := func(s *source) bool { return s.isModule && s.hasMain() }
	return g.all.supporting(cpp, chosen).filter(func(s *source) bool { return !isDriver(s) })
}

func includeUnits(units sources) (code string) {
	for _, unit := range units {
		code += `#include "` + unit.Name + "\"\n"
	}
	if slices.ContainsFunc(units, (*source).hasMain) {
		return "#define main your_main\n" + code + "#undef main\n"
	}
	return code
}
