package problem

import (
	"slices"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/yamlnode"
)

// The node types that are supplied for linked<T> and tree<T>.
const (
	ListNode = "ListNode"
	TreeNode = "TreeNode"
)

// Class is one that a submission must define.
type Class struct {
	Name string
	// New is the constructor. It has the name of the class, and returns its type.
	New     *Function
	Methods []*Function
}

// Type returns the type of the class's objects.
func (c *Class) Type() value.Type { return value.Type{Kind: value.KindObject, Name: c.Name} }

// Method returns the method with a name, or nil.
func (c *Class) Method(name string) *Function { return findFunction(c.Methods, name) }

// IsConstructor reports whether f is the New of its class.
func (f *Function) IsConstructor() bool { return f.isConstructor }

// IsMethod reports whether f is called on an object.
func (f *Function) IsMethod() bool { return f.Class != nil && !f.IsConstructor() }

// HasResult reports whether f returns a value that a case can expect. An object is not one.
func (f *Function) HasResult() bool {
	return f.Returns.Kind != value.KindVoid && f.Returns.Kind != value.KindObject
}

// FullName tells a method from those of other classes: "Shelf.put".
func (f *Function) FullName() string {
	if f.IsMethod() {
		return f.Class.Name + "." + f.Name
	}
	return f.Name
}

// HasCalls reports whether a submission is called, and not given standard input.
func (p *Problem) HasCalls() bool { return len(p.Functions) > 0 || len(p.Classes) > 0 }

// Callables returns the functions, and then each class's constructor and methods.
// A driver knows each of them by its index here.
func (p *Problem) Callables() []*Function {
	all := slices.Clone(p.Functions)
	for _, class := range p.Classes {
		all = append(all, class.New)
		all = append(all, class.Methods...)
	}
	return all
}

// FindClass returns the class with a name, or nil.
func (p *Problem) FindClass(name string) *Class {
	for _, class := range p.Classes {
		if class.Name == name {
			return class
		}
	}
	return nil
}

// Uses reports whether some parameter or result has a kind of type anywhere in it.
func (p *Problem) Uses(kind value.Kind) bool {
	for _, f := range p.Callables() {
		hasKind := func(param Param) bool { return param.Type.Has(kind) }
		if f.Returns.Has(kind) || slices.ContainsFunc(f.Params, hasKind) {
			return true
		}
	}
	return false
}

// namedTypes returns the types that the spec has declared so far.
func (p *Problem) namedTypes() []value.Type {
	named := slices.Clone(p.Records)
	for _, class := range p.Classes {
		named = append(named, class.Type())
	}
	return named
}

// readTypeName reads the name of a new record or class.
func (l *loader) readTypeName(n yamlnode.Node) string {
	name := readName(n)
	isTaken := slices.ContainsFunc(l.namedTypes(), func(t value.Type) bool { return t.Name == name })
	switch {
	case value.IsBuiltIn(name):
		n.Failf("%s is a built-in type; choose another name", name)
	case isTaken:
		n.Failf("the type %s is declared twice", name)
	}
	return name
}

func classFields(n yamlnode.Node) yamlnode.Fields { return n.Fields("name", "new", "methods") }

// declareClasses reads the names alone, so that any function or method can take any class.
func (l *loader) declareClasses() {
	list := l.spec.Get("classes")
	for _, n := range list.List() {
		name := l.readTypeName(classFields(n).Need("name"))
		l.Classes = append(l.Classes, &Class{Name: name})
	}
	if list.Exists() && len(l.Classes) == 0 {
		list.Failf("the list of classes is empty; leave it out")
	}
}

func (l *loader) readClasses() {
	for i, n := range l.spec.Get("classes").List() {
		class := l.Classes[i]
		fields := classFields(n)
		class.New = &Function{Name: class.Name, Class: class, Returns: class.Type(), isConstructor: true}
		if fields.Has("new") {
			l.readSignature(class.New, fields.Get("new").Fields("params", "raises", "where"))
		}
		names := append(l.functionNames(), class.Name)
		for _, n := range fields.Get("methods").List() {
			method := l.readFunction(n, class)
			checkSpelling(n, method.Name, names)
			names = append(names, method.Name)
			class.Methods = append(class.Methods, method)
		}
		if class.Name == l.Class {
			l.spec.Get("class").Failf("%s is among the classes; list its functions there, as methods", l.Class)
		}
	}
	l.checkNodeNames()
}

// checkNodeNames keeps a spec from declaring a type with the name of a node that it has supplied.
func (l *loader) checkNodeNames() {
	for _, t := range l.namedTypes() {
		isSupplied := t.Name == ListNode && l.Uses(value.KindLinked) || t.Name == TreeNode && l.Uses(value.KindTree)
		if isSupplied {
			l.spec.Failf("%s is the node of this problem's lists or trees; give your own type another name", t.Name)
		}
	}
}
