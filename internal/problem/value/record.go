package value

import (
	"fmt"
	"maps"
	"slices"

	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// Record is a value for each field of a record type, in the order of their declaration.
type Record struct {
	Name   string
	Fields []string
	Values []Value
}

func recordFromYAML(t Type, n yamlnode.Node) Value {
	if !n.IsMapping() {
		n.Expected(fmt.Sprintf("%s, such as {%s: …}", article(t.Name), t.Fields[0]))
		return Zero(t)
	}
	fields := n.Fields(t.Fields...)
	values := make([]Value, len(t.Fields))
	for i, name := range t.Fields {
		field := fields.Need(name)
		if !field.Exists() {
			return Zero(t)
		}
		values[i] = FromYAML(t.Args[i], field)
	}
	return t.Collect(values)
}

// convertRecord reads a record from the fields that a submission gave it.
func (d Dialect) convertRecord(fields map[string]any, t Type) Value {
	wrong := Other{Type: t.Name, Text: t.Name + "{…}"}
	values := make([]Value, len(t.Fields))
	for i, name := range t.Fields {
		field, found := fields[name]
		if !found {
			wrong.Fault = fmt.Sprintf("lacks the field %q.", name)
			return wrong
		}
		values[i] = d.convert(field, t.Args[i])
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(t.Fields, name) {
			wrong.Fault = fmt.Sprintf("has the extra field %q.", text.Clip(name, 60))
			return wrong
		}
	}
	return t.Collect(values)
}

// fieldsOf reads the entries of a tagged map as the fields of a record. It returns nil unless every key is a string.
func fieldsOf(entries []any) map[string]any {
	fields := map[string]any{}
	for _, entry := range entries {
		pair, _ := entry.([]any)
		if len(pair) != 2 {
			return nil
		}
		name, isString := pair[0].(string)
		if !isString {
			return nil
		}
		fields[name] = pair[1]
	}
	return fields
}

// appendRecord writes an object in the Plain dialect, and a map in the Tagged one.
func (d Dialect) appendRecord(b []byte, r Record) []byte {
	if d == Tagged {
		entries := make(Map, len(r.Fields))
		for i, name := range r.Fields {
			entries[i] = Tuple{name, r.Values[i]}
		}
		return d.Append(b, entries)
	}
	b = append(b, '{')
	for i, name := range r.Fields {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendString(b, name)
		b = append(b, ':')
		b = d.Append(b, r.Values[i])
	}
	return append(b, '}')
}
