package javascript

import (
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// usedNames are those that written steps need, besides the submission's own.
var usedNames = strings.Fields("console item items makeList makeTree module newNode require undefined")

// form is how a submission has a function or a method.
type form struct {
	name string
	// isRead and isWritten say that a property stands for the method.
	isRead, isWritten bool
}

// stepWriter writes calls in the spelling and the form that a submission has for them.
type stepWriter struct {
	language.Listing
	code   string
	forms  map[*problem.Function]form
	format func(value.Type, value.Value) string
	// awaits says that each call may return a promise.
	awaits bool
}

func newStepWriter(l language.Listing) *stepWriter {
	w := &stepWriter{
		Listing: l.AvoidingNames(slices.Concat(reservedWords, usedNames)),
		code:    language.Code(l.Files),
		forms:   map[*problem.Function]form{},
		format:  func(t value.Type, v value.Value) string { return style.Format(t, v, l.Limit) },
	}
	for f, name := range l.Names(problem.CamelCase) {
		w.forms[f] = form{name: name}
		if f.IsMethod() {
			w.forms[f] = w.methodForm(f)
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
	var args []string
	for i, arg := range call.Arguments() {
		args = append(args, w.format(call.Function.Params[i].Type, arg))
	}
	form := w.forms[call.Function]
	code := form.name
	if call.Object != "" {
		code = string(call.Object) + "." + code
	}
	switch {
	case form.isWritten:
		return code + " = " + args[0]
	case !form.isRead:
		code += "(" + strings.Join(args, ", ") + ")"
	}
	if call.Function.IsConstructor() && !isArrowFunction(w.code, form.name) {
		return "new " + code
	}
	if w.awaits {
		return "await " + code
	}
	return code
}

func (w *stepWriter) statement(call *problem.Call) string {
	switch {
	case call.Makes != "":
		return "const " + string(call.Makes) + " = " + w.expression(call) + ";"
	case call.Function.Returns.Kind == value.KindIterable:
		return "[..." + w.expression(call) + "];"
	}
	return w.expression(call) + ";"
}

// matches reports whether some code has a pattern, in which NAME stands for a name.
func matches(code, pattern, name string) bool {
	return regexp.MustCompile(strings.ReplaceAll(pattern, "NAME", quote(name))).MatchString(code)
}

func isArrowFunction(code, name string) bool {
	return matches(code, `\bNAME\s*=\s*(\([^)]*\)|\w+)\s*=>`, name)
}

// methodForm reads from the source which form methods.cjs will find, and looks in the same order.
func (w *stepWriter) methodForm(f *problem.Function) form {
	const (
		method = `(?m)(^|[{};,])\s*(async\b)?[\s*]*NAME\s*\(.*\)\s*\{|` +
			`\bNAME\s*[=:]\s*(async\b|function\b|(\([^)]*\)|\w+)\s*=>)`
		property = `(?m)\b[gs]et\s+NAME\s*\(|\bthis\.NAME\s*=|^\s*NAME\s*[=:;]`
	)
	body := classBody(w.code, w.Problem.Names(f.Class.New), map[string]bool{})
	if body == "" {
		body = w.code // it is a constructor function, whose methods may be anywhere
	}
	for _, name := range w.Problem.Names(f) {
		if matches(body, method, name) {
			return form{name: name}
		}
	}
	isProperty := func(name string) bool {
		isDefined := func(f language.File) bool {
			return matches(string(f.Data), `defineProperty\(.*["']NAME["']`, name)
		}
		isInherited := name == "size" && matches(body, `extends\s+(Map|Set)\b`, "") ||
			name == "length" && matches(body, `extends\s+Array\b`, "")
		return matches(body, property, name) || isInherited || slices.ContainsFunc(w.Files, isDefined)
	}
	reads, writes := language.PropertyNames(w.Problem, f)
	if i := slices.IndexFunc(reads, isProperty); i >= 0 {
		return form{name: reads[i], isRead: true}
	}
	if i := slices.IndexFunc(writes, isProperty); i >= 0 {
		return form{name: writes[i], isWritten: true}
	}
	return form{name: problem.CamelCase(w.Words.Name(f.Name))}
}

// classBody returns the source of the classes with some names, followed by that of the classes which they extend.
// It takes a class to end at the first brace that starts a line.
func classBody(code string, names []string, seen map[string]bool) (body string) {
	for _, name := range names {
		if seen[name] {
			continue
		}
		seen[name] = true
		class := regexp.MustCompile(`(?s)\bclass\s+` + quote(name) + `\b([^{]*)\{.*?(?:\n\}|\z)`)
		match := class.FindStringSubmatch(code)
		if match != nil {
			body += match[0] + "\n" + classBody(code, language.Identifiers(match[1]), seen)
		}
	}
	return body
}
