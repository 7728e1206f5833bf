package java

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

var keywords = strings.Fields(`_ abstract assert boolean break byte case catch char class const continue default
	do double else enum extends false final finally float for goto if implements import instanceof int interface
	long native new null package private protected public return short static strictfp super switch synchronized
	this throw throws transient true try void volatile while`)

// finalMethods are those of Object that no class can have its own of.
var finalMethods = []string{"getClass", "notify", "notifyAll", "wait"}

// identifier makes a name from a spec legal in Java.
func identifier(name string) string {
	if slices.Contains(keywords, name) {
		return name + "_"
	}
	return name
}

func identifiers(names []string) []string {
	legal := make([]string, len(names))
	for i, name := range names {
		legal[i] = identifier(name)
	}
	return legal
}

// methodName returns the usual name of a class's method.
func methodName(name string) string {
	name = problem.CamelCase(name)
	if slices.Contains(finalMethods, name) {
		return name + "_"
	}
	return identifier(name)
}

// fieldName returns the usual name of a record's field.
func fieldName(name string) string { return identifier(problem.CamelCase(name)) }

// acceptedNames returns what a function, a class or a method may be called, the best first.
// It also returns the names of the fields that may stand for a method.
func acceptedNames(p *problem.Problem, f *problem.Function) (names, fields []string) {
	names = identifiers(p.Names(f))
	if !f.IsMethod() {
		return names, nil
	}
	isGetter := len(f.Params) == 0 && f.Returns.Kind != value.KindVoid
	isSetter := len(f.Params) == 1 && f.Returns.Kind == value.KindVoid
	var others []string
	for _, words := range p.Vocabularies() {
		name := problem.SnakeCase(words.Name(f.Name))
		names = append(names, methodName(name))
		prefix, property, _ := strings.Cut(name, "_")
		switch {
		case property != "" && (isGetter && (prefix == "get" || prefix == "is") || isSetter && prefix == "set"):
			fields = append(fields, identifiers(problem.Spellings(property))...)
			others = append(others, fieldName(property))
		case isGetter:
			others = append(others, problem.CamelCase("get_"+name), problem.CamelCase("is_"+name))
		}
	}
	if isGetter {
		fields = append(slices.Clone(names), fields...)
	}
	if isOnlyListing(f) {
		others = append(others, "iterator")
	}
	// A method that the spec asks for in its own right stands for no other, unless it takes other arguments.
	for _, other := range f.Class.Methods {
		if other != f && len(other.Params) == len(f.Params) {
			others = slices.DeleteFunc(others, func(name string) bool { return slices.Contains(p.Names(other), name) })
		}
	}
	return append(names, others...), fields
}

// isOnlyListing reports whether a method is the only one of its class that gives an iterable with no arguments.
// The iterator of a class that implements Iterable can then mean nothing else.
func isOnlyListing(f *problem.Function) bool {
	isListing := func(m *problem.Function) bool { return m.Returns.Kind == value.KindIterable && len(m.Params) == 0 }
	isAnother := func(m *problem.Function) bool { return m != f && isListing(m) }
	return isListing(f) && !slices.ContainsFunc(f.Class.Methods, isAnother)
}

// classNames returns what the class of an object, a record or a node may be called.
func classNames(p *problem.Problem, t value.Type) []string {
	switch t.Kind {
	case value.KindObject:
		return identifiers(p.Names(p.FindClass(t.Name).New))
	case value.KindRecord:
		return []string{identifier(t.Name)}
	case value.KindLinked, value.KindTree:
		return []string{nodeNames[t.Kind]}
	}
	return nil
}

// fieldNames returns what each field of a record or a node may be called, with the spec's own spelling first.
func fieldNames(t value.Type) (fields [][]string) {
	held := []string{"val", "value", "data", "item", "key", "element"}
	switch t.Kind {
	case value.KindLinked:
		return [][]string{held, {"next"}}
	case value.KindTree:
		return [][]string{held, {"left"}, {"right"}}
	}
	for _, name := range t.Fields {
		fields = append(fields, append([]string{name}, identifiers(problem.Spellings(name))...))
	}
	return fields
}
