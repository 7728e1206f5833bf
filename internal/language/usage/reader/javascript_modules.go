package reader

import (
	"path"
	"strings"

	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/language/usage"
)

func unquote(text string) string { return strings.Trim(text, "\"'`") }

func isRelative(module string) bool { return strings.HasPrefix(module, ".") }

// requiredAt returns the module of require("…") or import("…"), if that starts at i.
func (r *reader) requiredAt(i int) (module string, isRequired bool) {
	isRequired = r.is(i, "require", "import") && r.is(i+1, "(") && r.token(i+2).Kind == tokens.Text && r.is(i+3, ")")
	return unquote(r.text(i + 2)), isRequired
}

// readModule reads an import, a require or a list of exports, and reports whether one starts at i.
func (r *reader) readModule(i int) bool {
	if module, isRequired := r.requiredAt(i); isRequired {
		r.importModule(module, i)
		return true
	}
	isImport := r.is(i, "import") && !r.is(i+1, "(", ".")
	isList := r.is(i, "export") && r.is(i+1, "{", "*")
	if !isImport && !isList {
		return false
	}
	if isList && r.is(i+1, "{") && !r.is(r.after(i+1), "from") {
		r.skip(i, r.closer(i+1))
		r.defineExports(i + 1)
		return true
	}
	from := i + 1
	for !r.isEnd(from) && r.token(from).Kind != tokens.Text {
		from = r.after(from)
	}
	r.skip(i, from)
	module := unquote(r.text(from))
	r.importModule(module, i)
	for j := i + 1; j < from-1; j = r.after(j) {
		switch {
		case r.is(j, "{") && isList:
			r.defineExports(j)
		case r.is(j, "{"):
			r.bindMembers(j, module, 0)
		case r.isName(j) && !r.is(j, "as"):
			r.define(r.moduleAlias(r.text(j), module, nil))
		}
	}
	return true
}

// defineExports defines the new names in export { quick as sort }.
func (r *reader) defineExports(brace int) {
	exports := r.AddScope(usage.Scope{Class: usage.Exports})
	for _, item := range r.items(brace) {
		if r.is(item+1, "as") {
			r.defineIn(exports, usage.Definition{Name: r.text(item + 2), Kind: usage.Variable})
		}
	}
}

func (r *reader) importModule(module string, i int) {
	switch {
	case !isRelative(module):
		r.addImport(module, i)
	case !r.isOwnFile(module):
		r.addImport(stem(module), i)
	default:
		r.OwnImports = append(r.OwnImports, stem(module))
	}
}

// moduleAlias returns a name for a module, or for a member of it.
func (r *reader) moduleAlias(name, module string, members []string) usage.Definition {
	alias := usage.Definition{Name: name, Kind: usage.Alias, Target: members, MayBeOwn: isRelative(module)}
	if !alias.MayBeOwn {
		alias.Target = append([]string{path.Base(strings.TrimPrefix(module, "node:"))}, members...)
	}
	return alias
}

// bindMembers defines the names in { a, b as c } or { a, b: c }.
func (r *reader) bindMembers(brace int, module string, scope int) {
	r.skip(brace, r.closer(brace))
	for _, item := range r.items(brace) {
		name := item
		if r.is(item+1, "as", ":") {
			name = item + 2
		}
		if r.isName(name) {
			r.defineIn(scope, r.moduleAlias(r.text(name), module, []string{r.text(item)}))
		} else {
			r.bind(name, scope)
		}
	}
}

// bindRequired defines the names of a pattern, if its value is a module or one of the library's objects.
func (r *reader) bindRequired(pattern, value, scope int) bool {
	end := r.expressionEnd(value)
	module, isRequired := r.requiredAt(value)
	switch {
	case isRequired && end == value+3:
	case r.is(pattern, "{") && end == value && r.is(value, "Array", "JSON", "Math", "Number", "Object", "String"):
		module = r.text(value)
	default:
		return false
	}
	if r.is(pattern, "{") {
		r.bindMembers(pattern, module, scope)
		return true
	}
	if r.isName(pattern) {
		r.defineIn(scope, r.moduleAlias(r.take(pattern), module, nil))
	}
	return r.isName(pattern)
}
