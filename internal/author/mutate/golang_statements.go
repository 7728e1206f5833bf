package mutate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

func (m *mutator) assignments(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.IncDecStmt:
		if s.Tok == token.INC {
			m.replaceToken(Operator, s.TokPos, s.Tok, "--")
		} else {
			m.replaceToken(Operator, s.TokPos, s.Tok, "++")
		}
	case *ast.AssignStmt:
		if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
			return
		}
		m.replaceToken(Operator, s.TokPos, s.Tok, "=")
		if m.is(s.Lhs[0], types.IsString) {
			return
		}
		// The tokens of the assignments are in the order of their operators.
		for _, other := range otherOperators(s.Tok - token.ADD_ASSIGN + token.ADD) {
			m.replaceToken(Operator, s.TokPos, s.Tok, other+"=")
		}
	}
}

// conditions negates and forces a branch. A loop is never forced to go on, since that tells nothing of the cases.
func (m *mutator) conditions(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.IfStmt:
		m.branch(s.Cond)
	case *ast.ForStmt:
		if s.Cond != nil {
			m.force(s.Cond, false)
		}
	case *ast.SwitchStmt:
		if s.Tag != nil {
			return
		}
		for _, clause := range s.Body.List {
			for _, test := range clause.(*ast.CaseClause).List {
				m.branch(test)
			}
		}
	}
}

func (m *mutator) branch(test ast.Expr) {
	m.force(test, true)
	m.force(test, false)
	switch test := test.(type) {
	case *ast.UnaryExpr:
		return // dropping its ! negates it
	case *ast.BinaryExpr:
		if test.Op == token.EQL || test.Op == token.NEQ {
			return // and so does the other operator
		}
	}
	m.replace(Condition, test, "!("+m.text(test)+")")
}

func (m *mutator) force(test ast.Expr, to bool) {
	if to {
		m.edit(Condition, test.Pos(), test.End(), "true", "true || ("+m.text(test)+")")
	} else {
		m.edit(Condition, test.Pos(), test.End(), "false", "false && ("+m.text(test)+")")
	}
}

// jumps swaps break and continue.
func (m *mutator) jumps(s ast.Stmt, parents []ast.Node) {
	jump, ok := s.(*ast.BranchStmt)
	if ok && jump.Tok == token.CONTINUE {
		m.replaceToken(Opposite, jump.TokPos, jump.Tok, "break")
	} else if ok && jump.Tok == token.BREAK && slices.ContainsFunc(parents, isLoop) {
		m.replaceToken(Opposite, jump.TokPos, jump.Tok, "continue")
	}
}

func isLoop(n ast.Node) bool {
	switch n.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}

// drop leaves out a statement that declares nothing.
// It is built as a dead branch, which keeps its variables and imports in use.
func (m *mutator) drop(s ast.Stmt, parents []ast.Node) {
	switch s := s.(type) {
	case *ast.AssignStmt:
		if s.Tok == token.DEFINE {
			return
		}
	case *ast.BranchStmt:
		if s.Tok == token.FALLTHROUGH {
			m.replace(Dropped, s, "")
			return
		}
	case *ast.ReturnStmt:
		if len(s.Results) > 0 && endsFunction(s, parents) {
			return
		}
	case *ast.ExprStmt, *ast.IncDecStmt, *ast.DeferStmt, *ast.GoStmt, *ast.SendStmt:
	default:
		return
	}
	// A part of a header, such as a loop's step, is in no list.
	if !slices.Contains(statements(parents[len(parents)-1]), s) {
		return
	}
	if branch, ok := parents[len(parents)-2].(*ast.IfStmt); ok && branch.Else == nil && len(branch.Body.List) == 1 {
		return // forcing the condition to false does the same
	}
	m.edit(Dropped, s.Pos(), s.End(), "", "if false { "+m.text(s)+" }")
}

func statements(n ast.Node) []ast.Stmt {
	switch n := n.(type) {
	case *ast.BlockStmt:
		return n.List
	case *ast.CaseClause:
		return n.Body
	case *ast.CommClause:
		return n.Body
	}
	return nil
}

// endsFunction reports whether a function would lack its last return without a statement.
func endsFunction(node ast.Node, parents []ast.Node) bool {
	for _, parent := range slices.Backward(parents) {
		switch parent := parent.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return true
		case *ast.IfStmt:
			if parent.Else == nil {
				return false
			}
		}
		_, isCase := node.(*ast.CaseClause)
		if list := statements(parent); isLoop(parent) || !isCase && len(list) > 0 && list[len(list)-1] != node {
			return false
		}
		node = parent
	}
	return false
}
