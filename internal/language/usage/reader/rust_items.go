package reader

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/language/usage"
	"github.com/judge/judge/internal/problem"
)

// readItem reads the head of a function, type, module or the like in Rust, and reports whether one starts at i.
func (r *reader) readItem(i int) bool {
	switch {
	case r.is(i, "#"):
		r.readAttribute(i)
	case r.is(i, "use"):
		end := r.find(i, ";")
		r.skip(i, end)
		r.readUse(i+1, nil)
	case r.is(i, "impl") && r.is(i-1, "", ";", "{", "}", "]", "unsafe"):
		r.readImpl(i)
	case r.is(i, "macro_rules") && r.is(i+1, "!"):
		r.define(usage.Definition{Name: r.take(i+2) + "!", Kind: usage.Variable})
	case r.is(i, "static") && r.is(i+1, "mut"):
		r.mark(problem.ConstructGlobal, i)
		r.define(usage.Definition{Name: r.take(i + 2), Kind: usage.Variable})
	case !r.isName(i + 1):
		return false
	case r.is(i, "fn"):
		r.readRustFunction(i)
	case r.is(i, "struct", "enum", "union", "trait"):
		r.readRustType(i)
	case r.is(i, "mod"):
		// What a module defines is left in the scope around it.
		r.define(usage.Definition{Name: r.take(i + 1), Kind: usage.Namespace})
		r.planned[i+2] = r.inner(inFile)
	case r.is(i, "const", "static") && r.is(i+2, ":"), r.is(i, "type"):
		r.define(usage.Definition{Name: r.take(i + 1), Kind: usage.Variable})
	default:
		return false
	}
	return true
}

// readAttribute passes over an attribute, and over the item after it if that is one of the student's tests.
func (r *reader) readAttribute(i int) {
	open := r.find(i, "[", ";")
	end := r.closer(open)
	if r.is(open+1, "test") || r.is(open+1, "cfg") && r.is(open+3, "test") {
		end = r.closer(r.find(end+1, "{", ";"))
	}
	r.skip(i, end)
}

// readUse reads a tree such as collections::{HashMap, HashSet as Set}, which lies beneath a path.
func (r *reader) readUse(i int, path []string) {
	path = slices.Clone(path)
	for ; r.isWord(i) && !r.is(i, "as") || r.is(i, "::"); i++ {
		if !r.is(i, "::", "self", "super", "crate") {
			path = append(path, r.text(i))
		}
	}
	if r.is(i, "{") {
		for _, item := range r.items(i) {
			r.readUse(item, path)
		}
		return
	}
	if len(path) == 0 {
		return
	}
	isLibrary := slices.Contains([]string{"std", "core", "alloc"}, path[0])
	alias := usage.Definition{Name: path[len(path)-1], Kind: usage.Alias, Target: path, MayBeOwn: !isLibrary}
	if r.is(i, "*") {
		alias.Name = usage.Wildcard
	} else if r.is(i, "as") {
		alias.Name = r.text(i + 1)
	}
	r.define(alias)
	if isLibrary || !r.isOwnFile(path[0]) {
		r.addImport(strings.Join(path, "."), i-1)
	}
}

func (r *reader) readImpl(i int) {
	brace := r.find(i, "{", ";")
	start := r.afterAngles(i + 1)
	var bases []string
	if keyword := r.find(start, "for", "where", "{", ";"); r.is(keyword, "for") {
		r.take(keyword)
		bases = []string{r.rustType(start)}
		start = keyword + 1
	}
	name := r.rustType(start)
	isParameter := false
	for j := i + 1; j < r.afterAngles(i+1); j++ {
		isParameter = isParameter || r.is(j, name) && r.is(j-1, "<", ",")
	}
	if name == "" || name == "slice" || isParameter {
		name, bases = usage.AnyClass, nil
	}
	r.planClass(brace, name, bases)
}

func (r *reader) readRustFunction(i int) {
	open := r.find(r.afterAngles(i+2), "(", ";")
	body := r.find(open, "{", ";")
	function := usage.Definition{Name: r.take(i + 1), Kind: usage.Prototype}
	if r.is(body, "{") {
		function.Kind = usage.Function
	}
	scope := r.here().scope
	function.Body = r.enterFunction(true, r.closer(body))
	for _, parameter := range r.items(open) {
		next := r.bindTyped(parameter, i)
		if !r.is(next-1, "self") {
			function.MinArgs++
		}
	}
	function.MaxArgs = function.MinArgs
	r.defineIn(scope, function)
}

func (r *reader) readRustType(i int) {
	name := r.take(i + 1)
	r.define(usage.Definition{Name: name, Kind: usage.Type})
	if r.is(i, "struct") {
		r.mark(problem.ConstructClass, i)
	}
	brace := r.find(i, "{", ";")
	if !r.is(brace, "{") {
		return
	}
	members := r.planClass(brace, name, nil)
	if r.is(i, "trait") {
		return
	}
	for _, item := range r.items(brace) {
		for !r.isName(item) && !r.isEnd(item) { // attributes, and pub
			item = r.after(item)
		}
		member := usage.Definition{Name: r.take(item), Kind: usage.Variable}
		if r.is(item+1, ":") {
			member.Type = r.rustType(item + 2)
		}
		r.defineIn(members, member)
	}
}
