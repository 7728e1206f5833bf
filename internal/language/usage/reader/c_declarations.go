package reader

import (
	"strings"

	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/language/usage"
	"github.com/judge/judge/internal/problem"
)

// In C, C++ and Java a declaration is a type followed by declarators, each of which names a variable or a function.

// declarator is the name in a declaration.
type declarator struct {
	// start is its first token, name its last name, and next the first token after it.
	start, name, next int
	// owner is the class before the name, as in Stack::push.
	owner string
}

// readDeclaration defines what is declared, if a type starts at i and a declarator follows it.
func (r *reader) readDeclaration(i int) {
	if r.readUntypedFunction(i) {
		return
	}
	typeName, next := r.typeAt(i)
	mayBeOperator := r.is(next, "*", "&", "&&", "(") && !r.is(next-1, ">") && !r.is(i, builtInTypes...)
	if mayBeOperator && (r.dialect == tokens.Java || !r.canStartDeclaration(i, next)) {
		return
	}
	r.readDeclarators(i, typeName, next)
}

// typeAt returns the last name of a type such as std::vector<int>, and the token after the type.
func (r *reader) typeAt(i int) (name string, next int) {
	if r.is(i, "decltype", "typeof", "__typeof__") {
		return "", r.after(i + 1)
	}
	isLibrary := r.is(i, "std", "java", "javax")
	for {
		next = r.afterAngles(i + 1)
		isQualifier := r.is(next, "::") && r.dialect == tokens.CPP || r.is(next, ".") && r.dialect == tokens.Java
		if !isQualifier || !r.isName(next+1) {
			break
		}
		i = next + 1
	}
	if isLibrary {
		return usage.LibraryPrefix + r.text(i), next
	}
	return r.text(i), next
}

// canStartDeclaration tells Node *p from a product by where it stands.
func (r *reader) canStartDeclaration(i, pointer int) bool {
	isAfterKeyword := r.is(i-1, "const", "static", "struct", "class", "union", "enum", "typedef", "typename")
	if isAfterKeyword || r.isName(i-1) {
		return true
	}
	name := r.afterPointers(pointer)
	switch r.here().kind {
	case inParameters:
		return r.is(i-1, "(", ",")
	case inHeader:
		return r.is(i-1, "(") && (r.is(name+1, "=", ":") || r.is(i-2, "for"))
	case inBlock:
		isAfterLabel := r.is(i-1, ":") && r.isRead[i-1]
		return (r.is(i-1, ";", "{", "}") || isAfterLabel) && !r.is(name+1, "(")
	}
	return r.startsMember(i)
}

// startsMember reports whether a token is at the start of something that a file or a class declares.
func (r *reader) startsMember(i int) bool {
	if !r.holdsDeclarations() {
		return false
	}
	if r.is(i-1, ":") {
		return r.is(i-2, "public", "private", "protected")
	}
	return r.is(i-1, "", ";", "{", "}", ">", "]", ")", "~") || r.isWord(i-1) && !r.is(i-1, "new")
}

func (r *reader) afterPointers(i int) int {
	for {
		switch {
		case r.is(i, "*", "&", "&&", "...", "const", "volatile", "restrict", "__restrict", "__restrict__"):
			i++
		case r.is(i, "[") && r.is(i+1, "]"):
			i += 2
		default:
			return i
		}
	}
}

// hasModifier reports whether one of some keywords is among the words that lead up to a type.
func (r *reader) hasModifier(typeStart int, keywords ...string) bool {
	for i := typeStart - 1; r.isWord(i); i-- {
		if r.is(i, keywords...) {
			return true
		}
	}
	return false
}

// readDeclarators reads from the token after a type to the end of the declaration.
func (r *reader) readDeclarators(typeStart int, typeName string, next int) {
	for {
		start := r.afterPointers(next)
		if r.is(start, "[") && r.is(typeStart, "auto") {
			for _, item := range r.items(start) {
				r.define(usage.Definition{Name: r.take(item), Kind: usage.Variable})
			}
			r.take(start)
			return
		}
		d, isDeclarator := r.declaratorAt(start)
		if !isDeclarator || r.isRead[d.name] {
			return
		}
		if r.isFunction(d) {
			r.readFunction(typeStart, d)
			return
		}
		variableType := typeName
		if r.is(start-1, "]", "...") || r.is(start, "(") || r.is(d.next, "[") {
			variableType = ""
		}
		isConstant := r.is(next, "const") || r.is(start-1, "const")
		r.readVariable(typeStart, variableType, d, isConstant)

		next = d.next
		for !r.isEnd(next) && !r.is(next, ",", ";") {
			next = r.afterItem(next)
		}
		if !r.is(next, ",") || r.here().kind == inParameters || r.here().kind == inExpression {
			return
		}
		next++
	}
}

func (r *reader) declaratorAt(i int) (d declarator, isDeclarator bool) {
	if r.is(i, "(") { // as in int (*compare)(int, int)
		name := r.afterPointers(i + 1)
		isDeclarator = r.is(i+1, "*", "&") && r.isName(name) && r.is(name+1, ")", "[") && r.is(r.after(i), "(", "[")
		return declarator{start: name, name: name, next: r.after(r.after(i))}, isDeclarator
	}
	d.start = i
	for r.dialect == tokens.CPP && r.isName(i) && r.is(r.afterAngles(i+1), "::") {
		d.owner = r.text(i)
		i = r.afterAngles(i+1) + 1
	}
	if r.is(i, "~") && d.owner != "" {
		i++
	}
	d.name, d.next = i, r.afterTypeArguments(i+1)
	if r.is(i, "operator") && r.dialect == tokens.CPP {
		d.next = r.find(r.after(i+1), "(", ";")
		return d, r.is(d.next, "(")
	}
	isName := r.isName(i) && !r.is(i, builtInTypes...)
	return d, isName && r.is(d.next, "=", ";", ",", "(", ")", "[", "{", ":", ">", "->", "&&", "||", "?", "when",
		"__attribute__")
}

func (r *reader) readVariable(typeStart int, typeName string, d declarator, isConstant bool) {
	variable := usage.Definition{Name: r.take(d.name), Kind: usage.Variable, Type: typeName}
	if d.owner != "" {
		return // its class has declared it
	}
	if r.hasModifier(typeStart, "typedef") {
		variable.Kind = usage.Type
		r.define(variable)
		return
	}
	if !r.holdsDeclarations() {
		variable.From = r.position(d.name)
	}
	r.define(variable)

	isConstant = isConstant || r.hasModifier(typeStart, "const", "constexpr", "final", "extern")
	isGlobal := r.here().kind == inFile
	if r.dialect == tokens.Java {
		isGlobal = r.here().kind == inClass && r.hasModifier(typeStart, "static")
	}
	isTemplateParameter := r.is(typeStart-1, "<", ",")
	if isGlobal && !isConstant && !isTemplateParameter {
		r.mark(problem.ConstructGlobal, d.name)
	}
}

// isFunction tells a function from a variable that is given arguments, as in vector<int> v(n).
func (r *reader) isFunction(d declarator) bool {
	if !r.is(d.next, "(") {
		return false
	}
	if _, hasBody := r.functionBody(r.after(d.next)); hasBody || r.dialect != tokens.CPP {
		return true
	}
	return r.holdsDeclarations() && (r.isWord(d.next+1) || r.is(d.next+1, ")", "...", "::", "["))
}

// functionBody returns the brace that starts a body, given the token after the parameters.
func (r *reader) functionBody(i int) (brace int, hasBody bool) {
	for {
		word := r.text(i)
		isMacro := r.isName(i) && word == strings.ToUpper(word)
		switch {
		case r.is(i, "->", "throws", "requires"):
			i = r.find(i, "{", ";", "=")
		case r.is(i, ":") && r.dialect == tokens.CPP:
			// Each member's value is in brackets, and the body comes after the last.
			i = r.after(r.find(i, "(", "{", ";"))
			for r.is(i, ",", "...") {
				i = r.after(r.find(i, "(", "{", ";"))
			}
			return i, r.is(i, "{")
		case r.is(i, "const", "volatile", "&", "&&", "override", "final", "mutable", "constexpr", "try", "["):
			i = r.after(i)
		case isMacro || r.is(i, "noexcept", "throw", "__attribute__"):
			i++
			if r.is(i, "(") {
				i = r.after(i)
			}
		default:
			return i, r.is(i, "{")
		}
	}
}

// readUntypedFunction reads a constructor, a destructor or the like, and reports whether one starts at i.
func (r *reader) readUntypedFunction(i int) bool {
	if !r.startsMember(i) {
		return false
	}
	d, isDeclarator := r.declaratorAt(i)
	if !isDeclarator || !r.is(d.next, "(") {
		return false
	}
	_, hasBody := r.functionBody(r.after(d.next))
	isConstructor := r.is(d.name, r.here().class) && !r.is(d.next+1, "*")
	if hasBody || isConstructor {
		r.readFunction(i, d)
	}
	return hasBody || isConstructor
}

func (r *reader) readFunction(typeStart int, d declarator) {
	function := usage.Definition{Name: r.text(d.name), Kind: usage.Prototype}
	r.skip(d.start, d.next-1)
	end := r.closer(d.next)
	if body, hasBody := r.functionBody(end + 1); hasBody {
		function.Kind, end = usage.Function, r.closer(body)
	}
	if d.owner != "" {
		class := r.innerScope(inExpression, usage.Scope{Class: d.owner})
		class.class, class.end = d.owner, end
		r.enter(class)
	}
	if function.Name == r.here().class {
		function.Name = usage.Constructor
	}
	scope := r.here().scope
	if r.hasModifier(typeStart, "friend") {
		scope = 0
	}
	if r.hasModifier(typeStart, "typedef") {
		function.Kind = usage.Type
	}
	function.MinArgs, function.MaxArgs = r.countParameters(d.next)
	function.Body = r.enterFunction(true, end)
	r.defineIn(scope, function)
	r.planned[d.next] = r.inner(inParameters)
	for _, item := range r.items(d.next) {
		if r.dialect == tokens.C && r.isName(item) && r.is(item+1, ",", ")") { // old C needs no type
			r.define(usage.Definition{Name: r.text(item), Kind: usage.Placeholder})
		}
	}
}

func (r *reader) countParameters(open int) (least, most int) {
	if r.is(open+1, "void") && r.is(open+2, ")") {
		return 0, 0
	}
	for _, i := range r.items(open) {
		for !r.isEnd(i) && !r.is(i, ",", "=", "...") {
			i = r.afterItem(i)
		}
		if r.is(i, "...") {
			return least, usage.Unknown
		}
		if !r.is(i, "=") {
			least++
		}
		most++
	}
	return least, most
}
