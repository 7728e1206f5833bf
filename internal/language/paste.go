package language

import (
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// mostNestedNodes is the size of the largest list or tree that is pasted as nested nodes. More would be hard to read,
// and Python 3.8 cannot parse a hundred levels of brackets.
const mostNestedNodes = 30

// leastPastedItems is how many items pasted code takes, at the least, from an iterable that may be endless.
const leastPastedItems = 100

// PastedItems returns how many items to print of the iterable that a call returns.
func PastedItems(call *problem.Case) int {
	items, _ := value.Items(call.Returns)
	return max(leastPastedItems, 2*len(items))
}

// FlattenLargeNodes replaces each large linked list or tree in v with the code that build writes for its items.
func FlattenLargeNodes(t value.Type, v value.Value, build func(t value.Type, items value.List) string) value.Value {
	items, isCollection := value.Items(v)
	if !isCollection || !t.Has(value.KindLinked) && !t.Has(value.KindTree) {
		return v
	}
	if t.IsNodes() && len(items) > mostNestedNodes {
		return value.Other{Text: build(t, items)}
	}
	flattened := make([]value.Value, len(items))
	for i, item := range items {
		flattened[i] = FlattenLargeNodes(t.Item(i), item, build)
	}
	return value.Like(v, flattened)
}

// NodeOf returns the class of the nodes of a linked list or a tree, and its fields: the value, and then the links.
func NodeOf(t value.Type) (class string, fields []string) {
	if t.Kind == value.KindTree {
		return problem.TreeNode, []string{"val", "left", "right"}
	}
	return problem.ListNode, []string{"val", "next"}
}

// ShowsNodes reports whether what a call returns or changes has a kind of node in it.
func ShowsNodes(call *problem.Case, kind value.Kind) bool {
	f := call.Call.Function
	hasKind := func(change problem.Keyword) bool { return f.Param(change.Name).Type.Has(kind) }
	return f.Returns.Has(kind) || slices.ContainsFunc(call.Changes, hasKind)
}

// Variable is one that pasted code declares.
type Variable struct {
	Name  string
	Type  value.Type
	Value value.Value
}

// NameChangedArguments returns a call in which each argument that it should change is a variable, so that pasted code
// can print it afterwards. It also returns those variables.
func NameChangedArguments(call *problem.Case, taken []string) (*problem.Case, []Variable) {
	named := *call.Call
	named.Args = slices.Clone(named.Args)
	named.Keywords = slices.Clone(named.Keywords)
	var variables []Variable
	for _, change := range call.Changes {
		i := slices.Index(named.Function.ParamNames(), change.Name)
		variable := Variable{Name: change.Name, Type: named.Function.Params[i].Type, Value: named.Arguments()[i]}
		for slices.Contains(taken, variable.Name) {
			variable.Name = "my_" + variable.Name
		}
		variables = append(variables, variable)
		if i < len(named.Args) {
			named.Args[i] = value.Ref(variable.Name)
			continue
		}
		at := slices.IndexFunc(named.Keywords, func(k problem.Keyword) bool { return k.Name == change.Name })
		named.Keywords[at].Value = value.Ref(variable.Name)
	}
	result := *call
	result.Call = &named
	return &result, variables
}

// TakenNames returns the names of a listing's objects, functions and classes.
func (l Listing) TakenNames() (names []string) {
	for _, f := range Definitions(l.Problem) {
		names = append(names, l.Problem.Names(f)...)
	}
	for _, call := range l.Calls {
		names = append(names, string(call.Call.Makes))
	}
	return names
}
