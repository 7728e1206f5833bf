package language

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// Definitions returns what a submission defines at the top of its files: the functions, and then each class, for which
// its constructor stands.
func Definitions(p *problem.Problem) []*problem.Function {
	return slices.DeleteFunc(p.Callables(), (*problem.Function).IsMethod)
}

// DefinitionIndex returns the place among Definitions of a function, or of the class that it belongs to.
func DefinitionIndex(p *problem.Problem, f *problem.Function) int {
	if f.Class != nil {
		f = f.Class.New
	}
	return slices.Index(Definitions(p), f)
}

// NodeNames returns the names of the node types that a problem uses.
func NodeNames(p *problem.Problem) (names []string) {
	if p.Uses(value.KindLinked) {
		names = append(names, problem.ListNode)
	}
	if p.Uses(value.KindTree) {
		names = append(names, problem.TreeNode)
	}
	return names
}

// PropertyNames returns the properties or fields that can stand for a method, by being read or by being assigned to.
// A method with a result and no parameters can be read under its own name, and get_x and set_x can be x.
func PropertyNames(p *problem.Problem, f *problem.Function) (reads, writes []string) {
	if !f.IsMethod() {
		return nil, nil
	}
	without := func(prefix string) (names []string) {
		for _, words := range p.Vocabularies() {
			rest, found := strings.CutPrefix(problem.SnakeCase(words.Name(f.Name)), prefix)
			if found && rest != "" {
				names = append(names, problem.Spellings(rest)...)
			}
		}
		return names
	}
	hasResult := f.Returns.Kind != value.KindVoid
	if hasResult && len(f.Params) == 0 {
		reads = append(p.Names(f), without("get_")...)
	}
	if !hasResult && len(f.Params) == 1 {
		writes = without("set_")
	}
	return reads, writes
}

// CalleeKind says, for a driver or a message, whether f is a "function", a "constructor" or a "method".
func CalleeKind(f *problem.Function) string {
	switch {
	case f.IsConstructor():
		return "constructor"
	case f.IsMethod():
		return "method"
	}
	return "function"
}
