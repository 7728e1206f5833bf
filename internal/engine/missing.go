package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// missingCallee explains that a submission has no such function, method or class. Found has the names
// that it does have.
func (p *program) missingCallee(c *problem.Case, found []string) result.Case {
	f := p.words(c).Function(c.Call.Function)
	signature := p.signature(c)
	var outcome result.Case
	switch {
	case f.IsConstructor():
		outcome = failure(result.CE, "There is no class %s. Expected: %s.", f.Name, signature)
	case f.IsMethod():
		outcome = failure(result.CE, "The class %s has no method %s. Expected: %s.",
			p.words(c).Name(f.Class.Name), f.Name, signature)
		found = p.withoutOtherMethods(found, c.Call.Function)
	default:
		outcome = failure(result.CE, "There is no function %s. Expected: %s.", f.Name, signature)
		if p.problem.Class != "" {
			outcome.Summary += " It may also be a method of a class called " + p.problem.Class + "."
		}
	}
	advice := nearestFunction(f.Name, found)
	isInSomeClass := func(full string) bool { return strings.HasSuffix(full, "."+f.Name) }
	if f.Class == nil && p.problem.Class == "" && slices.ContainsFunc(found, isInSomeClass) {
		advice += " It must be a function of its own, and not a method."
	}
	return explained(outcome, "%s%s", outcome.Summary, advice)
}

// withoutOtherMethods leaves out the names of a class's other methods, since none of them is a slip for this one.
func (p *program) withoutOtherMethods(found []string, method *problem.Function) []string {
	var others []string
	for _, other := range method.Class.Methods {
		if other != method {
			others = append(others, p.problem.Names(other)...)
		}
	}
	return slices.DeleteFunc(slices.Clone(found), func(name string) bool { return slices.Contains(others, name) })
}

func nearestFunction(name string, found []string) string {
	short := make([]string, len(found))
	for i, full := range found {
		short[i] = full[strings.LastIndexByte(full, '.')+1:]
	}
	nearest, _ := text.Nearest(name, short)
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("\nThe nearest one found is %s.", text.Clip(found[slices.Index(short, nearest)], 100))
}
