package python

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
)

// usedNames are those that written steps need, besides the submission's own.
var usedNames = strings.Fields(`Exception abs bool float hash int islice iter len
	list next print repr reversed set str`)

// topLevelLine matches the lines that give a file its names.
var topLevelLine = lazy.Regexp(`(?m)^((from|import)\s.*|(def|class)\s+\w+|\w+\s*[:=])`)

// form writes a call from the code for its object and for its arguments.
type form func(object string, args []string) string

// stepWriter writes calls in the spelling and the form that a submission has for them.
type stepWriter struct {
	language.Listing
	code string
	// reserved has the names that no variable may have.
	reserved []string
	forms    map[*problem.Function]form
	format   func(value.Type, value.Value) string
}

func newStepWriter(l language.Listing) *stepWriter {
	w := &stepWriter{code: language.Code(l.Files), forms: map[*problem.Function]form{}}
	// An object called deque would hide the deque that the file imports.
	topLevel := language.Identifiers(strings.Join(topLevelLine().FindAllString(w.code, -1), " "))
	w.reserved = slices.Concat(reservedWords, usedNames, topLevel)
	w.Listing = l.AvoidingNames(w.reserved)
	w.format = func(t value.Type, v value.Value) string { return style.Format(t, v, l.Limit) }
	for f, name := range l.Names(problem.SnakeCase) {
		if f.IsMethod() {
			w.forms[f] = w.methodForm(f)
		} else if slices.Contains(reservedWords, name) {
			w.forms[f] = calling(fmt.Sprintf("globals()[%q]", name))
		} else {
			w.forms[f] = calling(name)
		}
	}
	return w
}

func steps(l language.Listing) []string {
	w := newStepWriter(l)
	lines := make([]string, len(w.Calls))
	for i, step := range w.Calls {
		lines[i] = w.statement(step.Call)
	}
	return lines
}

func (w *stepWriter) expression(call *problem.Call) string {
	return w.forms[call.Function](string(call.Object), arguments(w.Words.Call(call), w.format))
}

func (w *stepWriter) statement(call *problem.Call) string {
	switch {
	case call.Makes != "":
		return string(call.Makes) + " = " + w.expression(call)
	case call.Function.Returns.Kind == value.KindIterable:
		return "list(" + w.expression(call) + ")"
	}
	return w.expression(call)
}

func calling(name string) form {
	return func(object string, args []string) string {
		if object != "" {
			object += "."
		}
		return object + name + "(" + strings.Join(args, ", ") + ")"
	}
}

var keywordPrefix = lazy.Regexp(`^\w+=`)

// operating returns the form that puts the object and the arguments into a format. It has no place for keywords.
func operating(format string) form {
	return func(object string, args []string) string {
		operands := []any{object}
		for _, arg := range args {
			operands = append(operands, keywordPrefix().ReplaceAllString(arg, ""))
		}
		return fmt.Sprintf(format, operands...)
	}
}

// methodForm reads from the source which form judge_methods.py will find, and looks in the same order.
func (w *stepWriter) methodForm(f *problem.Function) form {
	body := classBody(w.code, w.Problem.Names(f.Class.New), map[string]bool{})
	has := func(pattern, name string) bool {
		return regexp.MustCompile(strings.ReplaceAll(pattern, "NAME", regexp.QuoteMeta(name))).MatchString(body)
	}
	const (
		method   = `\bdef\s+NAME\s*[(\[]`
		property = `@[\w.]*property\s+def\s+NAME\s*\(|(?m)^\s+NAME\s*=\s*property\b`
		alias    = `(?m)^\s+NAME\s*=\s*[a-z_]\w*\s*$`
		field    = `\bself\.NAME\s*[:=,]|(?m)^\s+NAME\s*[:=]`
	)
	reads, writes := language.PropertyNames(w.Problem, f)
	for _, name := range acceptedNames(w.Problem, f) {
		if has(property, name) && slices.Contains(reads, name) {
			return operating("%s." + name)
		}
		if has(method, name) || has(alias, name) && !has(`\bself\.NAME\s*=`, name) {
			return calling(name)
		}
	}
	special := specialFormOf(f)
	for _, name := range special.methods {
		if has(`\bNAME\s*[(=]`, name) || isInherited(body, name) {
			return operating(special.code)
		}
	}
	for _, name := range reads {
		if has(property, name) || has(field, name) {
			return operating("%s." + name)
		}
	}
	for _, name := range writes {
		if has(property, name) || has(field, name) {
			return operating("%s." + name + " = %s")
		}
	}
	usual := methodName(w.Words.Function(f))
	if slices.Contains(special.methods, usual) {
		return operating(special.code)
	}
	return calling(usual)
}

var (
	containerBase = lazy.Regexp(`(?m)^class\s.*[(,.]\s*(list|dict|set|deque|OrderedDict|UserList|UserDict)\b`)
	dataclass     = lazy.Regexp(`(?m)^@(dataclasses\.)?dataclass\b`)
)

// isInherited reports whether the standard library gives a special method to the class with this source.
func isInherited(body, special string) bool {
	ofContainers := []string{"__len__", "__contains__", "__iter__", "__getitem__", "__setitem__", "__delitem__"}
	if slices.Contains(ofContainers, special) {
		return containerBase().MatchString(body)
	}
	return (special == "__eq__" || special == "__repr__") && dataclass().MatchString(body)
}

// classBody returns the source of the classes with some names, followed by that of the classes which they extend.
func classBody(code string, names []string, seen map[string]bool) (body string) {
	for _, name := range names {
		if seen[name] {
			continue
		}
		seen[name] = true
		head := `(?m)^(?:@.*\n)*class\s+` + regexp.QuoteMeta(name) + `\b([^:]*):.*\n`
		class := regexp.MustCompile(head + `(?:[ \t].*\n|\n)*`)
		match := class.FindStringSubmatch(code)
		if match != nil {
			body += match[0] + classBody(code, language.Identifiers(match[1]), seen)
		}
	}
	return body
}
