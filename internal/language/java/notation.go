package java

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
)

// notation writes the usual Java types for a problem's own. Its zero value will do where the problem is not known.
type notation struct {
	words problem.Translation
	// nodes has the types that the problem's lists and trees hold. A node is generic if it has several.
	nodes nodeUses
	// hidden has the names of the library's classes that must be written in full.
	hidden []string
	// narrow writes an int as an int, and not as a long.
	narrow bool
	// marksRecords writes a record as «Point», for Supplied.java to replace.
	marksRecords bool
}

func newNotation(p *problem.Problem, words problem.Translation) notation {
	n := notation{words: words, nodes: findNodeUses(p.Callables())}
	for _, class := range p.Classes {
		n.hidden = append(n.hidden, words.Name(class.Name))
	}
	for _, record := range p.Records {
		n.hidden = append(n.hidden, record.Name)
	}
	return n
}

// libraryClasses has the package of each class that we may write.
var libraryClasses = func() map[string]string {
	packages := map[string]string{"BigInteger": "java.math"}
	for name := range strings.FieldsSeq("Boolean Double Integer Iterable Long Object String StringBuilder") {
		packages[name] = "java.lang"
	}
	for name := range strings.FieldsSeq(`AbstractMap ArrayDeque ArrayList Arrays HashMap HashSet LinkedHashMap
		LinkedHashSet LinkedList List Map Optional OptionalDouble OptionalInt OptionalLong Set Stack TreeMap TreeSet`) {
		packages[name] = "java.util"
	}
	return packages
}()

// withoutImports returns the notation for a file that may import nothing.
func (n notation) withoutImports() notation {
	n.hidden = slices.Clone(n.hidden)
	for name, home := range libraryClasses {
		if home != "java.lang" {
			n.hidden = append(n.hidden, name)
		}
	}
	return n
}

// library writes the name of one of the libraryClasses.
func (n notation) library(name string) string {
	if slices.Contains(n.hidden, name) {
		return libraryClasses[name] + "." + name
	}
	return name
}

var primitives = map[value.Kind]string{
	value.KindVoid: "void", value.KindInt: "long", value.KindFloat: "double", value.KindBool: "boolean",
}

var plainClasses = map[value.Kind]string{
	value.KindInt: "Long", value.KindFloat: "Double", value.KindBool: "Boolean", value.KindString: "String",
	value.KindBigInt: "BigInteger",
}

// typeName returns the usual Java type for a declared one.
func (n notation) typeName(t value.Type) string {
	if t.Kind == value.KindInt && n.narrow {
		return "int"
	}
	if name, ok := primitives[t.Kind]; ok {
		return name
	}
	return n.boxedName(t)
}

func (n notation) boxedName(t value.Type) string {
	switch t.Kind {
	case value.KindInt:
		if n.narrow {
			return n.library("Integer")
		}
	case value.KindList, value.KindSequence:
		if isListOfObjects(t) {
			return n.library("List") + "<" + n.boxedName(t.Args[0]) + ">"
		}
		return n.typeName(t.Args[0]) + "[]"
	case value.KindSet:
		return n.library("Set") + "<" + n.boxedName(t.Args[0]) + ">"
	case value.KindIterable:
		return n.library("Iterable") + "<" + n.boxedName(t.Args[0]) + ">"
	case value.KindMap:
		return n.library("Map") + "<" + n.boxedName(t.Args[0]) + ", " + n.boxedName(t.Args[1]) + ">"
	case value.KindOptional:
		return n.boxedName(t.Args[0])
	case value.KindTuple:
		return n.library("List") + "<" + n.library("Object") + ">"
	case value.KindRecord:
		if n.marksRecords {
			return "«" + identifier(t.Name) + "»"
		}
		return identifier(t.Name)
	case value.KindObject:
		return identifier(n.words.Name(t.Name))
	case value.KindLinked, value.KindTree:
		if !n.nodes.isGeneric(t.Kind) {
			return nodeNames[t.Kind]
		}
		// What is passed as one parameter may be returned as the result, so all nodes have the same kind of int.
		n.narrow = false
		return nodeNames[t.Kind] + "<" + n.boxedName(t.Args[0]) + ">"
	}
	if name, ok := plainClasses[t.Kind]; ok {
		return n.library(name)
	}
	return "String"
}

// isListOfObjects reports whether a list or a sequence is usually a List, and not an array.
func isListOfObjects(t value.Type) bool {
	item := t.Item(0)
	return item.Has(value.KindRecord) || item.Has(value.KindObject)
}

// paramType returns the usual type of a parameter. In a class, that has an int wherever the bounds allow one.
func (n notation) paramType(f *problem.Function, param problem.Param) string {
	n.narrow = f.Class != nil && boundsFitInt(param.Type, param.Bounds)
	return n.typeName(param.Type)
}

func signature(p *problem.Problem, words problem.Translation, f *problem.Function) string {
	return notation{nodes: findNodeUses(p.Callables())}.signature(words.Function(f))
}

func (n notation) signature(f *problem.Function) string {
	params := language.JoinParams(f, func(param problem.Param) string {
		return n.paramType(f, param) + " " + paramName(f, param.Name)
	})
	result := n.typeName(f.Returns)
	switch {
	case f.IsConstructor():
		return fmt.Sprintf("public %s(%s)", identifier(f.Name), params)
	case !f.IsMethod():
		return fmt.Sprintf("public static %s %s(%s)", result, identifier(f.Name), params)
	case methodName(f.Name) == "hashCode" && len(f.Params) == 0:
		result = "int" // as in Object
	}
	return fmt.Sprintf("public %s %s(%s)", result, methodName(f.Name), params)
}

func paramName(f *problem.Function, name string) string {
	isAlike := func(other problem.Param) bool {
		return other.Name != name && fieldName(other.Name) == fieldName(name)
	}
	if f.Class == nil || slices.ContainsFunc(f.Params, isAlike) {
		return identifier(name)
	}
	return fieldName(name)
}

// messageStyle is how results are shown, with a record as Java prints one.
var messageStyle = value.Style{
	Names: map[value.Kind]string{
		value.KindList: "an array or a List", value.KindFloat: "a double", value.KindBool: "a boolean",
		value.KindBigInt: "a BigInteger", value.KindIterable: "an Iterable, an Iterator, a Stream or an array",
	},
	Record: func(r value.Record) (open, closing string, labels []string) {
		for _, name := range r.Fields {
			labels = append(labels, fieldName(name)+"=")
		}
		return r.Name + "[", "]", labels
	},
}

// argumentStyle is how arguments are shown where the submission's own types are not known.
var argumentStyle = value.Style{
	Scalar: scalar, Brackets: brackets,
	Record: func(r value.Record) (open, closing string, labels []string) {
		return "new " + identifier(r.Name) + "(", ")", make([]string, len(r.Fields))
	},
}

func fitsInt(n int64) bool { return n == int64(int32(n)) }

// hasLong reports whether there is a number in v that no int can hold.
func hasLong(v value.Value) bool {
	_, found := value.Find(v, func(part value.Value) bool {
		n, isInt := part.(int64)
		return isInt && !fitsInt(n)
	})
	return found
}

func scalar(t value.Type, v value.Value) string {
	if v != nil && t.Has(value.KindBigInt) {
		return fmt.Sprintf(`new BigInteger("%v")`, v)
	}
	switch v := v.(type) {
	case int64:
		if !fitsInt(v) {
			return fmt.Sprintf("%dL", v)
		}
	case float64:
		switch {
		case math.IsNaN(v):
			return "Double.NaN"
		case math.IsInf(v, 1):
			return "Double.POSITIVE_INFINITY"
		case math.IsInf(v, -1):
			return "Double.NEGATIVE_INFINITY"
		}
	case string:
		return string(value.AppendJSON(nil, v))
	}
	return ""
}

var typeArguments = lazy.Regexp(`<.*>`)

func brackets(t value.Type, _ value.Value, _ int) (open, closing, joint string) {
	if t.Kind == value.KindOptional {
		t = t.Args[0]
	}
	switch t.Kind {
	case value.KindSet:
		return "Set.of(", ")", ""
	case value.KindMap:
		return "Map.of(", ")", ", "
	}
	if t.Kind == value.KindTuple || t.Kind == value.KindIterable || isListOfObjects(t) {
		return "Arrays.asList(", ")", ""
	}
	return "new " + typeArguments().ReplaceAllString(notation{}.typeName(t), "") + "{", "}", ""
}
