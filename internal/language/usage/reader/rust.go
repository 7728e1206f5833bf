package reader

import (
	"slices"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/language/usage"
	"github.com/judge/judge/internal/problem"
)

func (r *reader) readRust(i int) {
	if r.here().kind == inMatch && !r.isEnd(i) && !r.is(i, ",") {
		r.readArm(i)
		if r.isRead[i] {
			return
		}
	}
	if r.isName(i) && r.is(i+1, ":") && !r.isSeparator(i-1) {
		return // a field in Point { x: 1 }, or a type's parameter
	}
	if r.is(i-1, ",") && r.is(i+1, "=") {
		return // an argument with a name, as format! takes
	}
	if r.readRustControl(i) || r.readItem(i) {
		return
	}
	startsClosure := r.is(i, "|", "||") && !r.endsValue(i-1) && !r.is(i-1, "?", ">")
	switch {
	case r.is(i, "let"):
		r.readLet(i)
	case startsClosure:
		r.readClosure(i)
	default:
		r.readWord(i)
	}
}

func (r *reader) readRustControl(i int) bool {
	switch word := r.text(i); word {
	case "for":
		in := r.find(i, "in", "{", ";")
		if r.is(in, "in") { // and not "impl Trait for", or "for<'a>"
			r.mark(problem.ConstructFor, i)
			body := r.blockAfter(in)
			r.enterScope(inExpression, r.closer(body))
			r.bindRust(i+1, in, "", body)
		}
	case "while", "loop":
		r.mark(problem.ConstructWhile, i)
	case "if", "break", "continue":
		r.mark(problem.Construct(word), i)
	case "match":
		r.mark(problem.ConstructSwitch, i)
		r.planned[r.blockAfter(i)] = r.inner(inMatch)
	default:
		return false
	}
	return true
}

// blockAfter returns the brace that starts a body, passing over those of an "if" or the like in the expression before.
func (r *reader) blockAfter(keyword int) int {
	owed := 0
	for i := keyword + 1; ; i = r.after(i) {
		switch {
		case r.isEnd(i) || r.is(i, ";"):
			return i
		case r.is(i, "if", "match", "unsafe") || r.is(i, "else") && r.is(i+1, "{"):
			owed++
		case r.is(i, "{") && owed == 0:
			return i
		case r.is(i, "{"):
			owed--
		}
	}
}

// bindRust defines the variables of the pattern that lies before the token end. They hold from the token from.
func (r *reader) bindRust(first, end int, typeName string, from int) {
	if r.is(first, "mut") {
		first++
	}
	if end != first+1 {
		typeName = ""
	}
	for i := first; i < end; i++ {
		if r.is(i, "|") {
			r.take(i)
		}
		if !r.isName(i) || unicode.IsUpper(rune(r.text(i)[0])) || r.is(i-1, "::") || r.is(i+1, "::", "(", "!") {
			continue
		}
		name := r.take(i)
		isField := r.is(i+1, ":") && i+1 < end
		if !isField {
			r.define(usage.Definition{Name: name, Kind: usage.Variable, Type: typeName, From: r.position(from)})
		}
	}
}

// bindTyped reads a pattern that may be followed by a type, and returns the token after the pattern.
func (r *reader) bindTyped(first, from int) (next int) {
	next = r.find(first, ":", ",", "|", "=", ";")
	typeName := ""
	if r.is(next, ":") {
		typeName = r.rustType(next + 1)
	}
	r.bindRust(first, next, typeName, from)
	return next
}

// rustType returns the name of the type that starts at i, through references.
func (r *reader) rustType(i int) string {
	for r.is(i, "&", "&&", "mut") || strings.HasPrefix(r.text(i), "'") {
		i++
	}
	prefix := ""
	if r.is(i, "std") {
		prefix = usage.LibraryPrefix
	}
	for r.is(i+1, "::") {
		i += 2
	}
	switch {
	case r.is(i, "["):
		return "slice"
	case r.is(i, "Self"):
		return r.here().class
	case r.isName(i):
		return prefix + r.text(i)
	}
	return ""
}

func (r *reader) readLet(i int) {
	end := r.find(i, ":", "=", ";")
	if r.is(i-1, "if", "while", "&&") {
		body := r.blockAfter(end)
		r.enterScope(inExpression, r.closer(body))
		r.bindRust(i+1, end, "", r.find(end, "&&", "{", ";"))
		return
	}
	semicolon := r.find(end, ";")
	typeName := ""
	switch {
	case r.is(end, ":"):
		typeName = r.rustType(end + 1)
	case r.is(end+1, "vec") && r.after(end+3) == semicolon:
		typeName = "Vec"
	case r.is(end+2, "::") && r.is(end+3, "new") && r.after(end+4) == semicolon && isCollection(r.text(end+1)):
		typeName = r.text(end + 1)
	}
	r.bindRust(i+1, end, typeName, semicolon)
}

// isCollection reports whether a type's new is known to give a value of the type itself.
func isCollection(name string) bool {
	return slices.Contains([]string{
		"BTreeMap", "BTreeSet", "BinaryHeap", "HashMap", "HashSet", "String", "Vec", "VecDeque",
	}, name)
}

func (r *reader) readClosure(i int) {
	r.mark(problem.ConstructLambda, i)
	last := i
	if r.is(i, "|") {
		last = r.find(i+1, "|", ";")
		r.take(last)
	}
	body := last + 1
	if r.is(body, "->") {
		body = r.find(body, "{", ";")
	}
	r.enterFunction(false, r.rustExpressionEnd(body))
	for parameter := i + 1; parameter < last; parameter++ {
		parameter = r.bindTyped(parameter, i)
		for parameter < last && !r.is(parameter, ",") {
			parameter = r.afterItem(parameter)
		}
	}
}

// rustExpressionEnd is expressionEnd, but passes over the commas in a closure's parameters and in type arguments.
func (r *reader) rustExpressionEnd(i int) int {
	for !r.isEnd(i) && !r.is(i, ",", ";") {
		if r.is(i, "|") && !r.endsValue(i-1) {
			i = r.find(i+1, "|", ";")
		}
		if !r.isEnd(i) {
			i = max(r.after(i), r.afterTypeArguments(i))
		}
	}
	return i - 1
}

// readArm starts one arm of a match. An arm with a guard is no if statement.
func (r *reader) readArm(i int) {
	arrow := r.find(i, "=>")
	end := r.rustExpressionEnd(arrow + 1)
	// An arm that ends in a block needs no comma.
	if next := r.find(arrow+1, "=>", ","); r.is(next, "=>") {
		endsBlock := func(i int) bool { return r.is(i, "}") && !r.is(i+1, "=>", "|", "if") }
		for end = next; end > arrow && !endsBlock(end); {
			end = r.opener(end) - 1
		}
	}
	r.enterScope(inExpression, max(end, arrow))
	guard := r.find(i, "if", "=>")
	r.take(guard)
	r.bindRust(i, guard, "", i)
}
