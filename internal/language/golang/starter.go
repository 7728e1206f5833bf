package golang

import (
	_ "embed" // for the adapter
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/output"
	"github.com/judge/judge/internal/problem/value"
)

// adapterTemplate is the part of a starter that speaks the protocol of built binaries. It is given the kinds of type
// that the problem uses, and leaves out the code for the others.
//
//go:embed starter_adapter.txt
var adapterTemplate string

const programStarter = `
import (
	"bufio"
	"os"
)

var (
	%-[4]*[1]s = bufio.NewReader(os.Stdin)
	%-[4]*[2]s = bufio.NewWriter(os.Stdout)
)

func main() {
	defer %[2]s.Flush()
%[3]s}
`

const mainStarter = `
// You need not read further. The rest lets you hand in the result of "go build"
// in place of this file, as long as the functions keep their names and types.
// If you hand in the source, you may delete it, with the imports that it uses.

func main() {
	judgeServe(map[string]judgeFunction{
%s	})
}

`

func starter(p *problem.Problem, words problem.Translation) language.File {
	// Above the package line, a line of the statement could be a build constraint.
	preface := "\n" + language.Comment("//", language.Preface(p, words))
	file := func(code string) language.File {
		return language.File{Name: language.StarterName(p, ".go"), Data: []byte("package main\n" + code)}
	}
	if !p.HasCalls() {
		in := freeName(p, "in")
		out := freeName(p, "out")
		task := language.MainTask(p, ".go")
		task += fmt.Sprintf("\nFor example: fmt.Fscan(%s, &n) and fmt.Fprintln(%s, n).", in, out)
		return file(preface + fmt.Sprintf(programStarter, in, out,
			language.Comment("\t//", task), max(len(in), len(out))))
	}
	n := newNotation(p, words)
	code := skeleton(n, moduleNames(p))
	imports := map[string]string{}
	adapter := writeAdapter(n)
	// A problem with rules on source takes no binary. Under a low limit on source, the student needs the room.
	if p.SourceRules.IsEmpty() && int64(len(adapter)) <= p.Limits.Source/2 {
		code += adapter
		for _, name := range []string{"bufio", "bytes", "fmt", "io", "math", "os", "reflect"} {
			imports[name] = name
		}
		imports["json"] = "encoding/json"
	}
	if strings.Contains(code, bigType) {
		imports["big"] = bigPath
	}
	return file(importBlock(imports) + preface + code)
}

// moduleNames returns what the problem's modules declare.
func moduleNames(p *problem.Problem) map[string]bool {
	index := newTypeIndex()
	if s, err := parse(language.SuppliedFiles(p, ".go")); err == nil {
		index.add(s.syntaxOf(".")...)
	}
	return index.names
}

// skeleton writes what a student fills in. It leaves out the nodes and the records whose names are taken.
func skeleton(n *notation, taken map[string]bool) string {
	parts := n.structs(taken)
	for _, class := range n.problem.Classes {
		name := n.className(class.Name)
		made := "&" + name + "{}"
		if class.New.Raises {
			made += ", nil"
		}
		parts = append(parts, "type "+name+" struct {\n\t// Add your fields here.\n}",
			starterHead(n, class.New)+" {\n\treturn "+made+"\n}")
		for _, method := range class.Methods {
			parts = append(parts, unwritten(n, method))
		}
	}
	for _, f := range n.problem.Functions {
		parts = append(parts, unwritten(n, f))
	}
	return "\n" + strings.Join(parts, "\n\n") + "\n"
}

func unwritten(n *notation, f *problem.Function) string {
	return fmt.Sprintf("%s {\n\tpanic(%q)\n}", starterHead(n, f), language.Unwritten)
}

func starterHead(n *notation, f *problem.Function) string {
	reserved := strings.Fields(reservedParams)
	if f.IsConstructor() {
		reserved = append(reserved, "nil", n.className(f.Name))
	}
	return n.head(language.AvoidReserved(n.words.Function(f), reserved), starterName(n, f))
}

func starterName(n *notation, f *problem.Function) string {
	name := n.name(f)
	if slices.Contains(strings.Fields(reservedParams+" "+reservedFunctions), name) {
		return upperFirst(name)
	}
	return name
}

func writeAdapter(n *notation) string {
	var table string
	for _, f := range n.problem.Callables() {
		table += tableEntry(n, f)
	}
	uses := map[string]bool{}
	for _, kind := range structuredKinds {
		uses[string(kind)] = n.problem.Uses(kind)
	}
	return fmt.Sprintf(mainStarter, table) + fillTemplate(adapterTemplate, uses)
}

// fillTemplate writes the chosen parts of some embedded code.
func fillTemplate(code string, chosen map[string]bool) string {
	var filled strings.Builder
	// The template is the judge's own, and writing to a strings.Builder cannot fail.
	_ = template.Must(template.New("").Parse(code)).Execute(&filled, chosen)
	return filled.String()
}

// tableEntry describes a function to the adapter. A binary is always called by the spec's own names.
func tableEntry(n *notation, f *problem.Function) string {
	declared := starterName(n, f)
	if f.IsMethod() {
		declared = "(" + n.typeName(f.Class.Type()) + ")." + declared
	}
	entry := fmt.Sprintf("\t\t%q: {\n\t\t\tcall: %s, returns: %s,\n", f.FullName(), declared, typeLiteral(f.Returns))
	if f.Prints && n.problem.OutputRules.Mode == output.Exact {
		entry += "\t\t\texact: true,\n"
	}
	if len(f.Params) > 0 {
		entry += "\t\t\tparams: []judgeParam{\n"
		for _, param := range f.Params {
			entry += fmt.Sprintf("\t\t\t\t{%q, %s, %t},\n", param.Name, typeLiteral(param.Type), param.Changed)
		}
		entry += "\t\t\t},\n"
	}
	return entry + "\t\t},\n"
}

func typeLiteral(t value.Type) string {
	parts := []string{fmt.Sprintf("%q", t.Kind)}
	if t.Kind == value.KindObject {
		parts = append(parts, fmt.Sprintf("%q", t.Name))
	}
	for i, arg := range t.Args {
		if t.Kind == value.KindRecord {
			parts = append(parts, fmt.Sprintf("%q", t.Fields[i]))
		}
		parts = append(parts, typeLiteral(arg))
	}
	return "judgeType{" + strings.Join(parts, ", ") + "}"
}
