package java

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/lazy"
)

// outline is the classes of some files with the heads of their members, as far as a quick reading finds them.
// That is good enough to write calls in a student's own form, but no verdict may rest on it.
type outline []*class

// class is a class, an interface or a record.
type class struct {
	name, file, packageName string
	modifiers               []string
	// outer is nil unless the class is nested.
	outer     *class
	variables []string
	super     javaType
	members   []*member
}

// member is a method, a constructor or a field.
type member struct {
	name      string
	modifiers []string
	isField   bool
	// result is the type of a field. A constructor has none.
	result javaType
	params []*member
	owner  *class
}

// javaType is a type as it is written. An array has the name "[]", and its component for an argument.
type javaType struct {
	name string
	args []javaType
}

const arrayName = "[]"

const namePattern = `[\pL_$][\pL\pN_$]*`

var (
	annotation  = lazy.Regexp(`@[\w.]+(\s*\([^)]*\))?`)
	packageLine = lazy.Regexp(`\bpackage\s+([^;]+);`)
	classHead   = lazy.Regexp(`(?s)^([\w\s-]*?)\b(class|interface|enum|record)\s+(` + namePattern + `)\s*(.*)$`)
	superclass  = lazy.Regexp(`(?s)^\s*extends\s+(.*?)\s*(\b(implements|permits)\b.*)?$`)
	wildcard    = lazy.Regexp(`^\?\s*(extends|super)\s+`)
	modifier    = lazy.Regexp(
		`^\s*(public|protected|private|static|final|abstract|default|synchronized|volatile|transient)\b`)
	// variable matches a type and a name, which may have the brackets of an array after it.
	variable = lazy.Regexp(`(?s)^(.*?)\s*(` + namePattern + `)\s*((?:\[\s*]\s*)*)$`)
)

func readOutline(files []language.File) (all outline) {
	for _, file := range files {
		code := annotation().ReplaceAllString(language.Code([]language.File{file}), " ")
		home := class{file: file.Name}
		match := packageLine().FindStringSubmatch(code)
		if match != nil {
			home.packageName = strings.Join(strings.Fields(match[1]), "")
		}
		all = append(all, readClasses(code, home)...)
	}
	return all
}

// readClasses follows the braces of one file. It looks at what stands before each brace and semicolon.
func readClasses(code string, home class) (all outline) {
	var current *class
	// depth counts the open braces of a body or an array, whose contents do not matter.
	depth, start := 0, 0
	for i, c := range code {
		if c != '{' && c != '}' && c != ';' {
			continue
		}
		head := strings.TrimSpace(code[start:i])
		start = i + 1
		switch {
		case c == '}' && depth > 0:
			depth--
		case c == '}' && current != nil:
			current = current.outer
		case c == '{' && depth == 0 && classHead().MatchString(head):
			current = readClassHead(head, home, current)
			all = append(all, current)
		case c != '}':
			if depth == 0 && current != nil {
				current.addMembers(head)
			}
			if c == '{' {
				depth++
			}
		}
	}
	return all
}

func readClassHead(head string, home class, outer *class) *class {
	match := classHead().FindStringSubmatch(head)
	c := &home
	c.modifiers = strings.Fields(match[1])
	c.name = match[3]
	c.outer = outer
	if match[2] != "class" {
		c.modifiers = append(c.modifiers, "static")
	}
	variables, rest := cutBrackets(match[4], '<', '>')
	for _, declaration := range splitList(variables) {
		c.variables = append(c.variables, strings.Fields(declaration)[0])
	}
	if match[2] == "record" {
		components, _ := cutBrackets(rest, '(', ')')
		c.addMembers(c.name + "(" + components + ")")
		for _, component := range splitList(components) {
			c.addMembers("private " + component)
			c.addMembers(component + "()")
		}
	}
	super := superclass().FindStringSubmatch(rest)
	if super != nil {
		c.super = parseType(super[1])
	}
	return c
}

// addMembers reads the head of a method or a constructor, or a declaration of some fields.
func (c *class) addMembers(head string) {
	beforeValue, _, _ := strings.Cut(head, "=")
	open := strings.Index(beforeValue, "(")
	if open >= 0 {
		method := readVariable(head[:open])
		method.owner = c
		params, _ := cutBrackets(head[open:], '(', ')')
		for _, param := range splitList(params) {
			method.params = append(method.params, readVariable(param))
		}
		c.members = append(c.members, method)
		return
	}
	var first *member
	for _, declaration := range splitList(head) {
		declaration, _, _ = strings.Cut(declaration, "=")
		field := readVariable(declaration)
		if first == nil {
			first = field
		}
		field.modifiers, field.result = first.modifiers, first.result
		field.isField, field.owner = true, c
		c.members = append(c.members, field)
	}
}

// readVariable reads some modifiers, a type and a name.
func readVariable(declaration string) *member {
	m := &member{}
	for modifier().MatchString(declaration) {
		word := modifier().FindString(declaration)
		m.modifiers = append(m.modifiers, strings.TrimSpace(word))
		declaration = declaration[len(word):]
	}
	_, declaration = cutBrackets(declaration, '<', '>') // the variables of a generic method
	match := variable().FindStringSubmatch(declaration)
	if match != nil {
		m.name = match[2]
		m.result = parseType(match[1] + match[3])
	}
	return m
}

func parseType(written string) javaType {
	written = wildcard().ReplaceAllString(strings.TrimSpace(written), "")
	component, isVariadic := strings.CutSuffix(written, "...")
	if isVariadic {
		return javaType{arrayName, []javaType{parseType(component)}}
	}
	if open := strings.LastIndex(written, "["); open >= 0 && strings.HasSuffix(written, "]") {
		return javaType{arrayName, []javaType{parseType(written[:open])}}
	}
	name, _, _ := strings.Cut(written, "<")
	// The package or the outer class is left out.
	t := javaType{name: strings.TrimSpace(name[strings.LastIndex(name, ".")+1:])}
	args, _ := cutBrackets(written[len(name):], '<', '>')
	for _, arg := range splitList(args) {
		t.args = append(t.args, parseType(arg))
	}
	return t
}

// arg returns a type argument, which is Object where the type is raw.
func (t javaType) arg(i int) javaType {
	if i < len(t.args) && t.args[i].name != "?" {
		return t.args[i]
	}
	return javaType{name: "Object"}
}

// with replaces type variables.
func (t javaType) with(variables map[string]javaType) javaType {
	fixed, isVariable := variables[t.name]
	if isVariable {
		return fixed
	}
	replaced := javaType{name: t.name}
	for _, arg := range t.args {
		replaced.args = append(replaced.args, arg.with(variables))
	}
	return replaced
}

// cutBrackets returns what is within the brackets that some code starts with, if it does, and what follows them.
func cutBrackets(code string, open, closing rune) (within, rest string) {
	code = strings.TrimSpace(code)
	if !strings.HasPrefix(code, string(open)) {
		return "", code
	}
	depth := 0
	for i, c := range code {
		switch c {
		case open:
			depth++
		case closing:
			depth--
		}
		if depth == 0 {
			return code[1:i], code[i+1:]
		}
	}
	return "", code
}

// splitList splits at the commas that are outside all brackets.
func splitList(list string) (parts []string) {
	depth, start := 0, 0
	for i, c := range list + "," {
		switch {
		case c == '<' || c == '(':
			depth++
		case c == '>' || c == ')':
			depth--
		case c == ',' && (depth <= 0 || i == len(list)):
			parts = append(parts, strings.TrimSpace(list[start:i]))
			start = i + 1
		}
	}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

// find returns the class with one of some names, or nil. It prefers one that is not nested.
func (o outline) find(names ...string) (found *class) {
	for _, c := range o {
		if slices.Contains(names, c.name) && (found == nil || found.outer != nil && c.outer == nil) {
			found = c
		}
	}
	return found
}

// fixing returns what the type variables of a class stand for, given its type arguments.
func (c *class) fixing(args []javaType) map[string]javaType {
	variables := map[string]javaType{}
	for i := range min(len(args), len(c.variables)) {
		variables[c.variables[i]] = args[i]
	}
	return variables
}

// members returns those of a class and then of its superclasses, with the type variables replaced.
func (o outline) members(c *class, args []javaType) (all []*member) {
	// The count ends a cycle of superclasses, which can come from two classes of one name.
	for count := 0; c != nil && count < len(o); count++ {
		variables := c.fixing(args)
		for _, m := range c.members {
			fixed := *m
			fixed.result = m.result.with(variables)
			fixed.params = nil
			for _, param := range m.params {
				fixed.params = append(fixed.params, &member{name: param.name, result: param.result.with(variables)})
			}
			all = append(all, &fixed)
		}
		args = c.super.with(variables).args
		c = o.find(c.super.name)
	}
	return all
}

func (c *class) is(modifier string) bool  { return slices.Contains(c.modifiers, modifier) }
func (m *member) is(modifier string) bool { return slices.Contains(m.modifiers, modifier) }

func (c *class) topLevel() *class {
	for c.outer != nil {
		c = c.outer
	}
	return c
}
