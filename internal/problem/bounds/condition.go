package bounds

import (
	"errors"
	"fmt"
	"slices"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"github.com/judge/judge/internal/problem/value"
)

const maxCondition = 2000

// Condition is an expression that a function's arguments must make true.
type Condition struct {
	Text string
	// Params has the index of each parameter that it mentions.
	Params []int

	names   []string
	program *vm.Program
}

// NewCondition compiles an expression over parameters with these names and types.
func NewCondition(source string, names []string, types []value.Type) (*Condition, error) {
	if len(source) > maxCondition {
		return nil, fmt.Errorf("the condition is longer than the limit of %d characters", maxCondition)
	}
	if err := checkPitfalls(source); err != nil {
		return nil, fmt.Errorf("invalid condition %q: %w", source, err)
	}
	c := &Condition{Text: source, names: names}
	examples := map[string]any{}
	for i, name := range names {
		// Of two parameters with one name, the first counts.
		if slices.Index(names, name) == i {
			examples[name] = example(types[i])
		}
	}
	var err error
	// The same arguments must always give the same answer, so there is no clock.
	options := []expr.Option{expr.Env(examples), expr.AsBool(), expr.Patch(c), expr.DisableBuiltin("now")}
	// Types are checked first, since the arithmetic that does not wrap around takes any.
	if _, err = expr.Compile(source, options...); err == nil {
		c.program, err = expr.Compile(source, append(options, overflowOptions()...)...)
	}
	if cause, ok := errors.AsType[*file.Error](err); ok {
		err = errors.New(cause.Message + advice(source, cause.Message))
	}
	if err != nil {
		return nil, fmt.Errorf("invalid condition %q: %w", source, err)
	}
	if len(c.Params) == 0 {
		return nil, fmt.Errorf("the condition %q mentions no parameter", source)
	}
	return c, nil
}

// Visit notes the parameters as the expression is compiled.
func (c *Condition) Visit(node *ast.Node) {
	if identifier, ok := (*node).(*ast.IdentifierNode); ok {
		if i := slices.Index(c.names, identifier.Value); i >= 0 && !slices.Contains(c.Params, i) {
			c.Params = append(c.Params, i)
		}
	}
}

// example returns a value from which the compiler learns a parameter's type.
func example(t value.Type) any {
	switch t.Kind {
	case value.KindInt:
		return 0
	case value.KindRecord:
		return map[string]any{}
	case value.KindFloat:
		return 0.0
	case value.KindString:
		return ""
	case value.KindBool:
		return false
	case value.KindMap:
		return map[any]any{}
	case value.KindOptional, value.KindBigInt, value.KindObject:
		return new(any)
	}
	return []any{}
}

// Holds evaluates the condition for every argument. An error, such as an index out of range, makes it false.
// It holds if it mentions a parameter beyond the arguments that are given.
func (c *Condition) Holds(args []value.Value) (bool, error) {
	env := map[string]any{}
	for _, i := range c.Params {
		if i >= len(args) {
			return true, nil
		}
		env[c.names[i]] = native(args[i])
	}
	holds, err := expr.Run(c.program, env)
	if cause, ok := errors.AsType[*file.Error](err); ok {
		err = errors.New(cause.Message)
	}
	return holds == true, err
}

func native(v value.Value) any {
	switch v := v.(type) {
	case int64:
		return int(v)
	case value.BigInt:
		nearest, _ := value.ToBig(v).Float64()
		return nearest
	case value.Ref:
		return string(v)
	case value.Tree:
		return native(value.List(v.Values()))
	case value.Record:
		fields := map[string]any{}
		for i, name := range v.Fields {
			fields[name] = native(v.Values[i])
		}
		return fields
	}
	items, isCollection := value.Items(v)
	if !isCollection {
		return v
	}
	if _, isMap := v.(value.Map); isMap {
		entries := map[any]any{}
		for _, item := range items {
			pair := item.(value.Tuple)
			if _, isTuple := pair[0].(value.Tuple); isTuple {
				entries[string(value.AppendJSON(nil, pair[0]))] = native(pair[1])
			} else {
				entries[native(pair[0])] = native(pair[1])
			}
		}
		return entries
	}
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = native(item)
	}
	return converted
}
