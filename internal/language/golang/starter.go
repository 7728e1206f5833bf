package golang

import (
	_ "embed" // for the adapter
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/output"
	"github.com/judge/judge/internal/problem/value"
)

// adapter is the part of a starter that speaks the protocol of built binaries.
//
//go:embed starter_adapter.txt
var adapter string

const (
	adapterImports = "\nimport (\n\t\"encoding/json\"\n\t\"fmt\"\n\t\"io\"\n\t\"math\"\n\t\"os\"\n\t\"reflect\"\n)\n"
	// reservedParams has the keywords, and what the body of a starter's function uses.
	reservedParams = `break case chan const continue default defer else fallthrough for func go goto if import
	interface map package range return select struct switch type var panic`
	// reservedFunctions has the further names that a file cannot declare, or that the adapter needs.
	reservedFunctions = `any append bool error false float64 int len make new nil recover string true
	init main fmt io json math os reflect`
)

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

func main() {
	judgeServe(map[string]judgeFunction{
%s	})
}

`

func starter(p *problem.Problem, words problem.Translation) language.File {
	// Above the package line, a line of the statement could be a build constraint.
	code := "package main\n"
	preface := "\n" + language.Comment("//", language.Preface(p, words))
	var functions, table string
	for _, f := range p.Functions {
		own := language.AvoidReserved(words.Function(f), strings.Fields(reservedParams))
		if slices.Contains(strings.Fields(reservedParams+" "+reservedFunctions), own.Name) {
			own.Name = strings.ToUpper(own.Name[:1]) + own.Name[1:]
		}
		functions += fmt.Sprintf("\n%s {\n\tpanic(%q)\n}\n", signature(own), language.Unwritten)
		table += tableEntry(p, f, own.Name)
	}
	switch {
	case len(p.Functions) == 0:
		in := freeName(p, "in")
		out := freeName(p, "out")
		task := language.MainTask(p, ".go")
		task += fmt.Sprintf("\nFor example: fmt.Fscan(%s, &n) and fmt.Fprintln(%s, n).", in, out)
		code += preface + fmt.Sprintf(programStarter, in, out, language.Comment("\t//", task), max(len(in), len(out)))
	case !p.SourceRules.IsEmpty(): // such a problem takes no binary
		code += preface + functions
	case int64(len(adapter)+len(table)) > p.Limits.Source/2: // the student needs the room
		code += preface + functions
	default:
		code += adapterImports + preface + functions + fmt.Sprintf(mainStarter, table) + adapter
	}
	return language.File{Name: language.StarterName(p, ".go"), Data: []byte(code)}
}

// tableEntry describes a function to the adapter. A binary is always called by the spec's own names.
func tableEntry(p *problem.Problem, f *problem.Function, declared string) string {
	entry := fmt.Sprintf("\t\t%q: {\n\t\t\tcall: %s, returns: %s,\n", f.Name, declared, typeLiteral(f.Returns))
	if f.Prints && p.OutputRules.Mode == output.Exact {
		entry += "\t\t\texact: true,\n"
	}
	entry += "\t\t\tparams: []judgeParam{\n"
	for _, param := range f.Params {
		entry += fmt.Sprintf("\t\t\t\t{%q, %s, %t},\n", param.Name, typeLiteral(param.Type), param.Changed)
	}
	return entry + "\t\t\t},\n\t\t},\n"
}

func typeLiteral(t value.Type) string {
	parts := []string{fmt.Sprintf("%q", t.Kind)}
	for _, arg := range t.Args {
		parts = append(parts, typeLiteral(arg))
	}
	return "judgeType{" + strings.Join(parts, ", ") + "}"
}
