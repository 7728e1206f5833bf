package python

import (
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// specialForm is a way to give a class a method through one of Python's special methods.
type specialForm struct {
	// methods has the special method, and then any that Python falls back on.
	methods []string
	// code is how it is called, as a format for the object and the arguments.
	code string
}

// specialCode has the code for each special method, by its name without the underscores.
var specialCode = map[string]string{
	"len": "len(%s)", "str": "str(%s)", "repr": "repr(%s)", "iter": "iter(%s)", "next": "next(%s)",
	"reversed": "reversed(%s)", "hash": "hash(%s)", "bool": "bool(%s)", "int": "int(%s)", "float": "float(%s)",
	"abs": "abs(%s)", "neg": "-%s", "invert": "~%s",
	"contains": "%[2]s in %[1]s", "getitem": "%s[%s]", "setitem": "%s[%s] = %s", "delitem": "del %s[%s]",
	"eq": "%s == %s", "ne": "%s != %s", "lt": "%s < %s", "le": "%s <= %s", "gt": "%s > %s", "ge": "%s >= %s",
	"add": "%s + %s", "sub": "%s - %s", "mul": "%s * %s", "truediv": "%s / %s", "floordiv": "%s // %s",
	"mod": "%s %% %s", "pow": "%s ** %s", "matmul": "%s @ %s", "and": "%s & %s", "or": "%s | %s", "xor": "%s ^ %s",
}

// specialSynonyms has the names that other languages give to the same methods.
var specialSynonyms = map[string]string{
	"size": "len", "length": "len", "tostring": "str", "equals": "eq", "iterator": "iter",
}

// usuallySpecial has the methods that a starter writes in their special form.
var usuallySpecial = strings.Fields("len str repr iter hash eq ne lt le gt ge getitem setitem delitem")

var specialFallbacks = map[string]string{"str": "__repr__", "ne": "__eq__"}

// specialFormOf returns the special form of a method, or the zero value if it has none.
func specialFormOf(f *problem.Function) specialForm {
	name := strings.ToLower(strings.ReplaceAll(f.Name, "_", ""))
	if synonym, found := specialSynonyms[name]; found {
		name = synonym
	}
	code := specialCode[name]
	operands := strings.Count(code, "%s") + strings.Count(code, "]s")
	// An add with no result changes its object, which the operator + does not.
	isStatement := name == "setitem" || name == "delitem"
	if !f.IsMethod() || operands != 1+len(f.Params) || isStatement != (f.Returns.Kind == value.KindVoid) {
		return specialForm{}
	}
	form := specialForm{methods: []string{"__" + name + "__"}, code: code}
	if fallback, found := specialFallbacks[name]; found {
		form.methods = append(form.methods, fallback)
	}
	return form
}
