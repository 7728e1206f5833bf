package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/util/text"
)

// Dialect is a way to write values as JSON.
type Dialect int

const (
	// Plain is the public protocol of built binaries. Every collection is an
	// array, and the declared type says which one it is. A record is an object, and a Ref a string.
	Plain Dialect = iota
	// Tagged is for languages in which a value has a type of its own:
	// {"tuple":[…]}, {"set":[…]}, {"map":[[k,v],…]}, {"float":"NaN"}, {"linked":[…]}, {"tree":[…]} and
	// {"object":NAME}. A record is a map.
	Tagged
)

// AppendJSON appends v in the Plain dialect.
func AppendJSON(b []byte, v Value) []byte { return Plain.Append(b, v) }

// Append appends v as JSON. A float always has a point or an exponent.
func (d Dialect) Append(b []byte, v Value) []byte {
	switch v := v.(type) {
	case nil:
		return append(b, "null"...)
	case bool:
		return strconv.AppendBool(b, v)
	case int64:
		return strconv.AppendInt(b, v, 10)
	case float64:
		switch {
		case !math.IsNaN(v) && !math.IsInf(v, 0):
			return append(b, formatFloat(v)...)
		case d == Tagged:
			return fmt.Appendf(b, `{"float":%q}`, formatFloat(v))
		}
		return appendString(b, formatFloat(v))
	case string:
		return appendString(b, v)
	case Other:
		return appendString(b, v.Text)
	case BigInt:
		return append(b, v...)
	case Record:
		return d.appendRecord(b, v)
	case Ref:
		if d == Tagged {
			return append(appendString(append(b, `{"object":`...), string(v)), '}')
		}
		return appendString(b, string(v))
	}
	kind := KindOf(v)
	tagged := d == Tagged && kind != KindList
	if tagged {
		b = fmt.Appendf(b, `{%q:`, kind)
	}
	b = append(b, '[')
	items, _ := Items(v)
	for i, item := range items {
		if i > 0 {
			b = append(b, ',')
		}
		if pair, ok := item.(Tuple); ok && kind == KindMap {
			item = List(pair)
		}
		b = d.Append(b, item)
	}
	b = append(b, ']')
	if tagged {
		b = append(b, '}')
	}
	return b
}

func formatFloat(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 0):
		return strings.TrimPrefix(strconv.FormatFloat(f, 'g', -1, 64), "+") + "inity"
	case size >= 1e16 || size < 1e-4 && f != 0:
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// appendString escapes only what JSON demands, which keeps drivers' parsers small.
func appendString(b []byte, s string) []byte {
	b = append(b, '"')
	for _, c := range []byte(s) {
		switch {
		case c == '"' || c == '\\':
			b = append(b, '\\', c)
		case c < ' ':
			b = fmt.Appendf(b, `\u%04x`, c)
		default:
			b = append(b, c)
		}
	}
	return append(b, '"')
}

// Decode reads what a submission returned where type t was declared. A value
// of another type is no error here: Compare names it. In both dialects a
// driver may send {"other":TYPE,"text":TEXT} for what it cannot write.
func (d Dialect) Decode(data []byte, t Type) (Value, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows the value")
	}
	return d.convert(tree, t), nil
}

var namedFloats = map[string]float64{"NaN": math.NaN(), "Infinity": math.Inf(1), "-Infinity": math.Inf(-1)}

func (d Dialect) convert(tree any, t Type) Value {
	if t.Kind == KindOptional && tree != nil {
		t = t.Args[0]
	}
	switch tree := tree.(type) {
	case nil:
		canBeEmpty := slices.Contains([]Kind{KindList, KindSequence, KindSet, KindMap, KindIterable}, t.Kind)
		if t.IsNodes() || d == Plain && canBeEmpty {
			return Collect(t.Kind, []Value{})
		}
	case json.Number:
		return convertNumber(string(tree), t)
	case string:
		if f, ok := namedFloats[tree]; ok && d == Plain && t.Kind == KindFloat {
			return f
		}
	case []any:
		if d == Plain {
			return d.convertItems(t.Kind, tree, t)
		}
		return d.convertItems(KindList, tree, t)
	case map[string]any:
		return d.convertObject(tree, t)
	}
	return tree
}

func convertNumber(s string, t Type) Value {
	if i, err := strconv.ParseInt(s, 10, 64); err == nil {
		return i
	}
	isInteger := !strings.ContainsAny(s, ".eE")
	if isInteger && t.Kind == KindBigInt {
		return BigInt(s)
	}
	f, err := strconv.ParseFloat(s, 64)
	if err != nil || t.Kind != KindFloat && isInteger {
		return Other{Type: "number beyond 64 bits", Text: text.Clip(s, 60)}
	}
	return f
}

func (d Dialect) convertItems(kind Kind, items []any, t Type) Value {
	if kind == KindTree && Tree(items).orphan() >= 0 {
		return Other{Type: "tree", Text: "tree[…]", Fault: "is not a tree: it lists a node that has no parent."}
	}
	for i, item := range items {
		if item == nil && kind == KindTree {
			continue // a gap, and not an empty collection
		}
		if pair, ok := item.([]any); ok && kind == KindMap {
			items[i] = d.convertItems(KindTuple, pair, t.Item(i))
		} else {
			items[i] = d.convert(item, t.Item(i))
		}
	}
	return Collect(kind, items)
}

func (d Dialect) convertObject(object map[string]any, t Type) Value {
	isPlainRecord := d == Plain && t.Kind == KindRecord
	if name, ok := object["other"].(string); ok && !slices.Contains(t.Fields, "other") {
		shown, _ := object["text"].(string)
		return Other{Type: text.Clip(name, 100), Text: text.Clip(shown, 200)}
	}
	if isPlainRecord {
		return d.convertRecord(object, t)
	}
	broken, isBroken := d.convertBroken(object, t)
	if isBroken {
		return broken
	}
	entries, isMap := object["map"].([]any)
	if isMap && t.Kind == KindRecord && fieldsOf(entries) != nil {
		return d.convertRecord(fieldsOf(entries), t)
	}
	if d == Tagged {
		name, _ := object["float"].(string)
		if f, ok := namedFloats[name]; ok {
			return f
		}
		for _, kind := range []Kind{KindTuple, KindSet, KindMap, KindLinked, KindTree} {
			if items, ok := object[string(kind)].([]any); ok {
				return d.convertItems(kind, items, t)
			}
		}
	}
	return Other{Type: "JSON object", Text: "{…}"}
}
