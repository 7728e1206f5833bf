package reader

import (
	"slices"

	"github.com/judge/judge/internal/language/tokens"
	"github.com/judge/judge/internal/language/usage"
	"github.com/judge/judge/internal/problem"
)

func (r *reader) readJavaScript(i int) {
	switch {
	case r.readMember(i):
	case r.is(r.after(i), "=>") && (r.is(i, "(") || r.isName(i)):
		r.readArrow(i)
	case r.isWord(i) && r.isSeparator(i-1):
		r.readScriptReference(i)
	case r.readControl(i):
	case r.is(i, "let", "const", "var"):
		r.readVariables(i)
		r.readWord(i)
	case r.is(i, "function"):
		r.readScriptFunction(i)
	case r.is(i, "class"):
		r.readScriptClass(i)
	case r.is(i, "catch") && r.is(i+1, "("):
		r.enterScope(inExpression, r.closer(r.after(i+1)))
		r.bind(i+2, r.here().scope)
	case r.is(i, "yield"):
		r.mark(problem.ConstructYield, i)
	case r.is(i, "import", "export", "require") && r.readModule(i):
	case r.is(i, "{"):
		r.readBrace(i)
	case r.is(i, "of") && r.here().kind == inHeader && r.endsValue(i-1):
	case r.startsReference(i):
		r.readScriptReference(i)
	default:
		r.readWord(i)
	}
}

// readBrace tells an object from a block.
func (r *reader) readBrace(i int) {
	_, isPlanned := r.planned[i]
	isAfterLabel := r.is(i-1, ":") && r.isRead[i-1]
	isBlock := r.is(i-1, "", ";", "{", "=>", "else", "do", "try", "catch", "finally", "static") || r.endsValue(i-1)
	if isPlanned || isBlock || isAfterLabel {
		return
	}
	name := ""
	if r.is(i-1, "default") || r.is(i-1, "=") && r.is(i-2, "exports") {
		name = usage.Exports
	}
	r.planClass(i, name, nil)
	object := r.planned[i]
	// Only its methods have it for "this".
	object.kind, object.class, object.base = inObject, r.here().class, r.here().base
	r.planned[i] = object
}

// readMember reads the name of a member of an object or class, and reports whether a token is one.
func (r *reader) readMember(i int) bool {
	kind := r.here().kind
	isKey := r.isWord(i) || r.is(i, "[") || r.token(i).Kind == tokens.Text || r.token(i).Kind == tokens.Number
	if kind != inObject && kind != inClass || !isKey {
		return false
	}
	first := i
	for r.is(first-1, "get", "set", "async", "static", "*") {
		first--
	}
	startsField := kind == inClass && (r.is(first-1, ";", "}") || r.lacksSemicolon(first))
	if !r.is(first-1, "{", ",") && !startsField {
		return false
	}
	next := r.after(i)
	member := usage.Definition{Name: unquote(r.text(i)), Kind: usage.Variable}
	switch {
	case r.is(i, "get", "set", "async", "static") && !r.is(next, "(", ":", "=", ",", ";", "}"):
	case r.is(next, "("):
		members := r.here().scope
		member.Kind, member.MaxArgs = usage.Function, usage.Unknown
		member.Body = r.enterScriptFunction(true, next, r.closer(r.after(next)))
		r.frames[len(r.frames)-1].class = r.Scopes[members].Class
		r.defineIn(members, member)
	case kind == inObject && !r.is(next, ":"):
		// In { sort }, the name is both a member and a reference.
		r.define(member)
		return false
	default:
		member.Type = r.plainType(next + 1)
		if member.Type != "int" && member.Type != "String" {
			member.Type = "" // it may be given something else later
		}
		r.define(member)
	}
	return true
}

// plainType returns the type of an expression that is a literal or a "new", or else "".
func (r *reader) plainType(i int) string {
	end := r.expressionEnd(i)
	switch {
	case r.is(i, "new") && r.closer(i+2) == end:
		return r.text(i + 1)
	case r.closer(i) != end:
		return ""
	case r.is(i, "["):
		return "Array"
	case r.is(i, "{"):
		return r.anonymous(i)
	case r.token(i).Kind == tokens.Number:
		return "int"
	case r.token(i).Kind == tokens.Text && r.text(i)[0] != '/':
		return "String"
	}
	return ""
}

func (r *reader) readVariables(keyword int) {
	scope := r.here().scope
	if r.is(keyword, "var") {
		scope = r.here().function
	}
	for i := keyword + 1; ; {
		value := r.after(i) + 1
		hasValue := r.is(value-1, "=")
		switch {
		case hasValue && r.bindRequired(i, value, scope):
		case hasValue && r.isName(i) && r.is(keyword, "const"):
			r.defineIn(scope, usage.Definition{Name: r.take(i), Kind: usage.Variable, Type: r.plainType(value)})
		default:
			r.bind(i, scope)
		}
		next := r.after(i)
		if hasValue {
			next = r.expressionEnd(value) + 1
		}
		if !r.is(next, ",") {
			return
		}
		i = next + 1
	}
}

// bind defines the variables of a pattern, such as x or [first, { name }].
func (r *reader) bind(i, scope int) {
	if r.is(i, "...") {
		i++
	}
	if r.isName(i) {
		r.defineIn(scope, usage.Definition{Name: r.take(i), Kind: usage.Variable})
	}
	if !r.is(i, "[", "{") {
		return
	}
	r.take(i)
	for _, item := range r.items(i) {
		if r.is(r.after(item), ":") {
			r.take(item)
			item = r.after(item) + 1
		}
		r.bind(item, scope)
	}
}

// enterScriptFunction starts a function whose parameters are a name, or a list in parentheses.
func (r *reader) enterScriptFunction(isNamed bool, parameters, end int) int {
	scope := r.enterFunction(isNamed, end)
	if !r.is(parameters, "(") {
		r.bind(parameters, scope)
		return scope
	}
	for _, parameter := range r.items(parameters) {
		r.bind(parameter, scope)
	}
	return scope
}

func (r *reader) readArrow(i int) {
	arrow := r.after(i)
	r.mark(problem.ConstructLambda, arrow)
	name, scope := r.nameGivenTo(i)
	body := r.enterScriptFunction(name != "", i, r.bodyEnd(arrow+1))
	r.defineScriptFunction(name, scope, body)
}

func (r *reader) readScriptFunction(i int) {
	open := r.find(i, "(", ";")
	ownName := ""
	if r.isName(open - 1) {
		ownName = r.take(open - 1)
	} else {
		r.mark(problem.ConstructLambda, i)
	}
	outer := r.here().function
	name, scope := r.nameGivenTo(i)
	body := r.enterScriptFunction(name != "" || ownName != "", open, r.closer(r.after(open)))
	r.frames[len(r.frames)-1].class = r.Scopes[scope].Class
	r.defineScriptFunction(name, scope, body)
	if name != "" {
		outer = body
	}
	r.defineScriptFunction(ownName, outer, body)
}

func (r *reader) defineScriptFunction(name string, scope, body int) {
	if name != "" {
		r.defineIn(scope, usage.Definition{Name: name, Kind: usage.Function, Body: body, MaxArgs: usage.Unknown})
	}
}

// nameGivenTo returns the variable or member that a function is assigned to, with its scope. It may be "".
func (r *reader) nameGivenTo(function int) (name string, scope int) {
	sign := function - 1
	if r.is(sign, "async") {
		sign--
	}
	if r.is(sign, "(") && r.isName(sign-1) && r.is(sign-2, "=") && r.here().function == 0 {
		// As in const fib = memoize(n => …). Within a function it is far more often a callback.
		return r.text(sign - 3), r.here().scope
	}
	switch {
	case !r.isWord(sign-1) && r.token(sign-1).Kind != tokens.Text:
		return "", 0
	case r.is(sign, ":") && r.here().kind == inObject && r.is(sign-2, "{", ","):
		return unquote(r.text(sign - 1)), r.here().scope
	case !r.is(sign, "="):
		return "", 0
	case r.is(sign-2, "."):
		return r.text(sign - 1), r.scopeOfMember(sign - 1)
	}
	return r.text(sign - 1), r.here().scope
}

// scopeOfMember returns a scope for a member that is assigned to, as in this.size = 0.
func (r *reader) scopeOfMember(member int) int {
	class := usage.AnyClass
	switch {
	case r.is(member-2, "exports"):
		class = usage.Exports
	case r.is(member-2, "this") && r.here().class != "":
		class = r.here().class
	}
	return r.AddScope(usage.Scope{Class: class})
}

func (r *reader) readScriptClass(i int) {
	r.mark(problem.ConstructClass, i)
	name := ""
	if r.isName(i + 1) {
		name = r.take(i + 1)
		r.define(usage.Definition{Name: name, Kind: usage.Type})
	}
	brace := r.find(i, "{", ";")
	var bases []string
	if r.is(r.find(i, "extends", "{", ";"), "extends") {
		bases = []string{r.text(brace - 1)}
	}
	r.planClass(brace, name, bases)
}

func (r *reader) readScriptReference(i int) {
	ref, next := r.referenceAt(i)
	if len(ref.Path) == 0 {
		return
	}
	last := len(ref.Path) - 1
	isBare := last == 0 && !ref.OnValue
	if r.is(next, "=") && isBare {
		// Without "use strict", this is enough to make a variable.
		r.defineIn(0, usage.Definition{Name: ref.Path[0], Kind: usage.Placeholder})
	}
	if r.is(next, "=") && !isBare {
		r.defineIn(r.scopeOfMember(next-1), usage.Definition{Name: ref.Path[last], Kind: usage.Variable})
		ref.Path = ref.Path[:last]
	}
	ref.Assigns = isBare && (r.is(next, "=", "+=", "-=", "*=", "/=", "%=", "++", "--") || r.is(i-1, "++", "--"))
	if ref.IsCall && last > 0 && slices.Contains([]string{"call", "apply", "bind"}, ref.Path[last]) {
		r.refer(ref)
		ref.Path, ref.Args = ref.Path[:last], usage.Unknown
	}
	if exports := slices.Index(ref.Path, "exports"); !ref.OnValue && (exports == 0 || exports == 1) {
		ref.Path, ref.OnValue, ref.Type = ref.Path[exports+1:], true, usage.Exports
	}
	if module, isRequired := r.requiredAt(r.opener(i-2) - 1); ref.OnValue && isRequired {
		// The name of the module, in its quotes, stands for it.
		name := `"` + module + `"`
		r.define(r.moduleAlias(name, module, nil))
		ref.Path, ref.OnValue = slices.Insert(ref.Path, 0, name), false
	}
	r.refer(ref)
}
