package java

import (
	"fmt"
	"slices"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

var (
	nodeKinds = []value.Kind{value.KindLinked, value.KindTree}
	nodeNames = map[value.Kind]string{value.KindLinked: problem.ListNode, value.KindTree: problem.TreeNode}
	nodeLinks = map[value.Kind][]string{value.KindLinked: {"next"}, value.KindTree: {"left", "right"}}
)

// nodeUses has, for each kind of node, the different types that it holds.
type nodeUses map[value.Kind][]value.Type

func findNodeUses(functions []*problem.Function) nodeUses {
	uses := nodeUses{}
	for _, f := range functions {
		uses.add(f.Returns)
		for _, param := range f.Params {
			uses.add(param.Type)
		}
	}
	return uses
}

func (u nodeUses) add(t value.Type) {
	isKnown := func(held value.Type) bool { return held.String() == t.Args[0].String() }
	if t.IsNodes() && !slices.ContainsFunc(u[t.Kind], isKnown) {
		u[t.Kind] = append(u[t.Kind], t.Args[0])
	}
	for _, arg := range t.Args {
		u.add(arg)
	}
}

func (u nodeUses) isGeneric(kind value.Kind) bool { return len(u[kind]) > 1 }

// holdInts reports whether some node has a val that is an int or a long.
func (u nodeUses) holdInts() bool {
	return slices.ContainsFunc(nodeKinds, func(kind value.Kind) bool {
		return len(u[kind]) == 1 && u[kind][0].Kind == value.KindInt
	})
}

func hasNodes(t value.Type) bool { return t.Has(value.KindLinked) || t.Has(value.KindTree) }

// boundsFitInt reports whether bounds keep every int in a type within Java's int.
func boundsFitInt(t value.Type, b bounds.Bounds) bool {
	t = bounds.Held(t)
	switch {
	case !t.Has(value.KindInt):
		return true
	case len(b.Choices) > 0:
		return !hasLong(value.List(b.Choices))
	case t.Kind == value.KindInt:
		return b.Ints != nil && fitsInt(b.Ints.Low) && fitsInt(b.Ints.High)
	case len(b.Parts) == 0:
		return false
	}
	for i, arg := range t.Args {
		if !boundsFitInt(arg, b.Parts[i]) {
			return false
		}
	}
	return true
}

// nodesFitInt reports whether an int will do for the val of a problem's nodes. That goes by the bounds of the nodes
// that are passed, or if there are none, of all that is passed. A result has no bounds, so the answers count too.
func nodesFitInt(p *problem.Problem) bool {
	if !findNodeUses(p.Callables()).holdInts() {
		return true
	}
	var params []problem.Param
	for _, f := range p.Callables() {
		params = append(params, f.Params...)
	}
	takesNodes := slices.ContainsFunc(params, func(param problem.Param) bool { return hasNodes(param.Type) })
	for _, param := range params {
		counts := hasNodes(param.Type) || !takesNodes
		if counts && !boundsFitInt(param.Type, param.Bounds) {
			return false
		}
	}
	holdsLong := func(v value.Value) bool { return slices.Contains(nodeKinds, value.KindOf(v)) && hasLong(v) }
	for _, c := range p.AllCalls() {
		expected := value.List{c.Returns}
		for _, change := range c.Changes {
			expected = append(expected, change.Value)
		}
		_, found := value.Find(expected, holdsLong)
		if found {
			return false
		}
	}
	return true
}

// nodeHead returns how the class of a node is written within itself, and the type of its val.
func (n notation) nodeHead(kind value.Kind, narrow bool) (class, val string) {
	if n.nodes.isGeneric(kind) {
		return nodeNames[kind] + "<T>", "T"
	}
	held := n.nodes[kind][0]
	n.narrow = narrow && held.Kind == value.KindInt
	return nodeNames[kind], n.typeName(held)
}

// nodeClass writes a node as LeetCode has it, without the modifiers of the class.
func (n notation) nodeClass(kind value.Kind, narrow bool) string {
	class, val := n.nodeHead(kind, narrow)
	name := nodeNames[kind]
	var fields, params, assignments string
	for _, link := range nodeLinks[kind] {
		fields += fmt.Sprintf("    public %s %s;\n", class, link)
		params += fmt.Sprintf(", %s %s", class, link)
		assignments += fmt.Sprintf(" this.%s = %[1]s;", link)
	}
	return fmt.Sprintf("class %s {\n    public %s val;\n%s", class, val, fields) +
		fmt.Sprintf("    public %s() {}\n", name) +
		fmt.Sprintf("    public %s(%s val) { this.val = val; }\n", name, val) +
		fmt.Sprintf("    public %s(%s val%s) { this.val = val;%s }\n}", name, val, params, assignments)
}

// nodeFiles returns the sources that Supplied.java puts beside a submission which lacks them.
func nodeFiles(p *problem.Problem, narrow bool) (files []language.File) {
	n := newNotation(p, problem.Translation{}).withoutImports()
	n.marksRecords = true
	for _, kind := range nodeKinds {
		if len(n.nodes[kind]) == 0 {
			continue
		}
		source := "public " + n.nodeClass(kind, narrow) + "\n"
		files = append(files, language.File{Name: nodeNames[kind] + ".java", Data: []byte(source)})
	}
	return files
}
