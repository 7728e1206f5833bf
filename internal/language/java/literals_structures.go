package java

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/problem/value"
)

// nodeLiteral writes a linked list or a tree: in short to be read, and as nested nodes to be run.
func (w *writer) nodeLiteral(t value.Type, declared javaType, v value.Value) string {
	if !w.mustRun {
		return argumentStyle.Format(t, v, w.Limit)
	}
	// The style joins the nodes. It is given the index of each value, since only we know the type to write that as.
	items, _ := value.Items(v)
	indexes := make([]value.Value, len(items))
	for i, item := range items {
		if item != nil || t.Kind == value.KindLinked {
			indexes[i] = int64(i)
		}
	}
	style := value.Style{Node: func(_ value.Type, parts ...string) string {
		if len(parts) == 0 {
			return "null"
		}
		index, _ := strconv.Atoi(parts[0]) // it is one of ours
		return w.structure(t, declared, items[index:index+1], parts[1:])
	}}
	return style.Format(t, value.Like(v, indexes), w.Limit)
}

// structure writes a record, a tuple as a class of the student's, or one node with the code for its links.
func (w *writer) structure(t value.Type, declared javaType, values []value.Value, links []string) string {
	c := w.outline.find(declared.name)
	fields := w.fieldsFor(t, c, declared.args)
	if fields == nil {
		c = w.outline.find(classNames(w.Problem, t)...)
		fields = w.fieldsFor(t, c, declared.args)
	}
	var parts []string
	for i, v := range values {
		fieldType := parseType(w.typeName(t.Item(i)))
		if fields != nil {
			fieldType = fields[i].result
		}
		parts = append(parts, w.literal(t.Item(i), fieldType, v))
	}
	parts = append(parts, links...)
	if fields == nil {
		return "new " + identifier(t.Name) + "(" + strings.Join(parts, ", ") + ")"
	}
	// A leaf is shorter with the constructor that takes only its value.
	isLeaf := t.IsNodes() && !slices.ContainsFunc(links, func(link string) bool { return link != "null" })
	code, found := w.construct(c, fields[:1], parts[:1])
	if !found || !isLeaf {
		code, found = w.construct(c, fields, parts)
	}
	if !found {
		return w.maker(t, c) + "(" + strings.Join(parts, ", ") + ")"
	}
	return code
}

// fieldsFor returns the fields of a class that stand for those of t, or nil if it lacks one.
func (w *writer) fieldsFor(t value.Type, c *class, args []javaType) (fields []*member) {
	isState := func(m *member) bool { return m.isField && !m.is("static") }
	all := slices.DeleteFunc(w.outline.members(c, args), func(m *member) bool { return !isState(m) })
	if t.Kind == value.KindTuple && len(all) == len(t.Args) {
		return all
	}
	for _, names := range fieldNames(t) {
		i := slices.IndexFunc(all, func(m *member) bool { return slices.Contains(names, m.name) })
		if i < 0 {
			return nil
		}
		fields = append(fields, all[i])
	}
	return fields
}

// construct calls the constructor that takes just some fields, if there is one.
func (w *writer) construct(c *class, fields []*member, parts []string) (code string, found bool) {
	for _, m := range c.constructors() {
		if len(m.params) != len(fields) {
			continue
		}
		args := make([]string, len(fields))
		for i := range m.params {
			source := fieldOfParam(c, m.params[i], i, fields)
			if source >= 0 {
				args[i] = parts[source]
			}
		}
		if !slices.Contains(args, "") {
			w.reach(m)
			return w.creation(c, "<>") + "(" + strings.Join(args, ", ") + ")", true
		}
	}
	return "", false
}

// fieldOfParam returns the index among some fields of the one that a constructor's parameter stands for, or -1.
// That is the field of its name, or else the one that is declared in its place, if that has the same type.
func fieldOfParam(c *class, param *member, place int, fields []*member) int {
	indexOf := func(name string) int {
		return slices.IndexFunc(fields, func(field *member) bool { return field.name == name })
	}
	var declared []*member
	for _, m := range c.members {
		if m.isField && m.name == param.name {
			return indexOf(m.name)
		}
		if m.isField && indexOf(m.name) >= 0 {
			declared = append(declared, m)
		}
	}
	if indexOf(param.name) >= 0 || place >= len(declared) || declared[place].result.name != param.result.name {
		return indexOf(param.name)
	}
	return indexOf(declared[place].name)
}

func (c *class) constructors() []*member {
	return slices.DeleteFunc(slices.Clone(c.members), func(m *member) bool { return m.isField || m.name != c.name })
}

// maker adds a method that makes an object and then sets its fields, and returns the name of that method.
func (w *writer) maker(t value.Type, c *class) string {
	name := "new" + c.name
	// A generic class is left raw, which takes any values.
	var bounds []javaType
	for range c.variables {
		bounds = append(bounds, javaType{name: "Object"})
	}
	fields := w.fieldsFor(t, c, bounds)
	var params, names, args []string
	for _, field := range fields {
		params = append(params, w.erased(field.result)+" "+field.name)
		names = append(names, field.name)
	}
	isSet := map[string]bool{}
	constructors := c.constructors()
	if len(constructors) > 0 {
		shortest := slices.MinFunc(constructors, func(a, b *member) int { return len(a.params) - len(b.params) })
		w.reach(shortest)
		for i, param := range shortest.params {
			arg := blank(param.result)
			source := fieldOfParam(c, param, i, fields)
			if source >= 0 {
				arg = names[source]
				isSet[arg] = true
			}
			args = append(args, arg)
		}
	}
	class := w.className(c)
	lines := []string{
		fmt.Sprintf("static %s %s(%s) {", class, name, strings.Join(params, ", ")),
		fmt.Sprintf("    %s made = %s(%s);", class, w.creation(c, ""), strings.Join(args, ", ")),
	}
	for _, field := range fields {
		if !isSet[field.name] {
			w.reach(field)
			lines = append(lines, fmt.Sprintf("    made.%s = %[1]s;", field.name))
		}
	}
	w.helpers[name] = strings.Join(append(lines, "    return made;", "}"), "\n")
	return name
}

// blank writes the value that a field of a type starts with.
func blank(t javaType) string {
	switch t.name {
	case "boolean":
		return "false"
	case "char", "byte", "short":
		return "(" + t.name + ") 0"
	case "int", "long", "float", "double":
		return "0"
	}
	return "null"
}
