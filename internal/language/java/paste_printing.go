package java

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem/value"
)

// The parts of the method show, which pasted code needs for what Java would print as an address.
// They name the library's classes in full, since the student may have a List or an Iterator too.
const (
	showStart = `static String show(Object value) throws Exception {
    var items = new java.util.StringJoiner(", ", "[", "]");
`
	showOptional = `    if (value instanceof java.util.Optional) value = ((java.util.Optional<?>) value).orElse(null);
`
	showMap = `    if (value instanceof java.util.Map) value = ((java.util.Map<?, ?>) value).entrySet();
    if (value instanceof java.util.Map.Entry) {
        var entry = (java.util.Map.Entry<?, ?>) value;
        return show(entry.getKey()) + "=" + show(entry.getValue());
    }
`
	showStream = `    if (value instanceof java.util.stream.BaseStream) {
        value = ((java.util.stream.BaseStream<?, ?>) value).iterator();
    }
`
	showIterable = `    if (value instanceof Iterable) value = ((Iterable<?>) value).iterator();
    if (value instanceof java.util.Iterator) {
        var rest = (java.util.Iterator<?>) value;
        for (int i = 0; i < 1000 && rest.hasNext(); i++) items.add(show(rest.next()));
        return items + (rest.hasNext() ? " and more" : "");
    }
`
	showArray = `    if (value != null && value.getClass().isArray()) {
        int length = java.lang.reflect.Array.getLength(value);
        for (int i = 0; i < length; i++) items.add(show(java.lang.reflect.Array.get(value, i)));
        return items.toString();
    }
`
	showFields = `    if (value != null && !value.getClass().getModule().isNamed()) {
        if (seen.put(value, value) != null) return "(a " + value.getClass().getSimpleName() + " from before)";
        for (Class<?> c = value.getClass(); !c.getModule().isNamed(); c = c.getSuperclass()) {
            for (var field : c.getDeclaredFields()) {
                if (field.isSynthetic() || java.lang.reflect.Modifier.isStatic(field.getModifiers())) continue;
                field.setAccessible(true);
                items.add(field.getName() + "=" + show(field.get(value)));
            }
        }
        return value.getClass().getSimpleName() + items;
    }
`
	showEnd = `    return String.valueOf(value);
}`
	seenField = "static java.util.Map<Object, Object> seen = new java.util.IdentityHashMap<>();"
)

// printing writes a statement that prints some code's value, which has a declared type and a Java one.
func (w *writer) printing(t value.Type, written javaType, code string) string {
	isFlat := !slices.ContainsFunc(t.Args, func(arg value.Type) bool { return len(arg.Args) > 0 })
	switch {
	case len(t.Args) == 0 || w.printsItself(written):
	case isFlat && written.name == arrayName && w.printsItself(written.arg(0)):
		code = w.library("Arrays") + ".toString(" + code + ")"
	default:
		w.addShow()
		code = "show(" + code + ")"
	}
	return "System.out.println(" + code + ");"
}

// printsItself reports whether a type is one of the library's whose toString shows all that it holds.
func (w *writer) printsItself(t javaType) bool {
	hidesPart := slices.ContainsFunc(t.args, func(arg javaType) bool { return !w.printsItself(arg) })
	isPlain := isHolder(t.name) && t.name != arrayName && t.name != "Iterable" || strings.HasPrefix(t.name, "Optional")
	return isPlain && !hidesPart && w.outline.find(t.name) == nil
}

// addShow adds the method show, with the parts that the last call can need.
func (w *writer) addShow() {
	f := w.Calls[len(w.Calls)-1].Call.Function
	shown := value.Type{Args: []value.Type{f.Returns}}
	for _, param := range f.Params {
		if param.Changed {
			shown.Args = append(shown.Args, param.Type)
		}
	}
	method := showStart
	include := func(part string, kinds ...value.Kind) {
		if slices.ContainsFunc(kinds, shown.Has) {
			method += part
		}
	}
	collections := []value.Kind{
		value.KindList, value.KindSequence, value.KindSet, value.KindMap, value.KindTuple, value.KindIterable,
	}
	include(showOptional, value.KindOptional)
	include(showMap, value.KindMap, value.KindTuple)
	include(showStream, value.KindIterable)
	include(showIterable, collections...)
	include(showArray, collections...)
	include(showFields, value.KindLinked, value.KindTree, value.KindRecord, value.KindTuple)
	w.helpers["show"] = method + showEnd
	if strings.Contains(method, showFields) {
		w.helpers["seen"] = seenField
	}
}
