package reader

import (
	"strings"

	"github.com/judge/judge/internal/language/usage"
	"github.com/judge/judge/internal/problem"
)

func (r *reader) readJava(i int) {
	arrow := r.after(i)
	switch {
	case r.is(i, "package", "import"):
		r.readJavaImport(i)
	case r.is(i, "@") && r.isName(i+1):
		_, next := r.typeAt(i + 1)
		r.skip(i, next-1)
		if r.is(next, "(") {
			r.skip(next, r.closer(next))
		}
	case r.is(i, "record") && r.isName(i+1) && r.is(r.afterAngles(i+2), "("):
		r.readClass(i)
	case r.is(i, "new"):
		base, open := r.typeAt(i + 1)
		if r.is(open, "(") && r.is(r.after(open), "{") {
			r.planClass(r.after(open), "", []string{base})
		}
		r.readWord(i)
	case r.is(arrow, "->") && !r.isRead[arrow] && (r.is(i, "(") || r.isName(i)):
		r.readJavaLambda(i, arrow)
	default:
		r.readTyped(i)
	}
}

func (r *reader) readJavaImport(i int) {
	end := r.find(i, ";")
	r.skip(i, end)
	var path []string
	for j := i + 1; j < end; j++ {
		if r.isName(j) {
			path = append(path, r.text(j))
		}
	}
	if len(path) == 0 || r.is(i, "package") {
		return
	}
	isLibrary := path[0] == "java" || path[0] == "javax"
	r.addImport(strings.Join(path, "."), i)
	r.define(usage.Definition{Name: r.text(end - 1), Kind: usage.Alias, Target: path, MayBeOwn: !isLibrary})
}

func (r *reader) readJavaLambda(i, arrow int) {
	r.mark(problem.ConstructLambda, arrow)
	r.enterFunction(false, r.bodyEnd(arrow+1))
	parameters := []int{i}
	if r.is(i, "(") {
		parameters = r.items(i)
		r.planned[i] = r.inner(inParameters)
	}
	for _, parameter := range parameters {
		if r.is(parameter+1, ",", ")", "->") { // one that has a type is read as any other declaration
			r.define(usage.Definition{Name: r.take(parameter), Kind: usage.Variable})
		}
	}
}

// readComponents reads the head of a record. Each component is a field, and a method that returns it.
func (r *reader) readComponents(open, members int) {
	r.planned[open] = frame{kind: inParameters, scope: members}
	for _, i := range r.items(open) {
		for !r.isEnd(i) && !r.is(i, ",") {
			i = r.afterItem(i)
		}
		r.defineIn(members, usage.Definition{Name: r.text(i - 1), Kind: usage.Prototype})
	}
}
