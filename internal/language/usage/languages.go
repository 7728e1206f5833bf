package usage

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
)

// habits is what sets one language's names apart from another's.
type habits struct {
	// constructs has those that the language can write, besides the ones that all can.
	constructs string
	// prelude is the path beneath which lie the names that need no import.
	prelude []string
	// separator divides the path of an import. Where it is a dot, a qualified name reaches a package as well.
	separator string
	// sharesTopLevel says that what one file defines outside any function is seen in the others.
	sharesTopLevel bool
	// seesMembers says that a method needs no "this" to reach the members of its class.
	seesMembers bool
	// classBodyIsCode says that they are in reach outside its methods, as the variables of a block are.
	classBodyIsCode bool
	// overloads says that functions of one name are told apart by their arguments.
	overloads bool
	// callsOnlyFunctions says that a variable does not hide a function of its name.
	callsOnlyFunctions bool
	// exportsByCapital says that a library's sort is written Sort.
	exportsByCapital bool
}

const commonConstructs = "for while loop recursion if switch break continue class global"

var languages = map[string]habits{
	"python": {
		constructs: "comprehension ternary try lambda slice with yield", prelude: []string{"builtins"}, separator: ".",
		classBodyIsCode: true,
	},
	"go": {constructs: "goto lambda slice", separator: "/", sharesTopLevel: true, exportsByCapital: true},
	"c":  {constructs: "do ternary goto", separator: "/", sharesTopLevel: true},
	"cpp": {
		constructs: "do ternary goto try lambda", prelude: []string{"std"}, separator: "/",
		sharesTopLevel: true, seesMembers: true, overloads: true,
	},
	"java": {
		constructs: "do ternary try lambda", prelude: []string{"java", "lang"}, separator: ".",
		sharesTopLevel: true, seesMembers: true, overloads: true, callsOnlyFunctions: true,
	},
	"javascript": {constructs: "do ternary try lambda yield", prelude: []string{"globalThis"}, separator: "/"},
	"rust":       {constructs: "lambda", separator: ".", sharesTopLevel: true},
}

// Obstacle says why a built-in language cannot be used under some rules, in words that follow its name. It returns ""
// if it can be.
func Obstacle(languageID string, rules problem.SourceRules) string {
	if rules.IsEmpty() {
		return ""
	}
	language, isKnown := languages[languageID]
	if !isKnown {
		return "cannot be checked against forbid and require"
	}
	constructs := strings.Fields(commonConstructs + " " + language.constructs)
	for _, construct := range rules.Require.Constructs {
		if !slices.Contains(constructs, string(construct)) {
			return "has no way to write " + construct.Phrase() + ", which the problem requires"
		}
	}
	return ""
}

// libraryOverloads has the functions of C++ that students overload for their own types, with the library's number of
// arguments. Such a function that calls its own name is most likely calling the library's.
var libraryOverloads = map[string]int{
	"abs": 1, "begin": 1, "end": 1, "getline": 2, "max": 2, "min": 2, "reverse": 2, "size": 1, "sort": 2, "sqrt": 1,
	"swap": 2, "to_string": 1,
}
