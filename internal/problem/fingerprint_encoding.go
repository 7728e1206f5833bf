package problem

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/problem/value"
)

// This file is a stored format. Every results.db holds hashes of the text that is written here, and a stored verdict
// is discarded when its hash no longer matches. So the text for an existing spec must never change.
//
// The text looks like Go source, because the first release wrote it with %#v. The words in it, such as
// "problem.Limits", are now plain constants: they stay as they are when a package, type or field is renamed. Give a
// new field a line of its own, and write that line only where a spec sets the field.

// encodeLine writes one line of a fingerprint.
func encodeLine(parts []any) string {
	return encodeList("[]interface {}", parts, encodePart) + "\n"
}

func encodePart(part any) string {
	switch part := part.(type) {
	case nil:
		return "interface {}(nil)"
	case bool:
		return strconv.FormatBool(part)
	case int:
		return strconv.Itoa(part)
	case int64:
		return strconv.FormatInt(part, 10)
	case float64:
		return strconv.FormatFloat(part, 'g', -1, 64)
	case string:
		return strconv.Quote(part)
	case []string:
		return encodeList("[]string", part, strconv.Quote)
	case map[string]string:
		return encodeMap(part)
	case Limits:
		return fmt.Sprintf("problem.Limits{Time:%d, Memory:%d, Output:%d, Source:%d}",
			part.Time.Nanoseconds(), part.Memory, part.Output, part.Source)
	case value.Rules:
		return fmt.Sprintf("value.Rules{Tolerance:%s, AnyOrder:%t}", encodePart(part.Tolerance), part.AnyOrder)
	case value.Type:
		return encodeType(part)
	case value.List:
		return encodeList("value.List", part, encodePart)
	case value.Tuple:
		return encodeList("value.Tuple", part, encodePart)
	case value.Set:
		return encodeList("value.Set", part, encodePart)
	case value.Map:
		return encodeList("value.Map", part, encodePart)
	case value.BigInt, value.Linked, value.Tree, value.Record:
		return string(value.Tagged.Append(nil, part))
	}
	panic(fmt.Sprintf("fingerprints have no encoding for %T", part))
}

func encodeType(t value.Type) string {
	args := encodeList("[]value.Type", t.Args, encodeType)
	if t.Name != "" {
		args += fmt.Sprintf(", Name:%q, Fields:%s", t.Name, encodePart(t.Fields))
	}
	return fmt.Sprintf("value.Type{Kind:%s, Args:%s}", strconv.Quote(string(t.Kind)), args)
}

// encodeList tells a nil list from an empty one, as the stored fingerprints do.
func encodeList[T any](label string, items []T, encode func(T) string) string {
	if items == nil {
		return label + "(nil)"
	}
	encoded := make([]string, len(items))
	for i, item := range items {
		encoded[i] = encode(item)
	}
	return label + "{" + strings.Join(encoded, ", ") + "}"
}

func encodeMap(entries map[string]string) string {
	const label = "map[string]string"
	if entries == nil {
		return label + "(nil)"
	}
	var encoded []string
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		encoded = append(encoded, strconv.Quote(key)+":"+strconv.Quote(entries[key]))
	}
	return label + "{" + strings.Join(encoded, ", ") + "}"
}
