package java

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

var keywords = strings.Fields(`_ abstract assert boolean break byte case catch char class const continue default
	do double else enum extends false final finally float for goto if implements import instanceof int interface
	long native new null package private protected public return short static strictfp super switch synchronized
	this throw throws transient true try void volatile while`)

// identifier makes a name from a spec legal in Java.
func identifier(name string) string {
	if slices.Contains(keywords, name) {
		return name + "_"
	}
	return name
}

var primitives = map[value.Kind]string{
	value.KindVoid: "void", value.KindInt: "long", value.KindFloat: "double", value.KindBool: "boolean",
}

// typeName returns the usual Java type for a declared one.
func typeName(t value.Type) string {
	if name, ok := primitives[t.Kind]; ok {
		return name
	}
	return boxedName(t)
}

func boxedName(t value.Type) string {
	switch t.Kind {
	case value.KindInt:
		return "Long"
	case value.KindFloat:
		return "Double"
	case value.KindBool:
		return "Boolean"
	case value.KindList, value.KindSequence:
		return typeName(t.Args[0]) + "[]"
	case value.KindSet:
		return "Set<" + boxedName(t.Args[0]) + ">"
	case value.KindMap:
		return "Map<" + boxedName(t.Args[0]) + ", " + boxedName(t.Args[1]) + ">"
	case value.KindOptional:
		return boxedName(t.Args[0])
	case value.KindTuple:
		return "List<Object>"
	}
	return "String"
}

func signature(f *problem.Function) string {
	params := language.JoinParams(f, func(param problem.Param) string {
		return typeName(param.Type) + " " + identifier(param.Name)
	})
	return fmt.Sprintf("public static %s %s(%s)", typeName(f.Returns), identifier(f.Name), params)
}

func scalar(_ value.Type, v value.Value) string {
	switch v := v.(type) {
	case int64:
		if v != int64(int32(v)) {
			return fmt.Sprintf("%dL", v)
		}
	case float64:
		switch {
		case math.IsNaN(v):
			return "Double.NaN"
		case math.IsInf(v, 1):
			return "Double.POSITIVE_INFINITY"
		case math.IsInf(v, -1):
			return "Double.NEGATIVE_INFINITY"
		}
	case string:
		return string(value.AppendJSON(nil, v))
	}
	return ""
}

var typeArguments = regexp.MustCompile(`<.*>`)

func brackets(t value.Type, _ value.Value, _ int) (open, closing, joint string) {
	if t.Kind == value.KindOptional {
		t = t.Args[0]
	}
	switch t.Kind {
	case value.KindSet:
		return "Set.of(", ")", ""
	case value.KindMap:
		return "Map.of(", ")", ", "
	case value.KindTuple:
		return "Arrays.asList(", ")", ""
	}
	return "new " + typeArguments.ReplaceAllString(typeName(t), "") + "{", "}", ""
}
