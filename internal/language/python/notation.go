package python

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

var style = value.Style{
	Scalar: scalar, Brackets: brackets,
	Names: map[value.Kind]string{
		value.KindString: "a str", value.KindMap: "a dict", value.KindSequence: "a list or a tuple",
	},
}

func scalar(_ value.Type, v value.Value) string {
	switch v := v.(type) {
	case nil:
		return "None"
	case bool:
		if v {
			return "True"
		}
		return "False"
	case float64:
		if !value.IsFinite(v) {
			return "float('" + strings.ToLower(strings.TrimPrefix(fmt.Sprint(v), "+")) + "')"
		}
	case string:
		if !strings.ContainsAny(v, `'"`) {
			quoted := strconv.Quote(v)
			return "'" + quoted[1:len(quoted)-1] + "'"
		}
	}
	return ""
}

func brackets(_ value.Type, v value.Value, _ int) (open, closing, joint string) {
	switch v := v.(type) {
	case value.Tuple:
		if len(v) == 1 {
			return "(", ",)", ""
		}
		return "(", ")", ""
	case value.Set:
		if len(v) == 0 {
			return "set(", ")", ""
		}
		return "{", "}", ""
	case value.Map:
		return "{", "}", ": "
	}
	return "[", "]", ""
}

func show(call *problem.Call, limit int) string {
	var args []string
	for i, arg := range call.Args {
		args = append(args, style.Format(call.Function.Params[i].Type, arg, limit))
	}
	for _, keyword := range call.Keywords {
		args = append(args, keyword.Name+"="+style.Format(call.Function.Param(keyword.Name).Type, keyword.Value, limit))
	}
	return fmt.Sprintf("%s(%s)", call.Function.Name, strings.Join(args, ", "))
}

func signature(f *problem.Function) string { return definition(f, 200) }

// definition writes the head of a function, cutting each default at about limit bytes.
func definition(f *problem.Function, limit int) string {
	return fmt.Sprintf("def %s(%s)", f.Name, language.JoinParams(f, func(param problem.Param) string {
		if param.HasDefault {
			return param.Name + "=" + style.Format(param.Type, param.Default, limit)
		}
		return param.Name
	}))
}
