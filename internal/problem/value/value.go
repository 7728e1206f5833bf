package value

import (
	"cmp"
	"slices"
)

// Value is nil, a bool, an int64, a float64, a string, a List, a Tuple, a Set,
// a Map, a BigInt, a Linked, a Tree, a Record, a Ref or an Other.
type Value = any

// List is the items of a list.
type List []Value

// Tuple is the parts of a tuple, or a sequence that is passed as one.
type Tuple []Value

// Set is the members of a set.
type Set []Value

// Map has a Tuple of key and value for each entry.
type Map []Value

// Ref is an object that an earlier step of a case made, by its name.
type Ref string

// Other is something a submission returned that no spec can hold.
type Other struct {
	Type string // what its language calls it, such as "generator"
	Text string
	// Fault, if set, ends a sentence that says what is wrong with it, such as "has a cycle."
	Fault string
}

// Items returns the items of any collection.
func Items(v Value) (items []Value, ok bool) {
	switch v := v.(type) {
	case List:
		return v, true
	case Tuple:
		return v, true
	case Set:
		return v, true
	case Map:
		return v, true
	case Linked:
		return v, true
	case Tree:
		return v, true
	case Record:
		return v.Values, true
	}
	return nil, false
}

// Collect makes the collection that stands for kind. For a record, see Type.Collect.
func Collect(kind Kind, items []Value) Value {
	switch kind {
	case KindTuple:
		return Tuple(items)
	case KindSet:
		return Set(items)
	case KindMap:
		return Map(items)
	case KindLinked:
		return Linked(items)
	case KindTree:
		return Tree(items).trimmed()
	}
	return List(items)
}

// Like returns a collection of the same kind as another, with other items.
func Like(v Value, items []Value) Value {
	record, isRecord := v.(Record)
	if isRecord {
		record.Values = items
		return record
	}
	return Collect(KindOf(v), items)
}

// KindOf returns the kind of a value, and KindVoid for nil and an Other.
func KindOf(v Value) Kind {
	switch v.(type) {
	case bool:
		return KindBool
	case int64:
		return KindInt
	case float64:
		return KindFloat
	case string:
		return KindString
	case List:
		return KindList
	case Tuple:
		return KindTuple
	case Set:
		return KindSet
	case Map:
		return KindMap
	case BigInt:
		return KindBigInt
	case Linked:
		return KindLinked
	case Tree:
		return KindTree
	case Record:
		return KindRecord
	case Ref:
		return KindObject
	}
	return KindVoid
}

// Order sorts values of one type, with nil first.
func Order(a, b Value) int {
	if a == nil || b == nil {
		return cmp.Compare(KindOf(a), KindOf(b))
	}
	if KindOf(a) == KindBigInt || KindOf(b) == KindBigInt {
		return orderIntegers(a, b)
	}
	switch a := a.(type) {
	case Ref:
		return cmp.Compare(a, b.(Ref))
	case bool:
		if a == b {
			return 0
		} else if a {
			return 1
		}
		return -1
	case int64:
		return cmp.Compare(a, b.(int64))
	case float64:
		return cmp.Compare(a, b.(float64))
	case string:
		return cmp.Compare(a, b.(string))
	}
	x, _ := Items(a)
	y, _ := Items(b)
	return slices.CompareFunc(x, y, Order)
}

// Find returns the first value in v, or v itself, that satisfies the test.
func Find(v Value, test func(Value) bool) (found Value, ok bool) {
	if test(v) {
		return v, true
	}
	items, _ := Items(v)
	for _, item := range items {
		if found, ok := Find(item, test); ok {
			return found, true
		}
	}
	return nil, false
}

// Zero returns the plainest value of a type.
func Zero(t Type) Value {
	switch t.Kind {
	case KindVoid, KindOptional, KindObject:
		return nil
	case KindInt, KindBigInt:
		return int64(0)
	case KindFloat:
		return 0.0
	case KindBool:
		return false
	case KindString:
		return ""
	case KindTuple, KindRecord:
		parts := make([]Value, len(t.Args))
		for i, arg := range t.Args {
			parts[i] = Zero(arg)
		}
		return t.Collect(parts)
	}
	return Collect(t.Kind, []Value{})
}
