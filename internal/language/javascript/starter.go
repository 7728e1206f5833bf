package javascript

import (
	"fmt"
	"slices"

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
	if len(p.Functions) == 0 {
		task := language.ScriptTask(p, imports, ".js", ".mjs", ".cjs") +
			"\nFor example: const line = await readLine();"
		code = fmt.Appendf(code, programStarter, language.Comment("  //", task))
	}
	for _, f := range p.Functions {
		f = language.AvoidReserved(words.Function(f), reservedWords)
		name := f.Name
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
