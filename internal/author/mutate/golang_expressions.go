package mutate

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"strings"
)

// otherOperators returns the operators that a programmer might write by mistake for this one.
func otherOperators(operator token.Token) []string {
	switch operator {
	case token.ADD:
		return []string{"-"}
	case token.SUB:
		return []string{"+"}
	case token.MUL:
		return []string{"/", "+"}
	case token.QUO:
		return []string{"*"}
	case token.REM:
		return []string{"/"}
	case token.AND, token.XOR:
		return []string{"|"}
	case token.OR, token.AND_NOT:
		return []string{"&"}
	case token.SHL:
		return []string{">>"}
	case token.SHR:
		return []string{"<<"}
	case token.LAND:
		return []string{"||"}
	case token.LOR:
		return []string{"&&"}
	case token.LSS:
		return []string{"<=", ">"}
	case token.LEQ:
		return []string{"<", ">="}
	case token.GTR:
		return []string{">=", "<"}
	case token.GEQ:
		return []string{">", "<="}
	case token.EQL:
		return []string{"!="}
	case token.NEQ:
		return []string{"=="}
	}
	return nil
}

func (m *mutator) operators(e ast.Expr) {
	switch e := e.(type) {
	case *ast.UnaryExpr:
		if e.Op == token.SUB || e.Op == token.NOT || e.Op == token.XOR {
			m.replaceToken(Operator, e.OpPos, e.Op, "")
		}
	case *ast.BinaryExpr:
		if e.Op == token.ADD && (m.is(e.X, types.IsString) || m.is(e.Y, types.IsString)) {
			m.replace(Operator, e, m.text(e.Y)+" + "+m.text(e.X))
			return
		}
		for _, other := range otherOperators(e.Op) {
			m.replaceToken(Operator, e.OpPos, e.Op, other)
		}
		x, y := m.text(e.X), m.text(e.Y)
		switch e.Op {
		case token.REM:
			m.edit(Operator, e.Pos(), e.End(), x, "("+x+" + 0*("+y+"))")
		case token.LAND:
			m.edit(Condition, e.Pos(), e.End(), x, "("+x+" && (true || "+y+"))")
			m.edit(Condition, e.Pos(), e.End(), y, "((true || "+x+") && "+y+")")
		case token.LOR:
			m.edit(Condition, e.Pos(), e.End(), x, "("+x+" || false && ("+y+"))")
			m.edit(Condition, e.Pos(), e.End(), y, "(false && ("+x+") || "+y+")")
		}
	}
}

func (m *mutator) constants(e ast.Expr, parent ast.Node) {
	literal, ok := e.(*ast.BasicLit)
	if !ok {
		return
	}
	v := constant.MakeFromLiteral(literal.Value, literal.Kind, 0)
	switch literal.Kind {
	case token.INT, token.CHAR:
		for _, step := range []int64{1, -1} {
			next := constant.BinaryOp(v, token.ADD, constant.MakeInt64(step))
			if letter, _ := constant.Int64Val(next); literal.Kind == token.CHAR && letter >= 0 {
				m.replace(Constant, e, strconv.QuoteRune(rune(letter)))
			} else if literal.Kind == token.INT && m.mayStand(constant.Sign(next), e, parent) {
				m.replaceNumber(e, next.ExactString())
			}
		}
	case token.FLOAT:
		f, _ := constant.Float64Val(v)
		others := []float64{f * 2, f / 2}
		if f == 0 {
			others = []float64{1, -1}
		}
		for _, other := range others {
			written := strconv.FormatFloat(other, 'g', -1, 64)
			if !strings.ContainsAny(written, ".e") {
				written += ".0"
			}
			m.replaceNumber(e, written)
		}
	case token.STRING:
		s := constant.StringVal(v)
		m.replace(Constant, e, strconv.Quote(s+"x"))
		if s != "" {
			m.replace(Constant, e, `""`)
		}
	}
}

// replaceNumber keeps a minus from joining the sign before it, as in a<-1.
func (m *mutator) replaceNumber(e ast.Expr, number string) {
	if before := m.source[m.file.Offset(e.Pos())-1]; number[0] == '-' && (before == '-' || before == '<') {
		number = "(" + number + ")"
	}
	m.replace(Constant, e, number)
}

// mayStand reports whether the compiler might take an integer with a sign in place of a literal.
func (m *mutator) mayStand(sign int, literal ast.Expr, parent ast.Node) bool {
	if sign > 0 {
		return true
	}
	if sign < 0 && m.is(literal, types.IsUnsigned) {
		return false
	}
	switch parent := parent.(type) {
	case *ast.IndexExpr:
		_, isMap := m.underlying(parent.X).(*types.Map)
		return sign == 0 || isMap
	case *ast.SliceExpr:
		return sign == 0
	case *ast.CallExpr:
		return sign == 0 || m.text(parent.Fun) != "make"
	case *ast.BinaryExpr:
		divides := parent.Op == token.QUO || parent.Op == token.REM
		shifts := parent.Op == token.SHL || parent.Op == token.SHR
		return parent.Y != literal || (sign < 0 || !divides) && (sign == 0 || !shifts)
	}
	return true
}

func (m *mutator) opposites(e ast.Expr) {
	swap := func(name *ast.Ident, kind Kind, pairs ...string) {
		for i, word := range pairs {
			if name.Name == word {
				m.replace(kind, name, pairs[i^1])
			}
		}
	}
	switch e := e.(type) {
	case *ast.Ident:
		swap(e, Constant, "true", "false")
	case *ast.SelectorExpr:
		swap(e.Sel, Opposite, "Left", "Right", "left", "right")
	case *ast.CallExpr:
		switch function := e.Fun.(type) {
		case *ast.Ident:
			swap(function, Opposite, "min", "max")
		case *ast.SelectorExpr:
			swap(function.Sel, Opposite, "Min", "Max", "MinFunc", "MaxFunc", "Floor", "Ceil")
		}
	}
}
