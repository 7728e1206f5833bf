package cpp

import (
	"fmt"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

const (
	includes       = "\n#include <bits/stdc++.h>\nusing namespace std;\n"
	programStarter = "\nint main() {\n%s    return 0;\n}\n"
)

// A backslash at the end of a comment, or its trigraph, would join the next line to it.
var unjoined = strings.NewReplacer("\\\n", "\\ //\n", "??/\n", "??/ //\n")

func preface(p *problem.Problem, words problem.Translation) string {
	return unjoined.Replace(language.Comment("//", language.Preface(p, words)))
}

func starter(p *problem.Problem, words problem.Translation) language.File {
	code := preface(p, words) + includes
	name := language.StarterName(p, ".cpp")
	if !p.HasCalls() {
		code += fmt.Sprintf(programStarter, language.Comment("    //", language.MainTask(p, cpp.suffixes...)))
		return language.File{Name: name, Data: []byte(code)}
	}
	o := newOutline(p, words, true)
	parts := o.types()
	var functions []string
	for _, f := range p.Functions {
		functions = append(functions, o.signature(o.legal(f))+o.body())
	}
	if p.Class != "" && len(functions) > 0 {
		functions = []string{classCode(p.Class, strings.Join(functions, "\n\n"))}
	}
	code += "\n" + strings.Join(append(parts, functions...), "\n\n") + "\n"
	return language.File{Name: name, Data: []byte(code)}
}

func cStarter(p *problem.Problem, words problem.Translation) language.File {
	code := fmt.Appendf(nil, "%s\n#include <stdio.h>\n\nint main(void) {\n%s    return 0;\n}\n",
		preface(p, words), language.Comment("    //", language.MainTask(p, c.suffixes...)))
	return language.File{Name: language.StarterName(p, ".c"), Data: code}
}
