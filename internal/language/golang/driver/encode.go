package driver

import (
	"math"
	"reflect"
	"strconv"
	"unicode/utf8"
)

// maxDepth is beyond any declared type, so only a value that holds itself reaches it.
const maxDepth = 64

// encode writes a result. Whatever would read as the declared type, and is not, is written as something else.
func encode(b []byte, v reflect.Value, t spec, depth int) []byte {
	kind := v.Kind()
	optional := t.kind() == "optional"
	if optional {
		t = t.item(0)
	}
	isArray := kind == reflect.Slice || kind == reflect.Array
	canBeNil := kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Slice || kind == reflect.Map
	switch {
	case depth > maxDepth:
		return appendOther(b, "value that holds itself")
	case t.isNodes() && fieldsOfNode(v.Type(), t.kind()) != nil:
		return encodeNodes(b, v, fieldsOfNode(v.Type(), t.kind()), t, depth)
	case t.isNodes() && kind == reflect.Struct && fieldsOfNode(reflect.PointerTo(v.Type()), t.kind()) != nil:
		return encode(b, addressable(v).Addr(), t, depth)
	case (kind == reflect.Pointer || kind == reflect.Interface) && !v.IsNil():
		return encode(b, v.Elem(), t, depth+1)
	case optional && canBeNil && v.IsNil(), t.isNodes() && kind == reflect.Interface:
		return append(b, "null"...)
	case kind == reflect.Pointer || kind == reflect.Interface:
		return appendOther(b, "nil "+kind.String())
	case kind == reflect.Bool:
		return strconv.AppendBool(b, v.Bool())
	case v.CanInt():
		return strconv.AppendInt(b, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(b, v.Uint(), 10)
	case v.CanFloat():
		return appendFloat(b, v.Float(), t)
	case kind == reflect.String && !utf8.ValidString(v.String()):
		return appendOther(b, "string that is not UTF-8")
	case kind == reflect.String && t.kind() != "float":
		return appendString(b, v.String())
	case isArray && t.isArray():
		return encodeItems(b, v.Len(), v.Index, t, depth)
	case kind == reflect.Struct && t.kind() == "tuple":
		return encodeItems(b, v.NumField(), func(i int) reflect.Value { return field(v, i) }, t, depth)
	case kind == reflect.Struct && t.kind() == "record":
		return encodeRecord(b, v, t, depth)
	case kind == reflect.Struct && t.kind() == "bigint" && isBigInt(v.Type()):
		return append(b, asBigInt(v).String()...)
	case kind == reflect.Map && (t.kind() == "map" || t.kind() == "set" && isSetMark(v.Type().Elem())):
		return encodeMap(b, v, t, depth)
	}
	return appendOther(b, v.Type().String())
}

func isSetMark(t reflect.Type) bool { return t.Kind() == reflect.Bool || t.Size() == 0 }

func appendFloat(b []byte, f float64, t spec) []byte {
	switch {
	case !math.IsNaN(f) && !math.IsInf(f, 0):
		return strconv.AppendFloat(b, f, 'e', -1, 64)
	case t.kind() != "float":
		return appendOther(b, "float64")
	case f > 0:
		return append(b, `"Infinity"`...)
	case f < 0:
		return append(b, `"-Infinity"`...)
	}
	return append(b, `"NaN"`...)
}

func encodeItems(b []byte, n int, item func(int) reflect.Value, t spec, depth int) []byte {
	b = append(b, '[')
	for i := 0; i < n; i++ {
		b = encode(separate(b), item(i), t.item(i), depth+1)
	}
	return append(b, ']')
}

func encodeMap(b []byte, v reflect.Value, t spec, depth int) []byte {
	b = append(b, '[')
	for entries := v.MapRange(); entries.Next(); {
		element := entries.Value()
		switch {
		case t.kind() == "map":
			b = encode(append(separate(b), '['), entries.Key(), t.item(0), depth+1)
			b = append(encode(append(b, ','), element, t.item(1), depth+1), ']')
		case element.Kind() != reflect.Bool || element.Bool():
			b = encode(separate(b), entries.Key(), t.item(0), depth+1)
		}
	}
	return append(b, ']')
}
