package cpp

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
)

func (c *calls) constructorTargets(f *problem.Function) []target {
	class := classTag(f.Class.Name) + "::Type"
	return []target{
		{class, "::judge_call::construct<C>", areTemplates(c.declarationsOf(f))},
		{class, "::judge_call::fill<C>", false},
	}
}

func (c *calls) methodTargets(f *problem.Function) (targets []target) {
	class := classTag(f.Class.Name) + "::Type"
	heads := c.declarationsOf(f)
	for _, m := range members(c.problem, f) {
		access := "::judge_call::self<C>()." + m.name
		isWritten := slices.ContainsFunc(c.visible, func(s *source) bool { return s.words[m.name] })
		// A method that is not written may be inherited from the library.
		mayBeInherited := m.form == calledMethod && slices.Contains(c.problem.Names(f), m.name)
		switch {
		case !isWritten && !mayBeInherited:
		case m.form == calledMethod:
			named := slices.DeleteFunc(slices.Clone(heads), func(d declaration) bool { return d.name != m.name })
			targets = append(targets, target{class, access, areTemplates(named)})
		case m.form == readField:
			targets = append(targets, target{class, "::judge_call::getter(" + access + ")", false})
		case m.form == assignedField:
			targets = append(targets, target{class, "::judge_call::setter(" + access + ")", false})
		}
	}
	return targets
}

// isBodiless reports whether a class seems to declare a method or a constructor that nothing defines.
func (n notation) isBodiless(f *problem.Function) bool {
	if f.Class == nil {
		return false
	}
	heads := n.declarationsOf(f)
	return len(heads) > 0 && !slices.ContainsFunc(heads, n.all.hasBody)
}

// addBodiless writes an answer that refuses the call.
func (c *calls) addBodiless(index int, f *problem.Function) {
	reply := mismatch(c.declarationsOf(f)[0].found() + " It is declared, but no file has its body.")
	c.printf("void answer%d();\nvoid answer%[1]d() { Reply::refuse(%s); }\n", index, literal(reply))
}

// areTemplates reports whether there are some overloads, and each is a template.
func areTemplates(overloads []declaration) bool {
	return len(overloads) > 0 && !slices.ContainsFunc(overloads, func(d declaration) bool { return !d.isTemplate })
}

// explainErrors writes the statement that tells the runtime of the student's own types of exception.
func (c *calls) explainErrors() {
	if len(c.problem.Classes) == 0 {
		return
	}
	var types []string
	for _, s := range c.visible {
		for _, d := range s.definitions {
			isThrown := slices.ContainsFunc(c.all, func(s *source) bool { return s.thrown[d.name] })
			if isThrown && !d.isGeneric() {
				types = append(types, c.qualifiedName(d.name, d))
			}
		}
	}
	if len(types) > 0 {
		c.printf("  Request::explainErrorsWith(Errors<%s>::explain);\n", strings.Join(types, ", "))
	}
}
