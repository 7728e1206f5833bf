package mutate

import (
	"go/ast"
	"go/token"
	"go/types"
)

// indexes moves an index, or an end of a slice, by one.
func (m *mutator) indexes(e ast.Expr) {
	switch e := e.(type) {
	case *ast.IndexExpr:
		if _, isMap := m.underlying(e.X).(*types.Map); !isMap && !m.info.Types[e.Index].IsType() {
			m.shift(e.Index, "+1", "-1")
		}
	case *ast.SliceExpr:
		if e.Low == nil {
			m.edit(Bound, e.Lbrack+1, e.Lbrack+1, "1", "1")
		} else {
			m.shift(e.Low, "+1", "-1")
		}
		if e.High != nil {
			m.shift(e.High, "+1", "-1")
		} else if name, ok := e.X.(*ast.Ident); ok {
			last := "len(" + name.Name + ")-1"
			m.edit(Bound, e.Rbrack, e.Rbrack, last, last)
		}
	}
}

// shift adds steps to an integer, unless changing a constant in it does the same.
func (m *mutator) shift(e ast.Expr, steps ...string) {
	last := e
	if sum, ok := e.(*ast.BinaryExpr); ok && (sum.Op == token.ADD || sum.Op == token.SUB) {
		last = sum.Y
	}
	if _, isLiteral := last.(*ast.BasicLit); isLiteral || m.underlying(e) != nil && !m.is(e, types.IsInteger) {
		return
	}
	for _, step := range steps {
		m.replace(Bound, e, m.text(e)+step)
	}
}

// loopEnds makes a loop start or stop one step off.
func (m *mutator) loopEnds(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.ForStmt:
		if start, ok := s.Init.(*ast.AssignStmt); ok && len(start.Lhs) == len(start.Rhs) {
			for _, first := range start.Rhs {
				m.shift(first, "+1", "-1")
			}
		}
		// The step the other way is the change between < and <=.
		if test, ok := s.Cond.(*ast.BinaryExpr); ok && (test.Op == token.LSS || test.Op == token.GEQ) {
			m.shift(test.Y, "-1")
		} else if ok && (test.Op == token.LEQ || test.Op == token.GTR) {
			m.shift(test.Y, "+1")
		}
	case *ast.RangeStmt:
		_, isSlice := m.underlying(s.X).(*types.Slice)
		_, isArray := m.underlying(s.X).(*types.Array)
		if m.is(s.X, types.IsInteger) {
			m.shift(s.X, "+1", "-1")
		} else if name, ok := s.X.(*ast.Ident); ok && (isSlice || isArray || m.is(name, types.IsString)) {
			m.replace(Bound, name, name.Name+"[1:]")
			m.replace(Bound, name, name.Name+"[:len("+name.Name+")-1]")
		}
	}
}
