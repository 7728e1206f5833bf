package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// missingCallee explains that a submission has no such function, method or class. Found has the names that it does have.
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
	default:
		outcome = failure(result.CE, "There is no function %s. Expected: %s.", f.Name, signature)
		if p.problem.Class != "" {
			outcome.Summary += " It may also be a method of a class called " + p.problem.Class + "."
		}
	}
	return explained(outcome, "%s%s", outcome.Summary, nearestFunction(f.Name, found))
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
