package problem

import (
	"maps"
	"slices"
)

// Construct is a way of writing code that a spec can forbid or require.
type Construct string

// The constructs. docs/rules.md says what each one is in each language.
const (
	ConstructFor           Construct = "for"
	ConstructWhile         Construct = "while"
	ConstructDo            Construct = "do"
	ConstructComprehension Construct = "comprehension"
	ConstructLoop          Construct = "loop"
	ConstructRecursion     Construct = "recursion"
	ConstructIf            Construct = "if"
	ConstructTernary       Construct = "ternary"
	ConstructSwitch        Construct = "switch"
	ConstructBreak         Construct = "break"
	ConstructContinue      Construct = "continue"
	ConstructGoto          Construct = "goto"
	ConstructTry           Construct = "try"
	ConstructLambda        Construct = "lambda"
	ConstructClass         Construct = "class"
	ConstructGlobal        Construct = "global"
	ConstructSlice         Construct = "slice"
	ConstructWith          Construct = "with"
	ConstructYield         Construct = "yield"
)

var constructPhrases = map[Construct]string{
	ConstructFor:           "a for loop",
	ConstructWhile:         "a while loop",
	ConstructDo:            "a do-while loop",
	ConstructComprehension: "a comprehension",
	ConstructLoop:          "a loop",
	ConstructRecursion:     "recursion",
	ConstructIf:            "an if statement",
	ConstructTernary:       "a ternary expression",
	ConstructSwitch:        "a switch or match",
	ConstructBreak:         "a break statement",
	ConstructContinue:      "a continue statement",
	ConstructGoto:          "a goto statement",
	ConstructTry:           "a try statement",
	ConstructLambda:        "a lambda",
	ConstructClass:         "a class or struct",
	ConstructGlobal:        "a global variable",
	ConstructSlice:         "a slice expression",
	ConstructWith:          "a with statement",
	ConstructYield:         "a yield",
}

// broader gives the construct of which another is a kind.
var broader = map[Construct]Construct{
	ConstructDo:            ConstructWhile,
	ConstructWhile:         ConstructLoop,
	ConstructFor:           ConstructLoop,
	ConstructComprehension: ConstructLoop,
}

// keywordConstructs could be taken for names, where a rule against them would never apply.
var keywordConstructs = []Construct{
	ConstructFor, ConstructWhile, ConstructDo, ConstructIf, ConstructSwitch, ConstructBreak, ConstructContinue,
	ConstructGoto, ConstructTry, ConstructLambda, ConstructClass,
}

// ConstructNames returns the name of every construct, in alphabetical order.
func ConstructNames() (names []string) {
	for _, construct := range slices.Sorted(maps.Keys(constructPhrases)) {
		names = append(names, string(construct))
	}
	return names
}

// Phrase is how a message speaks of a construct, such as "a for loop". It is empty for an unknown one.
func (c Construct) Phrase() string { return constructPhrases[c] }

// Is reports whether c is the other construct or a kind of it, as a for loop is a loop.
func (c Construct) Is(other Construct) bool {
	for ; c != ""; c = broader[c] {
		if c == other {
			return true
		}
	}
	return false
}
