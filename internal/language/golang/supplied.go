package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/language/golang/driver"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

var nodeKinds = []value.Kind{value.KindLinked, value.KindTree}

// nodeForm is one of the ways to declare a node.
type nodeForm struct {
	kind value.Kind
	// item is the type of its value, unless it is generic.
	item                 string
	isGeneric, isInSmall bool
}

// structName returns the spec's name for a record or a node.
func structName(t value.Type) string {
	switch t.Kind {
	case value.KindLinked:
		return problem.ListNode
	case value.KindTree:
		return problem.TreeNode
	}
	return t.Name
}

func linkNames(kind value.Kind) []string {
	if kind == value.KindTree {
		return []string{"Left", "Right"}
	}
	return []string{"Next"}
}

func (form nodeForm) declaration() string {
	name := structName(value.Type{Kind: form.kind})
	head := name
	fields := [][2]string{{"Val", form.item}}
	if form.isGeneric {
		head += "[T any]"
		name += "[T]"
		fields[0][1] = "T"
	}
	for _, link := range linkNames(form.kind) {
		fields = append(fields, [2]string{link, "*" + name})
	}
	if form.isInSmall {
		for i := range fields {
			fields[i][0] = strings.ToLower(fields[i][0])
		}
	}
	return structDeclaration(head, fields)
}

// supply declares the nodes and the records that a package lacks. A node gets the form that the files use.
func (s *solution) supply(files []*ast.File, imported map[string]bool) {
	s.supplied = map[string]string{}
	isLacking := func(name string) bool {
		return s.findType(name).expr == nil && !s.names[exported(name)] && !imported[exported(name)]
	}
	usual := newNotation(s.problem, problem.Translation{})
	// What is supplied must fit the package's own types.
	declared := usual.declaredType
	usual.declaredType = func(t value.Type) string {
		if t.Kind != value.KindBigInt && s.findType(structName(t)).expr != nil {
			return s.typeName(t)
		}
		return declared(t)
	}
	forms := map[value.Kind]nodeForm{}
	for _, kind := range nodeKinds {
		if s.problem.Uses(kind) && isLacking(structName(value.Type{Kind: kind})) {
			forms[kind] = usedForm(usual.nodeForm(kind), files)
			usual.isGeneric[kind] = forms[kind].isGeneric
		}
	}
	for kind, form := range forms {
		s.supplied[structName(value.Type{Kind: kind})] = form.declaration()
	}
	for _, record := range s.problem.Records {
		if isLacking(record.Name) && !record.Has(value.KindObject) {
			s.supplied[exported(record.Name)] = usual.recordDeclaration(record)
		}
	}
	for _, declaration := range s.supplied {
		s.add(parseDeclarations(declaration))
	}
}

// parseDeclarations reads what it can of some source that has no package line.
func parseDeclarations(code string) *ast.File {
	syntax, _ := parser.ParseFile(token.NewFileSet(), "", "package main\n"+code, parser.SkipObjectResolution)
	return syntax
}

// usedForm changes the usual form of a node to fit some files, which may write ListNode[int] or node.next.
func usedForm(form nodeForm, files []*ast.File) nodeForm {
	name := structName(value.Type{Kind: form.kind})
	var isMentioned, hasArguments bool
	fieldUses := map[string]int{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			switch e := node.(type) {
			case *ast.Ident:
				isMentioned = isMentioned || e.Name == name
			case *ast.IndexExpr:
				hasArguments = hasArguments || identName(e.X) == name
			case *ast.SelectorExpr:
				fieldUses[e.Sel.Name]++
			case *ast.KeyValueExpr:
				fieldUses[identName(e.Key)]++
			case *ast.CallExpr:
				if method, isMethod := e.Fun.(*ast.SelectorExpr); isMethod {
					fieldUses[method.Sel.Name]-- // such as element.Next(), which is no field
				}
			}
		}
	}
	if isMentioned {
		form.isGeneric = hasArguments
	}
	var capitals, smalls int
	for _, field := range append(linkNames(form.kind), "Val") {
		capitals += fieldUses[field]
		smalls += fieldUses[strings.ToLower(field)]
	}
	form.isInSmall = capitals == 0 && smalls > 0
	return form
}

func identName(e ast.Expr) string {
	if id, isName := e.(*ast.Ident); isName {
		return id.Name
	}
	return ""
}

// dotImported returns the names that a folder gets by importing other folders with a dot.
func (s *source) dotImported(dir string) map[string]bool {
	imported := newTypeIndex()
	isAdded := map[string]bool{}
	for _, file := range s.packages[dir] {
		for _, spec := range file.syntax.Imports {
			importPath, _ := strconv.Unquote(spec.Path.Value)
			local, isLocal := s.localDir(importPath)
			if isLocal && spec.Name != nil && spec.Name.Name == "." && !isAdded[local] {
				isAdded[local] = true
				imported.add(s.syntaxOf(local)...)
			}
		}
	}
	return imported.names
}

// node is the fields of a node's struct.
type node struct {
	value member
	links []member
}

// nodeFields picks the fields that the driver will pick: by their usual names, or else by their order.
func (s *solution) nodeFields(r typeRef, kind value.Kind) (found node, ok bool) {
	structOf := func(r typeRef) ast.Expr { return s.underlying(s.base(s.underlying(r))).expr }
	own := structOf(r)
	var links, others []member
	for _, field := range s.structFields(s.underlying(r)) {
		if structOf(field.typeRef) == own {
			links = append(links, field)
		} else {
			others = append(others, field)
		}
	}
	for _, name := range linkNames(kind) {
		if i := indexByName(links, []string{name}); i >= 0 {
			found.links = append(found.links, links[i])
		}
	}
	if len(found.links) < len(linkNames(kind)) {
		found.links = links
	}
	if len(found.links) != len(linkNames(kind)) || len(others) == 0 {
		return found, false
	}
	found.value = others[max(0, indexByName(others, driver.ValueNames))]
	return found, true
}
