package python

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

const (
	keywords = `False None True and as assert async await break class continue def del elif else except finally for from
	global if import in is lambda nonlocal not or pass raise return try while with yield`
	// A file with one of these names would hide a module that a solution is likely to import.
	commonModules = `array bisect calendar cmath code collections copy csv datetime decimal enum fractions
	functools heapq io itertools json keyword math numbers operator os queue random re select signal statistics
	string struct sys time token types typing`
)

const programStarter = `

def main():
%s    pass


if __name__ == "__main__":
    main()
`

// Python takes "coding:" in the first two lines for the file's encoding, as in the title "Huffman coding: trees".
var notAnEncoding = strings.NewReplacer("coding:", "coding :", "coding=", "coding =")

func starter(p *problem.Problem, words problem.Translation) language.File {
	title, statement, _ := strings.Cut(language.Comment("#", language.Preface(p, words)), "\n")
	code := []byte(notAnEncoding.Replace(title) + "\n" + statement)
	if len(p.Functions) == 0 {
		code = fmt.Appendf(code, programStarter, language.Comment("    #", language.ScriptTask(p, imports, ".py")))
	}
	reserved := strings.Fields(keywords)
	for _, f := range p.Functions {
		f = language.AvoidReserved(words.Function(f), reserved)
		name := f.Name
		if slices.Contains(reserved, name) {
			f.Name += "_"
		}
		code = fmt.Appendf(code, "\n\n%s:\n%s    raise NotImplementedError(%q)\n",
			definition(f, math.MaxInt32), language.Comment("    #", language.Contract(f)), language.Unwritten)
		if name != f.Name {
			code = fmt.Appendf(code, "\n\nglobals()[%q] = %s\n", name, f.Name)
		}
	}
	return language.File{Name: language.StarterName(p, ".py", strings.Fields(commonModules)...), Data: code}
}
