package binary

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// signature writes the line that a binary reads, and its answer. NAME stands for the name of an object.
func signature(f *problem.Function) string {
	request := fmt.Sprintf(`"call": %q`, f.Name)
	switch {
	case f.IsConstructor():
		request = fmt.Sprintf(`"new": %q`, f.Name)
	case f.IsMethod():
		request = `"object": NAME, ` + request
	}
	result := cmp.Or(f.Returns.String(), "null")
	if f.Returns.Kind == value.KindObject {
		request += `, "as": NAME`
		result = "null"
	}
	args := language.JoinParams(f, func(param problem.Param) string {
		return fmt.Sprintf("%q: %s", param.Name, param.Type)
	})
	return fmt.Sprintf(`{%s, "args": {%s}} → {"return": %s}`, request, args, result)
}

// declarations keeps to the spec's own names, since a binary is called by those in every vocabulary.
func declarations(p *problem.Problem, _ problem.Translation) (all []string) {
	if p.Uses(value.KindLinked) {
		all = append(all, "A linked list is an array of its values.")
	}
	if p.Uses(value.KindTree) {
		all = append(all, "A tree is an array of its values, level by level, with null for a child that is not there.")
	}
	for _, record := range p.Records {
		fields := make([]string, len(record.Fields))
		for i, name := range record.Fields {
			fields[i] = fmt.Sprintf("%q: %s", name, record.Args[i])
		}
		all = append(all, fmt.Sprintf("%s is {%s}", record.Name, strings.Join(fields, ", ")))
	}
	for _, class := range p.Classes {
		lines := []string{class.Name + " is the NAME of an object, as a string.", signature(class.New)}
		for _, method := range class.Methods {
			lines = append(lines, signature(method))
		}
		all = append(all, strings.Join(lines, "\n"))
	}
	return all
}
