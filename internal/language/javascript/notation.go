package javascript

import (
	"fmt"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

var style = value.Style{
	Scalar: scalar, Brackets: brackets, Record: record,
	Names: map[value.Kind]string{
		value.KindInt: "an integer", value.KindFloat: "a number", value.KindBool: "a boolean",
		value.KindList: "an array", value.KindTuple: "an array", value.KindSet: "a Set", value.KindMap: "a Map",
		value.KindBigInt: "a BigInt",
	},
}

func scalar(t value.Type, v value.Value) string {
	_, isSmall := v.(int64)
	_, isLarge := v.(value.BigInt)
	if isLarge || needsBigInt(v) || isSmall && t.Has(value.KindBigInt) {
		return fmt.Sprintf("%vn", v)
	}
	if s, ok := v.(string); ok {
		// Go's own quoting has escapes that JavaScript lacks.
		return string(value.AppendJSON(nil, s))
	}
	return ""
}

func brackets(_ value.Type, v value.Value, _ int) (open, closing, joint string) {
	switch v.(type) {
	case value.Set:
		return "new Set([", "])", ""
	case value.Map:
		return "new Map([", "])", ""
	}
	return "[", "]", ""
}

func record(r value.Record) (open, closing string, labels []string) {
	for _, field := range r.Fields {
		labels = append(labels, field+": ")
	}
	return "{ ", " }", labels
}

var reservedWords = strings.Fields(`arguments await break case catch class const continue debugger default
	delete do else enum eval export extends false finally for function if implements import in instanceof interface
	let new null package private protected public return static super switch this throw true try typeof var void
	while with yield`)

func signature(f *problem.Function) string {
	switch {
	case f.IsConstructor() && len(f.Params) == 0:
		return "class " + f.Name
	case f.IsConstructor():
		return "class " + f.Name + ", with " + definition(f)
	}
	return definition(f)
}

// definition writes the head of a function, a method or a constructor.
func definition(f *problem.Function) string {
	name := "function " + f.Name
	if f.IsConstructor() {
		name = "constructor"
	} else if f.IsMethod() {
		name = problem.CamelCase(f.Name)
	}
	return fmt.Sprintf("%s(%s)", name, strings.Join(language.AvoidReserved(f, reservedWords).ParamNames(), ", "))
}

// nodeFunctions has each node as a student would write it. The classes in nodes.cjs behave the same.
// They are functions because a function can be used above the place where it is pasted.
var nodeFunctions = map[string]string{
	problem.ListNode: `function ListNode(val = 0, next = null) {
  this.val = val;
  this.next = next;
}`,
	problem.TreeNode: `function TreeNode(val = 0, left = null, right = null) {
  this.val = val;
  this.left = left;
  this.right = right;
}`,
}

// describeTypes returns a comment on each node and each record of a problem.
func describeTypes(p *problem.Problem) (comments []string) {
	for _, name := range language.NodeNames(p) {
		words := name + " is supplied, for use with new:\n\n" + nodeFunctions[name]
		comments = append(comments, language.Comment("//", words))
	}
	for _, t := range p.Records {
		fields := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = field + ": " + t.Args[i].String()
		}
		comments = append(comments,
			fmt.Sprintf("// %s is a plain object: { %s }\n", t.Name, strings.Join(fields, ", ")))
	}
	return comments
}

func declarations(p *problem.Problem, words problem.Translation) (all []string) {
	for _, comment := range describeTypes(p) {
		all = append(all, strings.TrimSuffix(comment, "\n"))
	}
	for _, class := range p.Classes {
		lines := []string{"class " + words.Name(class.Name) + " {"}
		for _, f := range append([]*problem.Function{class.New}, class.Methods...) {
			lines = append(lines, "  "+definition(words.Function(f)))
		}
		all = append(all, strings.Join(lines, "\n")+"\n}")
	}
	return all
}
