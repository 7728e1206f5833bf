package cpp

import (
	"fmt"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// reservedNames has the keywords, the macros in small letters, and the types that a parameter must not hide.
const reservedNames = `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t
	char16_t char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
	constinit continue decltype default delete do double dynamic_cast else enum explicit export extern false float
	for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private
	protected public register reinterpret_cast requires return short signed sizeof static static_assert static_cast
	struct switch template this thread_local throw true try typedef typeid typename typeof union unsigned using
	virtual void volatile wchar_t while xor xor_eq
	errno linux stderr stdin stdout unix EOF NULL logic_error map optional pair set string tuple vector`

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
	var body string
	for _, f := range p.Functions {
		f = language.AvoidReserved(words.Function(f), strings.Fields(reservedNames))
		body += fmt.Sprintf("\n%s {\n    throw logic_error(%q);\n}\n", signature(f), language.Unwritten)
	}
	if len(p.Functions) == 0 {
		body = fmt.Sprintf(programStarter, language.Comment("    //", language.MainTask(p, cpp.suffixes...)))
	} else if p.Class != "" {
		class := "\nclass " + p.Class + " {\npublic:"
		for line := range strings.Lines(body) {
			if line != "\n" {
				class += "    "
			}
			class += line
		}
		body = class + "};\n"
	}
	return language.File{Name: language.StarterName(p, ".cpp"), Data: []byte(preface(p, words) + includes + body)}
}

func cStarter(p *problem.Problem, words problem.Translation) language.File {
	code := fmt.Appendf(nil, "%s\n#include <stdio.h>\n\nint main(void) {\n%s    return 0;\n}\n",
		preface(p, words), language.Comment("    //", language.MainTask(p, c.suffixes...)))
	return language.File{Name: language.StarterName(p, ".c"), Data: code}
}
