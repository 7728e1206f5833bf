package java

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
)

// holders has, for each kind of value, the types that Decoder.java passes it as, the usual ones first.
var holders = map[value.Kind][]string{
	value.KindInt:    strings.Fields("long Long int Integer BigInteger short Short byte Byte double Double Number"),
	value.KindBigInt: strings.Fields("BigInteger long Long int Integer Number"),
	value.KindFloat:  strings.Fields("double Double Number"),
	value.KindBool:   strings.Fields("boolean Boolean"),
	value.KindString: strings.Fields("String CharSequence [] StringBuilder char Character"),
	value.KindList:   strings.Fields("[] List ArrayList Collection Iterable LinkedList Deque Queue ArrayDeque Stack"),
	value.KindSet: strings.Fields(`Set HashSet LinkedHashSet Collection Iterable TreeSet SortedSet NavigableSet
		List ArrayList []`),
	value.KindMap:   strings.Fields("Map HashMap LinkedHashMap TreeMap SortedMap NavigableMap"),
	value.KindTuple: strings.Fields("List ArrayList [] Entry"),
}

// implementations has the class that is made for each interface that Arrays.asList does not give.
var implementations = map[string]string{
	"Deque": "LinkedList", "Queue": "LinkedList", "Set": "LinkedHashSet", "SortedSet": "TreeSet",
	"NavigableSet": "TreeSet", "Map": "LinkedHashMap", "SortedMap": "TreeMap", "NavigableMap": "TreeMap",
	"List": "ArrayList", "Collection": "ArrayList", "Iterable": "ArrayList",
}

func isHolder(name string) bool {
	for _, names := range holders {
		if slices.Contains(names, name) {
			return true
		}
	}
	return false
}

// The distances of a type that says little, such as Object, and of one that cannot hold a value at all.
const vague, unfit = 20, 1000

// distance says how far a Java type is from the usual one for t.
func (w *writer) distance(t value.Type, declared javaType) int {
	t = bounds.Held(t)
	if t.Kind == value.KindSequence {
		t.Kind = value.KindList
	}
	isOwn := w.outline.find(declared.name) != nil
	place := slices.Index(holders[t.Kind], declared.name)
	switch {
	case slices.Contains(classNames(w.Problem, t), declared.name):
		return 0
	case place >= 0 && !isOwn:
		return place
	case isOwn && holders[t.Kind] != nil && t.Kind != value.KindTuple:
		return unfit
	case !isOwn && isHolder(declared.name):
		return unfit
	}
	return vague
}

// literal writes code that gives a value as the Java type that is declared for it.
func (w *writer) literal(t value.Type, declared javaType, v value.Value) string {
	if t.Kind == value.KindOptional {
		return w.optional(t.Args[0], declared, v)
	}
	switch v := v.(type) {
	case value.Ref:
		return string(v)
	case value.BigInt:
		return w.bigInteger(v)
	case int64:
		return w.whole(t, declared, v)
	case string:
		return w.text(declared, v)
	case value.Linked, value.Tree:
		return w.nodeLiteral(t, declared, v)
	case value.Record:
		return w.structure(t, declared, v.Values, nil)
	case value.Map:
		return w.mapLiteral(t, declared, v)
	}
	items, isCollection := value.Items(v)
	if !isCollection {
		return argumentStyle.Format(t, v, w.Limit)
	}
	if t.Kind == value.KindTuple && w.outline.find(declared.name) != nil {
		return w.structure(t, declared, items, nil)
	}
	return w.collection(t, declared, items)
}

func (w *writer) optional(t value.Type, declared javaType, v value.Value) string {
	held, isWrapped := map[string]javaType{
		"Optional": declared.arg(0), "OptionalInt": {name: "int"}, "OptionalLong": {name: "long"},
		"OptionalDouble": {name: "double"},
	}[declared.name]
	switch {
	case isWrapped && v == nil:
		return w.library(declared.name) + ".empty()"
	case isWrapped:
		return w.library(declared.name) + ".of(" + w.literal(t, held, v) + ")"
	case v == nil:
		return "null"
	}
	return w.literal(t, declared, v)
}

func (w *writer) bigInteger(v value.Value) string {
	return fmt.Sprintf(`new %s("%v")`, w.library("BigInteger"), v)
}

func (w *writer) whole(t value.Type, declared javaType, n int64) string {
	switch declared.name {
	case "short", "Short", "byte", "Byte":
		return fmt.Sprintf("(%s) %d", strings.ToLower(declared.name), n)
	case "double", "Double":
		return fmt.Sprintf("%d.0", n)
	case "BigInteger":
		return w.bigInteger(n)
	case "long", "int", "Integer":
		return argumentStyle.Format(value.Type{}, n, w.Limit)
	}
	switch {
	case t.Kind == value.KindFloat:
		return fmt.Sprintf("%d.0", n)
	case t.Kind == value.KindBigInt && declared.name != "Long":
		return w.bigInteger(n)
	case w.prefersInteger && declared.name != "Long" && declared.name != "Object":
		return fmt.Sprint(n) // for a type variable
	}
	return fmt.Sprintf("%dL", n)
}

func (w *writer) text(declared javaType, s string) string {
	// Java reads the escapes of JSON that stand for a line end before it reads the string.
	quoted := strings.NewReplacer(`\\`, `\\`, `\u000a`, `\n`, `\u000d`, `\r`, `\u0009`, `\t`).
		Replace(string(value.AppendJSON(nil, s)))
	quoted = escapeUnprintable(quoted)
	switch declared.name {
	case "char", "Character":
		return "'" + strings.ReplaceAll(quoted[1:len(quoted)-1], "'", `\'`) + "'"
	case arrayName:
		return quoted + ".toCharArray()"
	case "StringBuilder":
		return "new StringBuilder(" + quoted + ")"
	}
	return quoted
}

// escapeUnprintable keeps what a terminal would not show as itself from being lost when the code is copied.
func escapeUnprintable(code string) string {
	var escaped strings.Builder
	for _, r := range code {
		if unicode.IsPrint(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String()
}

// list writes each of some items, as far as there is room.
func (w *writer) list(count int, item func(i int) string) string {
	var written strings.Builder
	for i := 0; i < count && written.Len() <= w.Limit; i++ {
		if i > 0 {
			written.WriteString(", ")
		}
		written.WriteString(item(i))
	}
	return written.String()
}

func (w *writer) collection(t value.Type, declared javaType, items []value.Value) string {
	isPair := declared.name == "Entry"
	written := w.list(len(items), func(i int) string {
		if isPair {
			return w.literal(t.Item(i), declared.arg(i), items[i])
		}
		return w.literal(t.Item(i), declared.arg(0), items[i])
	})
	if isPair {
		return "new " + w.library("AbstractMap") + ".SimpleEntry<>(" + written + ")"
	}
	if declared.name == arrayName {
		return "new " + w.erased(declared) + "{" + written + "}"
	}
	// One null or one array would be taken for all the items.
	if len(items) == 1 && (written == "null" || declared.arg(0).name == arrayName) {
		written = "new " + w.erased(declared.arg(0)) + "[]{" + written + "}"
	}
	all := w.library("Arrays") + ".asList(" + written + ")"
	class := cmp.Or(implementations[declared.name], declared.name)
	switch {
	case libraryClasses[class] != "java.util" && t.Kind == value.KindSet:
		class = "LinkedHashSet"
	case libraryClasses[class] != "java.util":
		class = "ArrayList"
	case class == "Stack":
		return fmt.Sprintf("new %s<>() {{ addAll(%s); }}", w.library(class), all)
	}
	// The code that runs must give a list that can grow, as the judge does.
	if class == "ArrayList" && !w.mustRun {
		return all
	}
	return fmt.Sprintf("new %s<>(%s)", w.library(class), all)
}

// mapLiteral keeps the order of the entries, and takes nulls, neither of which Map.of does.
func (w *writer) mapLiteral(t value.Type, declared javaType, entries value.Map) string {
	var pairs []string
	written := w.list(len(entries), func(i int) string {
		pair := entries[i].(value.Tuple)
		key := w.literal(t.Args[0], declared.arg(0), pair[0])
		pairs = append(pairs, key+", "+w.literal(t.Args[1], declared.arg(1), pair[1]))
		return pairs[i]
	})
	if !w.mustRun {
		return "Map.of(" + written + ")"
	}
	class := cmp.Or(implementations[declared.name], declared.name)
	if class != "TreeMap" {
		class = "LinkedHashMap"
	}
	if len(pairs) == 0 {
		return "new " + w.library(class) + "<>()"
	}
	return fmt.Sprintf("new %s<>() {{ put(%s); }}", w.library(class), strings.Join(pairs, "); put("))
}

// erased writes a type without its type arguments, as an array is made.
func (w *writer) erased(t javaType) string {
	own := w.outline.find(t.name)
	_, isKnown := libraryClasses[t.name]
	switch {
	case t.name == arrayName:
		return w.erased(t.arg(0)) + arrayName
	case own != nil:
		return w.className(own)
	case isKnown:
		return w.library(t.name)
	case t.name == "Entry":
		return w.library("Map") + ".Entry"
	case implementations[t.name] != "" && w.mustRun:
		return "java.util." + t.name
	}
	return t.name
}
