package bounds

import (
	"fmt"
	"math"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm/runtime"
)

// overflowOptions turns an integer that outgrows 64 bits into a float. If it wrapped
// around, a * b <= 1000000000000000000 would hold for the largest a and b.
func overflowOptions() []expr.Option {
	operator := func(name string, operate func(a, b any) any) expr.Option {
		return expr.Function(name, func(args ...any) (any, error) { return widened(operate, args[0], args[1]), nil })
	}
	return []expr.Option{
		expr.Patch(arithmetic{}),
		operator("+", runtime.Add), operator("-", runtime.Subtract), operator("*", runtime.Multiply),
		expr.Function("wide abs", func(args ...any) (any, error) {
			if runtime.Less(args[0], 0) {
				return widened(runtime.Subtract, 0, args[0]), nil
			}
			return args[0], nil
		}),
		expr.Function("wide sum", func(args ...any) (any, error) {
			var total any = 0
			switch items := args[0].(type) {
			case []any:
				for _, item := range items {
					total = widened(runtime.Add, total, item)
				}
			case []int: // a range, such as 1..n
				for _, item := range items {
					total = widened(runtime.Add, total, item)
				}
			default:
				return nil, fmt.Errorf("cannot sum %T", items)
			}
			return total, nil
		}),
	}
}

func widened(operate func(a, b any) any, a, b any) any {
	result := operate(a, b)
	n, isInt := result.(int)
	if !isInt {
		return result
	}
	// Wrapping moves a result by 2⁶⁴ or more, and rounding by far less.
	const limit = 1 << 63
	rough := operate(runtime.ToFloat64(a), runtime.ToFloat64(b)).(float64)
	if math.Abs(rough-float64(n)) < limit {
		return n
	}
	// It must not round to the largest integer.
	return math.Copysign(max(math.Abs(rough), math.Nextafter(limit, math.Inf(1))), rough)
}

// arithmetic puts the functions of overflowOptions in place of Expr's own.
type arithmetic struct{}

func (arithmetic) Visit(node *ast.Node) {
	call := func(name string, args ...ast.Node) {
		ast.Patch(node, &ast.CallNode{Callee: &ast.IdentifierNode{Value: name}, Arguments: args})
	}
	switch n := (*node).(type) {
	case *ast.BinaryNode:
		if n.Operator == "+" || n.Operator == "-" || n.Operator == "*" {
			call(n.Operator, n.Left, n.Right)
		}
	case *ast.UnaryNode:
		if n.Operator == "-" {
			call("-", &ast.IntegerNode{}, n.Node)
		}
	case *ast.BuiltinNode:
		if n.Name == "sum" && len(n.Arguments) == 2 {
			call("wide sum", &ast.BuiltinNode{Name: "map", Arguments: n.Arguments})
		} else if n.Name == "sum" || n.Name == "abs" {
			call("wide "+n.Name, n.Arguments...)
		}
	}
}
