package cpp

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// templateArguments works out what a class template must be given, by laying the heads of its methods beside the
// spec's. So `void push(const T& item)` makes T the type of push's parameter. It returns false if the template
// needs something that is no type.
func (n notation) templateArguments(class *problem.Class, d *definition) (arguments []value.Type, ok bool) {
	m := matcher{notation: n, definition: d, bound: map[string]value.Type{}}
	for _, f := range slices.Concat([]*problem.Function{class.New}, class.Methods) {
		for _, method := range n.declarationsOf(f) {
			result, params := method.types()
			for i, param := range f.Params {
				m.match(params[i], param.Type)
			}
			m.match(result, f.Returns)
		}
	}
	for _, parameter := range d.parameters {
		t, isBound := m.bound[parameter.name]
		switch {
		case isBound:
			arguments = append(arguments, t)
		case parameter.hasDefault:
			return arguments, true
		case parameter.isType:
			arguments = append(arguments, likelyItem(class))
		default:
			return nil, false
		}
	}
	return arguments, true
}

// matcher binds the parameters of a class template to declared types.
type matcher struct {
	notation
	definition *definition
	bound      map[string]value.Type
}

var decorations = strings.Fields("const & * std :: typename static inline virtual constexpr explicit [ ] nodiscard")

func undecorated(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(decorations, word) })
}

// match binds what it can from the tokens of one type.
func (m matcher) match(words []string, t value.Type) {
	words = undecorated(words)
	if len(words) == 1 && m.definition.aliases[words[0]] != nil {
		words = undecorated(m.definition.aliases[words[0]])
	}
	if len(words) == 0 || t.Kind == value.KindVoid {
		return
	}
	if len(words) == 1 {
		m.bind(words[0], t)
		return
	}
	parts, _ := splitBrackets(words[1:])
	args := t.Args
	if t.Kind == value.KindMap && len(parts) == 1 { // a vector of pairs
		args = []value.Type{t.Item(0)}
	}
	for i := range min(len(parts), len(args)) {
		m.match(parts[i], args[i])
	}
}

func (m matcher) bind(name string, t value.Type) {
	_, isBound := m.bound[name]
	isParameter := func(parameter templateParameter) bool { return parameter.name == name && parameter.isType }
	if !isBound && slices.ContainsFunc(m.definition.parameters, isParameter) && !m.holdsTemplate(t) {
		m.bound[name] = t
	}
}

// holdsTemplate reports whether a type has objects of a class template, whose own arguments might depend on these.
func (m matcher) holdsTemplate(t value.Type) bool {
	if t.Kind == value.KindObject {
		return m.classDefinition(m.problem.FindClass(t.Name)).isGeneric()
	}
	return slices.ContainsFunc(t.Args, m.holdsTemplate)
}

// likelyItem guesses what a container holds where its heads do not say, as when it inherits all its methods.
// Any container has ints for sizes and places, so another type is likelier.
func likelyItem(class *problem.Class) value.Type {
	for _, f := range slices.Concat(class.Methods, []*problem.Function{class.New}) {
		for _, param := range f.Params {
			t := param.Type
			for len(t.Args) == 1 && t.Kind != value.KindRecord {
				t = t.Args[0]
			}
			if t.Kind != value.KindInt && t.Kind != value.KindBool && !t.Has(value.KindObject) {
				return t
			}
		}
	}
	return value.Type{Kind: value.KindInt}
}
