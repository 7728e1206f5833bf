package python

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

var style = value.Style{
	Scalar: scalar, Brackets: brackets, Record: record,
	Names: map[value.Kind]string{
		value.KindString: "a str", value.KindMap: "a dict", value.KindSequence: "a list or a tuple",
	},
}

func scalar(_ value.Type, v value.Value) string {
	switch v := v.(type) {
	case nil:
		return "None"
	case bool:
		if v {
			return "True"
		}
		return "False"
	case float64:
		if !value.IsFinite(v) {
			return "float('" + strings.ToLower(strings.TrimPrefix(fmt.Sprint(v), "+")) + "')"
		}
	case string:
		if !strings.ContainsAny(v, `'"`) {
			quoted := strconv.Quote(v)
			return "'" + quoted[1:len(quoted)-1] + "'"
		}
	}
	return ""
}

func brackets(_ value.Type, v value.Value, _ int) (open, closing, joint string) {
	switch v := v.(type) {
	case value.Tuple:
		if len(v) == 1 {
			return "(", ",)", ""
		}
		return "(", ")", ""
	case value.Set:
		if len(v) == 0 {
			return "set(", ")", ""
		}
		return "{", "}", ""
	case value.Map:
		return "{", "}", ": "
	}
	return "[", "]", ""
}

func record(r value.Record) (open, closing string, labels []string) {
	for _, field := range r.Fields {
		labels = append(labels, "'"+field+"': ")
	}
	return "{", "}", labels
}

func show(call *problem.Call, limit int) string {
	format := func(t value.Type, v value.Value) string { return style.Format(t, v, limit) }
	return fmt.Sprintf("%s(%s)", call.Function.Name, strings.Join(arguments(call, format), ", "))
}

// arguments writes each argument of a call, with its keyword if it has one.
func arguments(call *problem.Call, format func(value.Type, value.Value) string) (args []string) {
	for i, arg := range call.Args {
		args = append(args, format(call.Function.Params[i].Type, arg))
	}
	for _, keyword := range call.Keywords {
		args = append(args, keyword.Name+"="+format(call.Function.Param(keyword.Name).Type, keyword.Value))
	}
	return args
}

// shownDefault is about how many bytes of a default a signature shows.
const shownDefault = 200

func signature(f *problem.Function) string {
	switch {
	case f.IsConstructor() && len(f.Params) == 0:
		return "class " + f.Name
	case f.IsConstructor():
		return "class " + f.Name + ", with " + definition(f, shownDefault)
	}
	return definition(f, shownDefault)
}

// definition writes the head of a function or a method, cutting each default at about limit bytes.
func definition(f *problem.Function, limit int) string {
	name := f.Name
	var params []string
	if f.Class != nil {
		name = methodName(f)
		f = language.AvoidReserved(f, []string{"self"})
		params = append(params, "self")
	}
	for _, param := range f.Params {
		if param.HasDefault {
			params = append(params, param.Name+"="+style.Format(param.Type, param.Default, limit))
		} else {
			params = append(params, param.Name)
		}
	}
	return fmt.Sprintf("def %s(%s)", name, strings.Join(params, ", "))
}

// methodName returns the name that a starter gives a method or a constructor.
func methodName(f *problem.Function) string {
	name := problem.SnakeCase(f.Name)
	special := specialFormOf(f).methods
	switch {
	case f.IsConstructor():
		return "__init__"
	case len(special) > 0 && slices.Contains(usuallySpecial, name):
		return special[0]
	case slices.Contains(reservedWords, name):
		return name + "_"
	}
	return name
}

// acceptedNames adds to the problem's names for a method the usual way round a reserved word, as in del_.
func acceptedNames(p *problem.Problem, f *problem.Function) []string {
	names := p.Names(f)
	for _, name := range p.Names(f) {
		if f.IsMethod() && slices.Contains(reservedWords, name) {
			names = append(names, name+"_")
		}
	}
	return names
}

// describeRecord says what stands for a record.
func describeRecord(t value.Type) string {
	fields := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		fields[i] = fmt.Sprintf("'%s': %s", field, t.Args[i])
	}
	return fmt.Sprintf("%s is a dict: {%s}", t.Name, strings.Join(fields, ", "))
}

// describeTypes returns a comment on each node and each record of a problem.
func describeTypes(p *problem.Problem) (comments []string) {
	for _, name := range language.NodeNames(p) {
		comments = append(comments, language.Comment("#", name+" is supplied:\n\n"+nodeClasses[name]))
	}
	for _, t := range p.Records {
		comments = append(comments, language.Comment("#", describeRecord(t)))
	}
	return comments
}

func declarations(p *problem.Problem, words problem.Translation) (all []string) {
	for _, comment := range describeTypes(p) {
		all = append(all, strings.TrimSuffix(comment, "\n"))
	}
	for _, class := range p.Classes {
		lines := []string{"class " + words.Name(class.Name) + ":"}
		for _, f := range append([]*problem.Function{class.New}, class.Methods...) {
			lines = append(lines, "    "+definition(words.Function(f), shownDefault))
		}
		all = append(all, strings.Join(lines, "\n"))
	}
	return all
}
