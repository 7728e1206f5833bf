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

var reservedWords = strings.Fields(keywords)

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
	if !p.HasCalls() {
		code = fmt.Appendf(code, programStarter, language.Comment("    #", language.ScriptTask(p, imports, ".py")))
	}
	for _, comment := range describeTypes(p) {
		code = fmt.Appendf(code, "\n%s", comment)
	}
	for _, class := range p.Classes {
		code = fmt.Appendf(code, "\n\n%s", classStarter(class, words))
	}
	for _, f := range p.Functions {
		name := language.UsualName(p, words, f, problem.SnakeCase)
		f = language.AvoidReserved(words.Function(f), reservedWords)
		f.Name = name
		if slices.Contains(reservedWords, name) {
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

func classStarter(class *problem.Class, words problem.Translation) string {
	var methods []string
	for _, f := range append([]*problem.Function{class.New}, class.Methods...) {
		f = language.AvoidReserved(words.Function(f), append([]string{"self"}, reservedWords...))
		body := fmt.Sprintf("raise NotImplementedError(%q)", language.Unwritten)
		if f.IsConstructor() {
			body = "pass"
		}
		contract := language.Comment("        #", language.Contract(f))
		methods = append(methods, fmt.Sprintf("    %s:\n%s        %s\n", definition(f, math.MaxInt32), contract, body))
	}
	return fmt.Sprintf("class %s:\n%s", words.Name(class.Name), strings.Join(methods, "\n"))
}
