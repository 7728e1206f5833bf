package javascript

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

var style = value.Style{
	Scalar: scalar, Brackets: brackets,
	Names: map[value.Kind]string{
		value.KindInt: "an integer", value.KindFloat: "a number", value.KindBool: "a boolean",
		value.KindList: "an array", value.KindTuple: "an array", value.KindSet: "a Set", value.KindMap: "a Map",
	},
}

func scalar(_ value.Type, v value.Value) string {
	if needsBigInt(v) {
		return fmt.Sprintf("%dn", v)
	}
	if s, ok := v.(string); ok {
		// Go's own quoting has escapes that JavaScript lacks.
		return string(value.AppendJSON(nil, s))
	}
	return ""
}

func brackets(_ value.Type, v value.Value, _ int) (open, closing, joint string) {
	switch v.(type) {
	case value.Set:
		return "new Set([", "])", ""
	case value.Map:
		return "new Map([", "])", ""
	}
	return "[", "]", ""
}

var reservedWords = strings.Fields(`arguments await break case catch class const continue debugger default
	delete do else enum eval export extends false finally for function if implements import in instanceof interface
	let new null package private protected public return static super switch this throw true try typeof var void
	while with yield`)

func signature(f *problem.Function) string {
	return fmt.Sprintf("function %s(%s)", f.Name, language.JoinParams(f, func(param problem.Param) string {
		if slices.Contains(reservedWords, param.Name) {
			return param.Name + "_"
		}
		return param.Name
	}))
}
