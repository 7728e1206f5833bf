// Package value has the types and values of function problems. It reads them
// from YAML, carries them to and from submissions, and compares them.
package value

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// Kind is the outermost part of a type, named as in a spec.
type Kind string

// The kinds of type. The zero Kind is the result of a function that returns nothing.
const (
	KindVoid     Kind = ""
	KindInt      Kind = "int"
	KindFloat    Kind = "float"
	KindBool     Kind = "bool"
	KindString   Kind = "string"
	KindList     Kind = "list"
	KindSequence Kind = "sequence"
	KindTuple    Kind = "tuple"
	KindSet      Kind = "set"
	KindMap      Kind = "map"
	KindOptional Kind = "optional"
	KindBigInt   Kind = "bigint"
	KindLinked   Kind = "linked"
	KindTree     Kind = "tree"
	KindIterable Kind = "iterable"
	// A spec calls a type of these two kinds by the name of its record or its class.
	KindRecord Kind = "record"
	KindObject Kind = "object"
)

var kindNames = []string{
	"int", "float", "bool", "string", "list", "sequence", "tuple", "set", "map", "optional",
	"bigint", "linked", "tree", "iterable",
}

// IsBuiltIn reports whether a name is that of a type which every spec has.
func IsBuiltIn(name string) bool { return slices.Contains(kindNames, name) }

const maxTypeLength = 200

// Type is a declared type, such as list<int>.
type Type struct {
	Kind Kind
	// Args has the types between the brackets, or those of a record's fields.
	Args []Type
	// Name is that of a record or a class, and Fields has the name of each of a record's Args.
	Name   string
	Fields []string
}

// ParseType reads a type as a spec writes it. Named has the spec's records and classes.
func ParseType(s string, named ...Type) (Type, error) {
	if len(s) > maxTypeLength {
		return Type{}, fmt.Errorf("the type is longer than the limit of %d characters", maxTypeLength)
	}
	t, rest, err := parseType(strings.Join(strings.Fields(s), ""), named)
	if err == nil && rest != "" {
		err = fmt.Errorf("unexpected %q", rest)
	}
	if err != nil {
		return Type{}, fmt.Errorf("invalid type %q: %w", s, err)
	}
	return t, nil
}

func parseType(s string, named []Type) (t Type, rest string, err error) {
	end := strings.IndexAny(s+",", "<>,[(")
	name, rest := s[:end], s[end:]
	known := slices.Clone(kindNames)
	for _, other := range named {
		if other.Name == name {
			return other, rest, nil
		}
		known = append(known, other.Name)
	}
	if !IsBuiltIn(name) {
		return t, "", fmt.Errorf("there is no type %q%s", name, text.Suggest(name, known))
	}
	t.Kind = Kind(name)
	if !strings.HasPrefix(rest, "<") {
		return t, rest, t.check()
	}
	for more := true; more; more = strings.HasPrefix(rest, ",") {
		var arg Type
		if arg, rest, err = parseType(rest[1:], named); err != nil {
			return t, "", err
		}
		t.Args = append(t.Args, arg)
	}
	rest, closed := strings.CutPrefix(rest, ">")
	if !closed {
		return t, "", errors.New(`a ">" is missing; inside {…}, put a type that has a comma in quotes`)
	}
	return t, rest, t.check()
}

func (t Type) check() error {
	n := len(t.Args)
	switch t.Kind {
	case KindInt, KindFloat, KindBool, KindString, KindBigInt:
		if n != 0 {
			return fmt.Errorf("%s takes no <…>", t.Kind)
		}
	case KindTuple:
		if n < 2 {
			return errors.New("write tuple<A,B,…>, with two types or more")
		}
	case KindMap:
		if n != 2 {
			return errors.New("write map<K,V>")
		}
	default:
		if n != 1 {
			return fmt.Errorf("write %s<T>", t.Kind)
		}
	}
	if (t.Kind == KindSet || t.Kind == KindMap) && !t.Args[0].isKey() {
		return fmt.Errorf("a %s is keyed by int, bool, string or a tuple of those", t.Kind)
	}
	if t.Kind == KindOptional && t.Args[0].Kind == KindOptional {
		return errors.New("an optional cannot hold another")
	}
	return t.checkNesting()
}

// checkNesting refuses the types in which two different values would look the same, and those that no driver can pass.
func (t Type) checkNesting() error {
	switch {
	case t.Kind == KindOptional && t.Args[0].IsNodes():
		return fmt.Errorf("%s needs no optional, since the empty one is null already", t.Args[0])
	case t.Kind == KindTree && t.Args[0].Kind == KindOptional:
		return errors.New("a tree cannot hold an optional, since null stands for a node that is not there")
	case t.IsNodes() && (t.Args[0].Has(KindLinked) || t.Args[0].Has(KindTree) || t.Args[0].Has(KindObject)):
		return errors.New("a node cannot hold a linked list, a tree or an object")
	case slices.ContainsFunc(t.Args, func(arg Type) bool { return arg.Kind == KindIterable }):
		return errors.New("an iterable cannot be inside another type; write list<T> there")
	}
	return nil
}

// IsNodes reports whether t is a linked list or a tree.
func (t Type) IsNodes() bool { return t.Kind == KindLinked || t.Kind == KindTree }

func (t Type) isKey() bool {
	if t.Kind == KindTuple {
		return !slices.ContainsFunc(t.Args, func(arg Type) bool { return !arg.isKey() })
	}
	return t.Kind == KindInt || t.Kind == KindBool || t.Kind == KindString
}

func (t Type) String() string {
	if t.Name != "" {
		return t.Name
	}
	if len(t.Args) == 0 {
		return string(t.Kind)
	}
	args := make([]string, len(t.Args))
	for i, arg := range t.Args {
		args[i] = arg.String()
	}
	return fmt.Sprintf("%s<%s>", t.Kind, strings.Join(args, ","))
}

// Item returns the type of a collection's item i. A map's items are tuples of
// key and value. It is the zero Type where t has no such item.
func (t Type) Item(i int) Type {
	switch t.Kind {
	case KindList, KindSequence, KindSet, KindLinked, KindTree, KindIterable:
		return t.Args[0]
	case KindMap:
		return Type{Kind: KindTuple, Args: t.Args}
	case KindOptional:
		return t.Args[0].Item(i)
	case KindTuple, KindRecord:
		if i < len(t.Args) {
			return t.Args[i]
		}
	}
	return Type{}
}

// Has reports whether kind occurs anywhere in t.
func (t Type) Has(kind Kind) bool {
	return t.Kind == kind || slices.ContainsFunc(t.Args, func(arg Type) bool { return arg.Has(kind) })
}

// Collect makes a value of type t from its items. In a tuple or a record, they must be as many as the type has.
func (t Type) Collect(items []Value) Value {
	if t.Kind == KindRecord {
		return Record{Name: t.Name, Fields: t.Fields, Values: items}
	}
	return Collect(t.Kind, items)
}
