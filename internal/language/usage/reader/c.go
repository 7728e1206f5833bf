package reader

import (
	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/language/usage"
	"github.com/judge/judge/internal/problem"
)

// readTyped reads a token of C or C++, and what Java shares with them.
func (r *reader) readTyped(i int) {
	switch {
	case r.readControl(i):
	case r.isWord(i) && r.isSeparator(i-1):
		r.readWord(i)
	case r.isName(i):
		r.readDeclaration(i)
		r.readLoopMacro(i)
		if !r.isRead[i] {
			r.readWord(i)
		}
	case r.is(i, "class", "struct", "union", "enum", "interface"):
		r.readClass(i)
	case r.is(i, "catch"):
		r.enterScope(inExpression, r.closer(r.after(i+1)))
		r.planned[i+1] = r.inner(inParameters)
	case r.is(i, "namespace"):
		r.readNamespace(i)
	case r.is(i, "using", "typename", "concept") && r.isName(i+1) && r.is(i+2, "=", ",", ">"):
		r.define(usage.Definition{Name: r.take(i + 1), Kind: usage.Placeholder})
	case r.is(i, "extern") && r.is(i+2, "{"):
		r.planned[i+2] = r.inner(inFile)
	case r.is(i, "operator"):
		r.readUntypedFunction(i)
	case r.is(i, "__attribute__"):
		r.skip(i, r.closer(i+1))
	case r.is(i, "[") && r.is(i+1, "["):
		r.skip(i, r.closer(i))
	case r.is(i, "[") && r.dialect == tokens.CPP:
		r.readLambda(i)
	default:
		r.readWord(i)
	}
}

// readLoopMacro takes the names in rep(i, n) { … } for variables, since the macro may define them.
func (r *reader) readLoopMacro(i int) {
	if r.dialect == tokens.Java || r.here().kind != inBlock || !r.is(i+1, "(") {
		return
	}
	body := r.after(i + 1)
	if !r.is(body, "{", "if", "for", "while") && !r.isName(body) {
		return
	}
	r.enterLoop(r.statementEnd(body))
	for _, item := range r.items(i + 1) {
		if r.isName(item) && r.is(item+1, ",", ")") {
			r.define(usage.Definition{Name: r.text(item), Kind: usage.Placeholder})
		}
	}
}

// readNamespace leaves what a namespace defines in the scope of the file.
func (r *reader) readNamespace(i int) {
	end := r.find(i, "{", ";", "=")
	var names []string
	for j := i + 1; j < r.find(end, "{", ";"); j++ {
		if r.isName(j) {
			names = append(names, r.take(j))
		}
	}
	if r.is(end, "=") && len(names) > 1 {
		r.define(usage.Definition{Name: names[0], Kind: usage.Alias, Target: names[1:], MayBeOwn: names[1] != "std"})
	}
	if !r.is(end, "{") {
		return
	}
	r.planned[end] = r.inner(inFile)
	for _, name := range names {
		if name != "std" {
			r.define(usage.Definition{Name: name, Kind: usage.Namespace})
		}
	}
}

// lambdaBody returns the brace that starts the body of a lambda of C++, if one starts at i.
func (r *reader) lambdaBody(i int) (brace int, isLambda bool) {
	isIndexOrSize := r.endsValue(i-1) || r.is(i-1, ">", "*", "operator", "new", "delete")
	if isIndexOrSize {
		return 0, false
	}
	next := r.afterAngles(r.after(i))
	if r.is(next, "(") {
		next = r.after(next)
	}
	return r.functionBody(next)
}

func (r *reader) readLambda(i int) {
	body, isLambda := r.lambdaBody(i)
	if !isLambda {
		return
	}
	r.mark(problem.ConstructLambda, i)
	outer := r.here().scope
	isNamed := r.is(i-1, "=") && r.isName(i-2) && !r.isSeparator(i-3)
	open := r.afterAngles(r.after(i))
	self := r.selfParameter(open, body)

	function := usage.Definition{Kind: usage.Function, MaxArgs: usage.Unknown}
	function.Body = r.enterFunction(isNamed, r.closer(body))
	if isNamed {
		function.Name, function.From = r.text(i-2), r.position(i)
		r.defineIn(outer, function)
	}
	if self != "" {
		function.Name = self
		r.define(function)
	}
	for _, capture := range r.items(i) {
		if r.is(capture, "&") {
			capture++
		}
		if r.is(capture+1, "=") {
			r.define(usage.Definition{Name: r.take(capture), Kind: usage.Variable, From: r.position(body)})
		}
	}
	if r.is(open, "(") {
		r.planned[open] = r.inner(inParameters)
	}
}

// selfParameter returns the name by which a lambda calls itself, as in self(self, n - 1), or "".
func (r *reader) selfParameter(open, body int) string {
	if !r.is(open, "(") {
		return ""
	}
	name := r.text(r.find(open+1, ",") - 1)
	if r.is(open+1, "this") {
		return name
	}
	for i := body; i < r.closer(body); i++ {
		if r.is(i, name) && r.is(i+1, "(") && r.is(i+2, name) && r.is(i+3, ",", ")") {
			return name
		}
	}
	return ""
}

// readClass reads a class, struct, union, enum, interface or record.
func (r *reader) readClass(i int) {
	isEnum := r.is(i, "enum")
	next := i + 1
	if isEnum && r.is(next, "class", "struct") {
		r.take(next)
		next++
	}
	for r.is(next, "__attribute__", "alignas") {
		next = r.after(next + 1)
	}
	nameAt := next
	for r.isName(next) {
		nameAt, next = next, r.afterAngles(next+1)
		if !r.is(next, "::") {
			break
		}
		next++
	}
	components := next
	if r.is(i, "record") {
		next = r.after(next)
	}
	if !r.is(next, "{", ":", "final", "extends", "implements", "permits") {
		if r.isName(nameAt) && r.is(next, ";", ",", ">", "=") { // it is defined later, or is a template's parameter
			r.define(usage.Definition{Name: r.take(nameAt), Kind: usage.Placeholder})
		}
		return
	}
	brace := r.find(next, "{", ";")
	if !r.is(brace, "{") {
		return
	}

	name := ""
	if r.isName(nameAt) {
		name = r.take(nameAt)
		r.define(usage.Definition{Name: name, Kind: usage.Type})
	} else if r.hasModifier(i, "typedef") && r.isName(r.after(brace)) {
		name = r.text(r.after(brace))
	}
	members := r.planClass(brace, name, r.basesIn(next, brace))
	if r.is(i, "record") {
		r.readComponents(components, members)
	}
	switch {
	case isEnum:
		r.readEnumConstants(brace, members)
	case r.dialect == tokens.Java && len(r.Marks) == 0: // Java needs one class, whatever the rules
		r.MarkDoubtful(problem.ConstructClass, r.token(i).Line)
	default:
		r.mark(problem.ConstructClass, i)
	}
	if r.dialect != tokens.Java {
		r.readDeclarators(i, name, r.after(brace))
	}
}

func (r *reader) basesIn(first, brace int) (bases []string) {
	for i := first; i < brace && !r.is(i, "permits"); {
		if !r.isName(i) || r.is(i, "final") {
			i = r.after(i)
			continue
		}
		base, next := r.typeAt(i)
		bases = append(bases, base)
		i = next
	}
	return bases
}

func (r *reader) readEnumConstants(brace, members int) {
	for _, item := range r.items(brace) {
		if !r.isName(item) {
			continue
		}
		constant := usage.Definition{Name: r.take(item), Kind: usage.Variable}
		r.defineIn(members, constant)
		if r.dialect != tokens.Java {
			r.define(constant)
		}
	}
}
