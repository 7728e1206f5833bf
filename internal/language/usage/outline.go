// Package usage finds the names, imports and constructs that a submission uses, and holds them against a problem's
// rules.
//
// A reader for each language turns a file into an Outline, which says what is defined where, and what is mentioned
// where. The rest is the same in every language: Check tells the student's own names from the library's, and follows
// the calls to find recursion.
//
// Without a compiler's types it cannot always tell whose method is called. Such a use is doubtful, and the doubt goes
// to the student: it meets a requirement, and breaks no ban.
package usage

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
)

// Outline is what a reader found in one file.
type Outline struct {
	File string
	// Fault, if set, is a syntax error, with its place. The other fields have what could be read in spite of it.
	Fault string
	// TooComplex says that the reader gave up, on source that may well be legal.
	TooComplex bool
	// Scopes starts with the file's own. The other lists name a scope by its index here.
	Scopes      []Scope
	Definitions []Definition
	References  []Reference
	Imports     []Import
	Marks       []Mark
	// OwnImports has the student's other files that this one loads, by name without folder and suffix.
	OwnImports []string
	// Builtins has the members of the language's own types, each with the name of its type if only one has it.
	Builtins map[string]string
}

// Scope is a part of a file in which names can be defined.
type Scope struct {
	Parent int
	// IsFunction is set for a function that has a name. One that has none is a part of the function around it.
	IsFunction bool
	// RunsLater is set for any function of a script, which sees what its file defines further down.
	RunsLater bool
	// Class is set where the definitions are members. Scopes with the same Class share them.
	Class string
	Bases []string
}

// AnyClass is the Class of members that may have been put on a value of any type.
const AnyClass = "*"

// Exports is the Class of what a module of JavaScript offers to others. Such a member is no method of any value.
const Exports = "module.exports"

// LibraryPrefix comes before the name of a type that is written as the library's, so that std::queue is not taken for a
// queue of the student's.
const LibraryPrefix = "library "

// Constructor is the name under which a class's constructor is defined, whatever the language calls it.
const Constructor = "constructor"

// Wildcard is the name of an Alias that brings in everything beneath its target.
const Wildcard = "*"

// Unknown is a number of arguments that cannot be told, or has no limit.
const Unknown = -1

// Kind is what a name is defined as.
type Kind string

// The kinds.
const (
	Variable Kind = "variable"
	// Placeholder is a variable with a value, such as null, that says nothing of its type.
	Placeholder Kind = "placeholder"
	Function    Kind = "function"
	// Prototype is a function that has no body here.
	Prototype Kind = "prototype"
	Type      Kind = "type"
	// Namespace is a name for some of the student's definitions, which stand in the scope around it.
	Namespace Kind = "namespace"
	// Alias is a name that an import gives to something else.
	Alias Kind = "alias"
)

// Definition is a name that the student introduces.
type Definition struct {
	Name  string
	Kind  Kind
	Scope int
	// From is the position before which the name has its outer meaning, as on the right of max := max(a, b).
	From int
	// Type is the name of a variable's type, if that is known.
	Type string
	// Body is the scope of a function, which takes from MinArgs to MaxArgs arguments besides its receiver.
	Body, MinArgs, MaxArgs int
	// Target is what an alias stands for. MayBeOwn says that it is to be looked for in the student's files first.
	Target   []string
	MayBeOwn bool
}

// Reference is a mention of a name, with the members that follow it.
type Reference struct {
	Path []string
	// At is its position, in any unit that grows through the file.
	Scope, Line, At int
	// OnValue says that the path starts with a member of some expression, whose Type may be known.
	OnValue bool
	Type    string
	// IsCall says that the last name of the path is called, with Args arguments.
	IsCall bool
	Args   int
	// Assigns says that a variable is given a value, in a language where that is what makes it a global one.
	Assigns bool
	// MayBeOwn says that its first name may mean a definition that is out of sight, if the student has one anywhere.
	MayBeOwn bool
	// MayBeLibrary says that it may mean the library's function, even if the student has one of the name.
	MayBeLibrary bool
}

// Import is a module, package or header that is not the student's own.
type Import struct {
	Path string
	Line int
}

// Mark is a construct at a line.
type Mark struct {
	Construct  problem.Construct
	Line       int
	IsDoubtful bool
}

// NewOutline returns the outline of a file with nothing in it.
func NewOutline(file string) *Outline { return &Outline{File: file, Scopes: []Scope{{}}} }

// AddScope returns the index of a new scope.
func (o *Outline) AddScope(scope Scope) int {
	o.Scopes = append(o.Scopes, scope)
	return len(o.Scopes) - 1
}

// Mark notes a construct.
func (o *Outline) Mark(construct problem.Construct, line int) {
	o.Marks = append(o.Marks, Mark{Construct: construct, Line: line})
}

// MarkDoubtful notes a construct that meets a requirement, and breaks no ban.
func (o *Outline) MarkDoubtful(construct problem.Construct, line int) {
	o.Marks = append(o.Marks, Mark{Construct: construct, Line: line, IsDoubtful: true})
}

// accepts reports whether a call with so many arguments could be a call of this definition.
func (d *Definition) accepts(args int) bool {
	switch {
	case d.Kind == Variable:
		return !isDataType(d.Type)
	case args == Unknown || d.Kind != Function && d.Kind != Prototype:
		return true
	}
	return d.MinArgs <= args && (d.MaxArgs == Unknown || args <= d.MaxArgs)
}

// dataTypes has library types, from all the languages, that cannot be called and do not pass on a call of a method to
// what they hold. Of any other type that is not the student's, such as an interface or a pointer, nothing is assumed.
var dataTypes = []string{
	"bool", "boolean", "char", "double", "float", "int", "long", "i32", "i64", "u32", "u64", "usize", "f64",
	"bytes", "dict", "list", "set", "str", "tuple",
	"array", "deque", "map", "multiset", "priority_queue", "queue", "stack", "string", "unordered_map",
	"unordered_set", "vector",
	"Array", "ArrayDeque", "ArrayList", "Deque", "HashMap", "HashSet", "LinkedList", "List", "Map", "PriorityQueue",
	"Queue", "Scanner", "Set", "Stack", "String", "StringBuilder", "TreeMap", "TreeSet",
	"BTreeMap", "BTreeSet", "BinaryHeap", "Vec", "VecDeque", "slice",
}

func isDataType(name string) bool {
	return slices.Contains(dataTypes, strings.TrimPrefix(name, LibraryPrefix))
}
