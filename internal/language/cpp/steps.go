package cpp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// script writes the calls of a listing as statements, in the names and forms of the submission.
type script struct {
	notation
	listing language.Listing
	// pointers has the objects that are held through one.
	pointers map[value.Ref]bool
	forms    map[*problem.Function]callForm
}

// callForm is how the submission has a function, a method or a constructor.
type callForm struct {
	member
	// These are the tokens of its types. They are empty where the scan found no head.
	result []string
	params [][]string
	// isMember and isTemplate are as in a declaration.
	isMember, isTemplate bool
}

// localNames are those that pasted code gives to its own variables.
var localNames = strings.Fields("result error solution listNode treeNode")

func newScript(l language.Listing, library string) *script {
	var all sources
	for _, file := range l.Files {
		all = append(all, scan(file))
	}
	all = append(all, scanModules(l.Problem)...)
	return &script{
		notation: notation{problem: l.Problem, words: l.Words, all: all, library: library},
		listing:  l.AvoidingNames(slices.Concat(reservedNames, localNames)),
		pointers: map[value.Ref]bool{},
		forms:    map[*problem.Function]callForm{},
	}
}

func steps(l language.Listing) []string {
	s := newScript(l, "")
	lines := make([]string, len(l.Calls))
	for i, step := range s.listing.Calls {
		var args []string
		for index, arg := range step.Call.Arguments() {
			f := step.Call.Function
			args = append(args,
				s.withObjects(style, s.form(f).params[index]).Format(f.Params[index].Type, arg, l.Limit))
		}
		lines[i] = s.statement(step.Call, args)
	}
	return lines
}

func (s *script) form(f *problem.Function) callForm {
	form, isKnown := s.forms[f]
	if isKnown {
		return form
	}
	form.name = legalName(s.words.Name(f.Name))
	form.params = make([][]string, len(f.Params))
	heads := s.declarationsOf(f)
	if len(heads) > 0 {
		form.name = heads[0].name
		form.result, form.params = heads[0].types()
		form.isMember = heads[0].isMember
		form.isTemplate = heads[0].isTemplate || heads[0].owner.isGeneric()
	} else if f.IsMethod() {
		family := s.all.family(s.classDefinition(f.Class))
		for _, m := range slices.Backward(members(s.problem, f)) {
			hasField := func(d *definition) bool { return slices.Contains(d.publicFields, m.name) }
			if m.form != calledMethod && slices.ContainsFunc(family, hasField) {
				form.member = m
			}
		}
	}
	s.forms[f] = form
	return form
}

func hasSmartPointer(words []string) bool {
	return slices.Contains(words, "unique_ptr") || slices.Contains(words, "shared_ptr")
}

// withObjects returns a style that passes objects as a parameter with some tokens takes them.
func (s *script) withObjects(base value.Style, param []string) value.Style {
	styled := base
	styled.Scalar = func(t value.Type, v value.Value) string {
		isNested := t.Kind == value.KindOptional
		if isNested {
			t = t.Args[0]
		}
		takesPointer := slices.Contains(param, "*") || len(param) == 0 && isNested
		ref, isRef := v.(value.Ref)
		if v == nil && t.Kind == value.KindObject && !slices.Contains(param, "optional") {
			return "nullptr"
		}
		if !isRef {
			return base.Scalar(t, v)
		}
		object, address := string(ref), "&"+string(ref)
		if s.pointers[ref] {
			object, address = "*"+object, "&*"+object
		}
		switch {
		case hasSmartPointer(param):
			return fmt.Sprintf("%sshared_ptr<%s>(%s, [](auto*) {})", s.library, s.className(t), address)
		case takesPointer:
			return address
		}
		return object
	}
	return styled
}

// expression writes a call, given the code for its arguments.
func (s *script) expression(call *problem.Call, args []string) string {
	f := call.Function
	form := s.form(f)
	list := strings.Join(args, ", ")
	switch {
	case f.IsConstructor():
		return s.className(f.Returns) + "(" + list + ")"
	case f.Class == nil && form.isMember && s.problem.Class != "":
		return "solution." + form.name + "(" + list + ")"
	case f.Class == nil:
		return form.name + "(" + list + ")"
	}
	access := string(call.Object) + "." + form.name
	if s.pointers[call.Object] {
		access = string(call.Object) + "->" + form.name
	}
	switch form.form {
	case readField:
		return access
	case assignedField:
		return access + " = " + list
	}
	return access + "(" + list + ")"
}

// statement writes a call, and keeps the object that it makes.
func (s *script) statement(call *problem.Call, args []string) string {
	f := call.Function
	form := s.form(f)
	switch {
	case call.Makes == "":
		return s.expression(call, args) + ";"
	case f.IsConstructor():
		variable := s.className(f.Returns) + " " + string(call.Makes)
		list := strings.Join(args, ", ")
		d := s.classDefinition(f.Class)
		if len(args) == 0 {
			return variable + ";"
		}
		if d != nil && len(d.bases) == 0 && len(s.namesakes(f)) == 0 {
			return variable + "{" + list + "};"
		}
		return variable + "(" + list + ");"
	}
	s.pointers[call.Makes] = slices.Contains(form.result, "*") || hasSmartPointer(form.result) ||
		slices.Contains(form.result, "optional")
	holder := "auto"
	if slices.Contains(form.result, "&") || form.form == readField {
		holder = "auto&"
	}
	return fmt.Sprintf("%s %s = %s;", holder, call.Makes, s.expression(call, args))
}
