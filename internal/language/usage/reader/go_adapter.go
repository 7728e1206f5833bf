package reader

import (
	"go/ast"
	"slices"
)

// A starter that was written before its problem had rules ends with the judge's own adapter for binaries. That has
// loops and recursion, which are not the student's.

var adapterNames = []string{
	"judgeFunction", "judgeParam", "judgeType", "judgeServe", "judgeCall", "judgeDecode", "judgeEncode",
	"judgeRequest", "judgeAnswer", "judgeObject", "judgeObjects", "judgeFind", "judgeLinks",
}

func startsAdapter(declaration ast.Decl) bool {
	function, isFunction := declaration.(*ast.FuncDecl)
	return isFunction && function.Name.Name == "judgeServe"
}

func isOfAdapter(declaration ast.Decl) bool {
	name := ""
	switch declaration := declaration.(type) {
	case *ast.FuncDecl:
		name = declaration.Name.Name
		if declaration.Recv.NumFields() > 0 {
			name = typeName(declaration.Recv.List[0].Type)
		}
	case *ast.GenDecl:
		if len(declaration.Specs) != 1 {
			return false
		}
		switch spec := declaration.Specs[0].(type) {
		case *ast.TypeSpec:
			name = spec.Name.Name
		case *ast.ValueSpec:
			name = spec.Names[0].Name
		}
	}
	return slices.Contains(adapterNames, name)
}
