package java

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

const programStarter = `    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
%s    }
`

// withoutEscapes doubles the backslash of each \u, which Java reads even in a comment.
func withoutEscapes(comment string) string {
	return regexp.MustCompile(`\\+u`).ReplaceAllStringFunc(comment, func(escape string) string {
		if backslashes := len(escape) - 1; backslashes%2 == 1 {
			return `\` + escape
		}
		return escape
	})
}

// className is the problem's class, or else a name that hides none of the library's.
func className(p *problem.Problem) string {
	if p.Class != "" {
		return identifier(p.Class)
	}
	var name string
	for _, word := range language.IDWords(p) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	if name[0] <= '9' {
		return "Solution" + name
	}
	return name + "Solution"
}

// forbidsPackage reports whether a line that imports all of a package would break the problem's rules.
func forbidsPackage(p *problem.Problem, name string) bool {
	banned := p.SourceRules.Forbid.Imports
	return slices.Contains(banned, name) || slices.Contains(banned, name+".*")
}

func starter(p *problem.Problem, words problem.Translation) language.File {
	var imports string
	if !forbidsPackage(p, "java.util") {
		imports = "import java.util.*;\n"
	}
	var methods []string
	if len(p.Functions) == 0 {
		imports = "import java.io.*;\n" + imports
		task := withoutEscapes(language.Comment("        //", language.MainTask(p, ".java")))
		methods = append(methods, fmt.Sprintf(programStarter, task))
	}
	for _, f := range p.Functions {
		f = language.AvoidReserved(words.Function(f), keywords)
		var contract string
		// A tuple is a List<Object>, which does not say what it holds.
		hasTuple := func(param problem.Param) bool { return param.Type.Has(value.KindTuple) }
		if f.Returns.Has(value.KindTuple) || slices.ContainsFunc(f.Params, hasTuple) {
			contract = language.Comment("        //", language.Contract(f))
		}
		method := fmt.Sprintf("    %s {\n%s        throw new UnsupportedOperationException(%q);\n    }\n",
			signature(f), contract, language.Unwritten)
		methods = append(methods, method)
	}
	class := className(p)
	code := fmt.Appendf(nil, "%s\n%s\npublic class %s {\n%s}\n",
		withoutEscapes(language.Comment("//", language.Preface(p, words))), imports, class, strings.Join(methods, "\n"))
	return language.File{Name: class + ".java", Data: code}
}
