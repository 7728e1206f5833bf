package language

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// CallMarker is what a driver writes to standard output, after flushing it, just before a call.
// It tells the judge which call printed what. What was printed before the first is not judged.
const CallMarker = "\x1e\x1ejudge-call\x1e\x1e"

// Reply is a driver's answer to one call, as JSON. A submission can forge it, so no
// reply may earn more than its return value does, or blame the judge.
type Reply struct {
	// Return is the result, in the language's dialect.
	Return json.RawMessage `json:"return"`
	// Void says that the function returned, and has no result.
	Void bool `json:"void"`
	// Made says that the call gave an object of the declared class, which the driver keeps under the call's Makes.
	Made bool `json:"made"`
	// Changed goes with Return, Void or Made.
	// It has the value after the call of each parameter that is Changed, by name.
	Changed map[string]json.RawMessage `json:"args"`
	// Error is an exception, a panic or an error result.
	Error *Thrown `json:"error"`
	// Missing says that there is no such function, method or class, and lists those that there are.
	Missing *[]string `json:"missing"`
	// Mismatch says why the function cannot take this call.
	Mismatch string `json:"mismatch"`
}

// Thrown is an error that a function ended in.
type Thrown struct {
	// Types has its type, and then the supertypes.
	Types   []string `json:"types"`
	Message string   `json:"message"`
	Trace   string   `json:"trace"`
}

// ShowPositional returns a Calls.Show for a language that passes every argument.
func ShowPositional(style value.Style) func(*problem.Call, int) string {
	return func(call *problem.Call, limit int) string {
		var args []string
		for i, arg := range call.Arguments() {
			args = append(args, style.Format(call.Function.Params[i].Type, arg, limit))
		}
		return fmt.Sprintf("%s(%s)", call.Function.Name, strings.Join(args, ", "))
	}
}

// JoinParams writes each parameter of a function, with commas between.
func JoinParams(f *problem.Function, write func(problem.Param) string) string {
	params := make([]string, len(f.Params))
	for i, param := range f.Params {
		params[i] = write(param)
	}
	return strings.Join(params, ", ")
}

// TypeTree writes a type for a driver: ["list", ["int"]]. An object is ["object", "Shelf"], and a record is
// ["record", "Point", [the spellings of the first field's name, its type], …].
func TypeTree(t value.Type) value.List {
	tree := value.List{string(t.Kind)}
	if t.Name != "" {
		tree = append(tree, t.Name)
	}
	for i, arg := range t.Args {
		part := TypeTree(arg)
		if t.Kind == value.KindRecord {
			part = value.List{Strings(problem.Spellings(t.Fields[i])), part}
		}
		tree = append(tree, part)
	}
	return tree
}

// Strings returns some strings as a value, for a request.
func Strings(all []string) value.List {
	list := make(value.List, len(all))
	for i, s := range all {
		list[i] = s
	}
	return list
}

// InWords returns a Calls.Signature for a language in which a head does not depend on the rest of the problem.
func InWords(
	write func(*problem.Function) string,
) func(*problem.Problem, problem.Translation, *problem.Function) string {
	return func(_ *problem.Problem, words problem.Translation, f *problem.Function) string {
		return write(words.Function(f))
	}
}

// ShowRaises writes an error, with its type if the language checks that.
func (c *Calls) ShowRaises(raises *problem.Raises) string {
	name := "error"
	if c.TypedErrors && raises.Type != "" {
		name = raises.Type
	}
	if raises.Message == nil {
		return name
	}
	return name + "(" + c.Style.Format(value.Type{}, *raises.Message, 300) + ")"
}
