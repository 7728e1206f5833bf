package javascript

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

const programStarter = `
const lines = require("readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();

// Gives the next line of input, or undefined at its end.
async function readLine() {
  return (await lines.next()).value;
}

async function main() {
%s}

function stopReading() {
  process.stdin.destroy();
}

main().then(stopReading);
`

func starter(p *problem.Problem, words problem.Translation) language.File {
	code := []byte(language.Comment("//", language.Preface(p, words)))
	if !p.HasCalls() {
		task := language.ScriptTask(p, imports, ".js", ".mjs", ".cjs") +
			"\nFor example: const line = await readLine();"
		code = fmt.Appendf(code, programStarter, language.Comment("  //", task))
	}
	for _, comment := range describeTypes(p) {
		code = fmt.Appendf(code, "\n%s", comment)
	}
	for _, class := range p.Classes {
		code = fmt.Appendf(code, "\n%s", classStarter(class, words))
	}
	for _, f := range p.Functions {
		name := language.UsualName(p, words, f, problem.CamelCase)
		f = language.AvoidReserved(words.Function(f), reservedWords)
		f.Name = name
		if slices.Contains(reservedWords, name) {
			f.Name += "_"
		}
		code = fmt.Appendf(code, "\n%s {\n%s  throw new Error(%q);\n}\n",
			signature(f), language.Comment("  //", language.Contract(f)), language.Unwritten)
		if name != f.Name {
			code = fmt.Appendf(code, "module.exports.%s = %s;\n", name, f.Name)
		}
	}
	return language.File{Name: language.StarterName(p, ".js"), Data: code}
}

func classStarter(class *problem.Class, words problem.Translation) string {
	var methods []string
	for _, f := range append([]*problem.Function{class.New}, class.Methods...) {
		f = language.AvoidReserved(words.Function(f), reservedWords)
		body := language.Comment("    //", language.Contract(f))
		if f.IsMethod() {
			body += fmt.Sprintf("    throw new Error(%q);\n", language.Unwritten)
		}
		methods = append(methods, fmt.Sprintf("  %s {\n%s  }\n", definition(f), body))
	}
	return fmt.Sprintf("class %s {\n%s}\n", words.Name(class.Name), strings.Join(methods, "\n"))
}
