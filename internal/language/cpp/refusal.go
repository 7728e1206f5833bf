package cpp

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// shownNames bounds the names that are offered in place of a missing one.
const shownNames = 200

func mismatch(reason string) string {
	return `{"mismatch":` + string(value.AppendJSON(nil, reason)) + "}"
}

func missing(others value.List) string {
	return `{"missing":` + string(value.AppendJSON(nil, others[:min(len(others), shownNames)])) + "}"
}

// refusal is the reply if the submission turns out not to take a call.
func (n notation) refusal(f *problem.Function) string {
	switch {
	case f.IsConstructor():
		return n.constructorRefusal(f)
	case f.IsMethod():
		return n.methodRefusal(f)
	}
	others := value.List{}
	for _, s := range n.all.filter(func(s *source) bool { return !s.isModule }) {
		for _, d := range s.declarations {
			if d.isCall && slices.Contains(n.problem.Names(f), d.name) {
				return mismatch(d.describe(n.problem.Class) + n.structureAdvice(f))
			}
			if d.isCall {
				others = append(others, d.name)
			}
		}
	}
	return missing(others)
}

func (d declaration) found() string {
	return "Found " + strings.Join(strings.Fields(d.head), " ") + "."
}

func (d declaration) describe(class string) string {
	switch {
	case !d.isMember:
		return d.found()
	case class == "":
		return d.found() + " It must be outside any class."
	}
	return d.found() + " It is a method: is it under public:, in a class called " + class +
		" that can be made with no arguments?"
}

const notPublic = " Is it under public:, and are its parameters right?"

func (n notation) constructorRefusal(f *problem.Function) string {
	d := n.classDefinition(f.Class)
	if d == nil {
		others := value.List{}
		for _, s := range n.all {
			for _, other := range s.definitions {
				others = append(others, other.name)
			}
		}
		return missing(others)
	}
	_, isKnown := n.templateArguments(f.Class, d)
	if !isKnown {
		return mismatch("The template " + d.name + " has a parameter that is not a type. Give that one a default.")
	}
	heads := slices.Concat(n.declarationsOf(f), n.namesakes(f))
	if len(heads) == 0 && len(f.Params) == 0 {
		return mismatch("An object of " + d.name + " cannot be made. Is one of its methods pure virtual?")
	}
	if len(heads) == 0 {
		return mismatch("The class " + d.name + " has no such constructor.")
	}
	return mismatch(heads[0].found() + notPublic + n.structureAdvice(f))
}

func (n notation) methodRefusal(f *problem.Function) string {
	heads := slices.Concat(n.declarationsOf(f), n.namesakes(f))
	if len(heads) > 0 {
		return mismatch(heads[0].found() + notPublic + n.structureAdvice(f))
	}
	others := value.List{}
	for _, d := range n.all.methodsOf(n.classDefinition(f.Class)) {
		if d.name != d.owner.name {
			others = append(others, d.name)
		}
	}
	return missing(others)
}

// structureAdvice says what the student's own records and nodes must be like, since a head does not show that.
func (n notation) structureAdvice(f *problem.Function) (advice string) {
	var visit func(t value.Type)
	visit = func(t value.Type) {
		var sentence string
		if t.Kind == value.KindRecord {
			sentence = "\n" + t.Name + " must have the public fields " + strings.Join(t.Fields, ", ") + "."
		} else if t.IsNodes() {
			node := nodeOf(t.Kind)
			sentence = "\nA " + node.name + " is passed by pointer, and has the public fields val, " +
				strings.Join(node.links, ", ") + "."
		}
		if !strings.Contains(advice, sentence) {
			advice += sentence
		}
		for _, arg := range t.Args {
			visit(arg)
		}
	}
	for _, param := range f.Params {
		visit(param.Type)
	}
	return advice
}
