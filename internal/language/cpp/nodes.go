package cpp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// node describes ListNode or TreeNode.
type node struct {
	name  string
	kind  value.Kind
	links []string
}

var nodes = []node{
	{problem.ListNode, value.KindLinked, []string{"next"}},
	{problem.TreeNode, value.KindTree, []string{"left", "right"}},
}

// genericSuffix makes the name of the template for the nodes that hold anything but an int: ListNodeOf<string>.
const genericSuffix = "Of"

func nodeOf(kind value.Kind) node {
	return nodes[slices.IndexFunc(nodes, func(n node) bool { return n.kind == kind })]
}

// valueFields has the names that the value in a student's own node may have, the likeliest first.
var valueFields = []string{"val", "value", "data", "item", "key"}

// valueField returns the field that holds the value in a node, or "" if it has none.
func valueField(d *definition) string {
	for _, name := range valueFields {
		if slices.Contains(d.publicFields, name) {
			return name
		}
	}
	return ""
}

// ownNode returns the submission's definition of a node, or nil. Where the usual name is not used, that is a struct
// with the fields of a node, which one of the problem's functions takes or returns.
func (n notation) ownNode(wanted node) (*definition, *source) {
	usesUsualName := slices.ContainsFunc(n.all, func(s *source) bool { return s.words[wanted.name] })
	if usesUsualName || len(n.all) == 0 {
		return n.all.definitionOf(wanted.name)
	}
	hasNode := func(param problem.Param) bool { return param.Type.Has(wanted.kind) }
	for _, f := range n.problem.Callables() {
		if !f.Returns.Has(wanted.kind) && !slices.ContainsFunc(f.Params, hasNode) {
			continue
		}
		for _, head := range n.declarationsOf(f) {
			result, params := head.types()
			for _, word := range slices.Concat(result, slices.Concat(params...)) {
				d, file := n.all.definitionOf(word)
				if d != nil && wanted.hasShapeOf(d) {
					return d, file
				}
			}
		}
	}
	return nil, nil
}

func (n node) hasShapeOf(d *definition) bool {
	isLacking := func(link string) bool { return !slices.Contains(d.publicFields, link) }
	return valueField(d) != "" && !slices.ContainsFunc(n.links, isLacking)
}

// nodeValue returns the name of the field that holds the value in the submission's nodes of some type.
func (n notation) nodeValue(t value.Type) string {
	d, _ := n.ownNode(nodeOf(t.Kind))
	if d == nil {
		return "val"
	}
	return cmp.Or(valueField(d), "val")
}

// nodeForm is the type of val in a node that is supplied for ints. An int of a spec has 64 bits, but code from LeetCode
// may only compile with its own form, as max(0, node->val) does. So that is tried second.
type nodeForm string

const (
	wideNodes     nodeForm = "long long"
	leetCodeNodes nodeForm = "int"
)

// itemTypes returns each type that this node holds somewhere in a problem.
func (n node) itemTypes(p *problem.Problem) (items []value.Type) {
	var visit func(t value.Type)
	visit = func(t value.Type) {
		isKnown := func(item value.Type) bool { return item.String() == t.Args[0].String() }
		if t.Kind == n.kind && !slices.ContainsFunc(items, isKnown) {
			items = append(items, t.Args[0])
		}
		for _, arg := range t.Args {
			visit(arg)
		}
	}
	visit(value.Type{Args: p.Records})
	for _, f := range p.Callables() {
		visit(f.Returns)
		for _, param := range f.Params {
			visit(param.Type)
		}
	}
	return items
}

func isInt(t value.Type) bool { return t.Kind == value.KindInt }

// definitions returns the struct for ints, and the template for other items, as far as a problem needs them.
func (n node) definitions(p *problem.Problem, form nodeForm) (code []string) {
	items := n.itemTypes(p)
	if slices.ContainsFunc(items, isInt) {
		code = append(code, n.structCode(n.name, string(form), "0"))
	}
	if len(items) > len(code) {
		code = append(code, "template <class T>\n"+n.structCode(n.name+genericSuffix, "T", "T()"))
	}
	return code
}

func (n node) structCode(name, item, zero string) string {
	fields := fmt.Sprintf("    %s val;\n", item)
	params := fmt.Sprintf("%s val = %s", item, zero)
	initializers := "val(val)"
	for _, link := range n.links {
		fields += fmt.Sprintf("    %s* %s;\n", name, link)
		params += fmt.Sprintf(", %s* %s = nullptr", name, link)
		initializers += fmt.Sprintf(", %s(%[1]s)", link)
	}
	return fmt.Sprintf("struct %s {\n%s    %[1]s(%[3]s)\n        : %s {}\n};", name, fields, params, initializers)
}

// supplied returns what must stand before a submission that uses this node and does not define it.
func (n node) supplied(p *problem.Problem, all sources, form nodeForm) string {
	var code strings.Builder
	generic, _ := all.definitionOf(n.name + genericSuffix)
	for _, definition := range n.definitions(p, form) {
		if generic == nil || !strings.HasPrefix(definition, "template") {
			code.WriteString(definition + "\n")
		}
	}
	// Where the nodes hold only one type, the usual name will do for them too.
	items := n.itemTypes(p)
	if len(items) != 1 || isInt(items[0]) || generic != nil {
		return code.String()
	}
	headers := map[string]bool{}
	noteHeaders(headers, items[0])
	for _, header := range sortedKeys(headers) {
		fmt.Fprintf(&code, "#include <%s>\n", header)
	}
	declare := func(name string, _ *definition) string { return "struct " + name }
	item := notation{library: "std::", qualify: declare}.typeName(items[0])
	return code.String() + fmt.Sprintf("using %s = %[1]s%s<%s>;\n", n.name, genericSuffix, item)
}

const nodesHeader = "system/judge-nodes.h"

// supplyNodes puts the nodes that the submission lacks before each unit.
// It reports whether LeetCode's form is worth a try if this one does not compile.
func (b *builder) supplyNodes(p *problem.Problem, units sources, form nodeForm) (mayNeedLeetCodes bool) {
	compiled := b.all.reachAll(units)
	isModule := func(s *source) bool { return s.isModule }
	var code string
	for _, n := range nodes {
		items := n.itemTypes(p)
		isUsed := func(s *source) bool { return s.words[n.name] || s.words[n.name+genericSuffix] }
		if len(items) == 0 || !slices.ContainsFunc(compiled, isUsed) && !hasTemplates(compiled) {
			continue
		}
		own, _ := compiled.filter(func(s *source) bool { return !s.isModule }).definitionOf(n.name)
		_, module := b.all.filter(isModule).definitionOf(n.name)
		switch {
		case own == nil && module != nil && !slices.Contains(units, module):
			b.includeBefore(units, module)
		// An #ifdef may keep the student's own for use at home.
		case own == nil || own.isConditional && form == leetCodeNodes:
			code += n.supplied(p, compiled, form)
			mayNeedLeetCodes = mayNeedLeetCodes || slices.ContainsFunc(items, isInt)
		case own.isConditional:
			mayNeedLeetCodes = true
		}
	}
	if code != "" {
		b.plan.Files[nodesHeader] = []byte("#pragma GCC system_header\n" + code)
		b.plan.Names[nodesHeader] = "(the supplied nodes)"
		for _, unit := range units {
			// A module may have nodes of its own, which the student cannot see.
			inModule, _ := sources{unit}.filter(isModule).definitionOf(problem.ListNode, problem.TreeNode)
			if inModule == nil {
				b.preludes[unit] = append(b.preludes[unit], nodesHeader)
			}
		}
	}
	return mayNeedLeetCodes && form == wideNodes
}

// hasTemplates reports whether some code could be given a node without ever naming its type.
func hasTemplates(all sources) bool {
	return slices.ContainsFunc(all, func(s *source) bool { return s.words["template"] || s.words["auto"] })
}

// includeBefore gives a module's header to each of the student's units that does not include it.
func (b *builder) includeBefore(units sources, header *source) {
	for _, unit := range units {
		isGiven := slices.Contains(b.preludes[unit], b.stored[header])
		if !unit.isModule && !isGiven && !slices.Contains(b.all.reach(unit), header) {
			b.preludes[unit] = append(b.preludes[unit], b.stored[header])
		}
	}
}
