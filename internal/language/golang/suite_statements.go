package golang

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

const maxStatement = 600

// listStatements writes the source to show for a failure at each line of a file. A line of the list has the quoted
// name that the file has in a stack, the line's number, and the quoted source.
func (s *suiteSource) listStatements(file sourceFile, stackName string) (list []byte) {
	position := func(p token.Pos) token.Position { return s.positions.PositionFor(p, false) }
	sources := map[int]string{}
	record := func(from, to token.Pos) {
		if !from.IsValid() || to <= from {
			return // the parser made this up, after a syntax error
		}
		first := position(from)
		last := position(to)
		source := string(file.Data[first.Offset:max(first.Offset, last.Offset)])
		indent := "\n" + string(file.Data[first.Offset-first.Column+1:first.Offset])
		source = text.Clip(strings.TrimSpace(strings.ReplaceAll(source, indent, "\n")), maxStatement)
		for line := first.Line; line <= last.Line; line++ {
			sources[line] = source
		}
	}
	// An inner statement comes later, and takes its lines from the one around it.
	ast.Inspect(file.syntax, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.IfStmt:
			if isCheck(n) {
				record(n.Pos(), n.End())
				return false
			}
			record(n.Pos(), n.Body.Lbrace)
		case *ast.ForStmt:
			record(n.Pos(), n.Body.Lbrace)
		case *ast.RangeStmt:
			record(n.Pos(), n.Body.Lbrace)
		case *ast.SwitchStmt:
			record(n.Pos(), n.Body.Lbrace)
		case *ast.ExprStmt, *ast.AssignStmt, *ast.DeclStmt, *ast.ReturnStmt, *ast.DeferStmt, *ast.IncDecStmt:
			record(n.Pos(), n.End())
		case *ast.FuncLit:
			// The statement around a subtest says nothing of a line within it.
			for line := position(n.Pos()).Line + 1; line <= position(n.End()).Line; line++ {
				delete(sources, line)
			}
		}
		return true
	})
	for _, line := range slices.Sorted(maps.Keys(sources)) {
		list = fmt.Appendf(list, "%q %d %q\n", stackName, line, sources[line])
	}
	return list
}

// isCheck reports whether an if statement only makes one call, such as t.Errorf. Its condition is then the assertion.
func isCheck(n *ast.IfStmt) bool {
	if n.Else != nil || len(n.Body.List) != 1 {
		return false
	}
	_, isCall := n.Body.List[0].(*ast.ExprStmt)
	hasFunction := false
	for node := range ast.Preorder(n) {
		if _, isFunction := node.(*ast.FuncLit); isFunction {
			hasFunction = true
		}
	}
	return isCall && !hasFunction
}
