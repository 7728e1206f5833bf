package cpp

import (
	"fmt"
	"math"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

var style = value.Style{
	Scalar:   scalar,
	Brackets: func(value.Type, value.Value, int) (open, closing, joint string) { return "{", "}", "" },
	Names: map[value.Kind]string{
		value.KindList:     "a vector",
		value.KindSequence: "a vector",
		value.KindFloat:    "a double",
	},
}

func scalar(_ value.Type, v value.Value) string {
	f, _ := v.(float64)
	switch {
	case v == nil:
		return "nullopt"
	case math.IsNaN(f):
		return "NAN"
	case math.IsInf(f, 1):
		return "INFINITY"
	case math.IsInf(f, -1):
		return "-INFINITY"
	}
	return ""
}

// libraryName is the name in std of a type that is not built in. Its header has that name too.
func libraryName(kind value.Kind) string {
	if kind == value.KindList || kind == value.KindSequence {
		return "vector"
	}
	return string(kind)
}

// typeName returns the usual type for a declared one. The library's names get a prefix.
func typeName(t value.Type, prefix string) string {
	name := libraryName(t.Kind)
	switch {
	case t.Kind == value.KindVoid:
		return "void"
	case t.Kind == value.KindInt:
		return "long long"
	case t.Kind == value.KindFloat:
		return "double"
	case t.Kind == value.KindBool:
		return name
	case t.Kind == value.KindString:
		return prefix + name
	case t.Kind == value.KindTuple && len(t.Args) == 2:
		name = "pair"
	}
	args := make([]string, len(t.Args))
	for i, arg := range t.Args {
		args[i] = typeName(arg, prefix)
	}
	return fmt.Sprintf("%s%s<%s>", prefix, name, strings.Join(args, ", "))
}

func signature(f *problem.Function) string {
	params := language.JoinParams(f, func(param problem.Param) string {
		if param.Changed {
			return typeName(param.Type, "") + "& " + param.Name
		}
		return typeName(param.Type, "") + " " + param.Name
	})
	return fmt.Sprintf("%s %s(%s)", typeName(f.Returns, ""), f.Name, params)
}
