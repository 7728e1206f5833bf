package driver

import (
	"reflect"
	"unsafe"
)

// field returns a struct's field in a form that can be read and set, also where it is not exported.
func field(v reflect.Value, i int) reflect.Value {
	if f := v.Field(i); f.CanInterface() {
		return f
	}
	f := addressable(v).Field(i)
	return reflect.NewAt(f.Type(), unsafe.Pointer(f.UnsafeAddr())).Elem()
}

// addressable returns v if it is a variable, and else a variable with a copy.
func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	variable := reflect.New(v.Type()).Elem()
	variable.Set(v)
	return variable
}

// Fold leaves out of a name what Go's ways to spell it differ in, so that UserID stands for user_id.
func Fold(name string) string {
	var folded []byte
	for _, c := range []byte(name) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		if c != '_' {
			folded = append(folded, c)
		}
	}
	return string(folded)
}

type recordKey struct {
	holder reflect.Type
	name   string
}

var knownRecords = map[recordKey][][]int{}

// fieldsOfRecord returns the way to each of a record's fields in a struct, which is nil for one that it lacks.
func fieldsOfRecord(holder reflect.Type, t spec) [][]int {
	key := recordKey{holder, t.name()}
	paths, isKnown := knownRecords[key]
	if isKnown {
		return paths
	}
	for i := 0; i < t.numFields(); i++ {
		paths = append(paths, findField(holder, t.spellings(i)))
	}
	knownRecords[key] = paths
	return paths
}

// findField prefers an exact spelling to a like one, and the struct's own fields to those of an embedded struct.
func findField(holder reflect.Type, spellings []any) []int {
	for _, spelling := range spellings {
		for i := 0; i < holder.NumField(); i++ {
			if holder.Field(i).Name == spelling {
				return []int{i}
			}
		}
	}
	for i := 0; i < holder.NumField(); i++ {
		if Fold(holder.Field(i).Name) == Fold(spellings[0].(string)) {
			return []int{i}
		}
	}
	for i := 0; i < holder.NumField(); i++ {
		embedded := holder.Field(i)
		if !embedded.Anonymous || embedded.Type.Kind() != reflect.Struct {
			continue
		}
		if path := findField(embedded.Type, spellings); path != nil {
			return append([]int{i}, path...)
		}
	}
	return nil
}

func fieldAt(v reflect.Value, path []int) reflect.Value {
	for _, i := range path {
		v = field(v, i)
	}
	return v
}

func decodeRecord(target reflect.Value, values []any, t spec) (fault string) {
	if target.Kind() != reflect.Struct {
		return wrongType(target, t.name())
	}
	for i, path := range fieldsOfRecord(target.Type(), t) {
		if path == nil {
			return target.Type().String() + " has no field " + t.spellings(i)[0].(string)
		}
		if fault := decode(fieldAt(target, path), values[i], t.item(i)); fault != "" {
			return fault
		}
	}
	return ""
}

// encodeRecord leaves out a field that the struct lacks, which the judge then names.
func encodeRecord(b []byte, v reflect.Value, t spec, depth int) []byte {
	b = append(b, '{')
	for i, path := range fieldsOfRecord(v.Type(), t) {
		if path != nil {
			b = appendString(separate(b), t.spellings(i)[0].(string))
			b = encode(append(b, ':'), fieldAt(v, path), t.item(i), depth+1)
		}
	}
	return append(b, '}')
}

// bigInt is what the driver needs of a *big.Int. It does not import math/big, which few programs need.
type bigInt interface {
	UnmarshalText(text []byte) error
	String() string
}

func isBigInt(t reflect.Type) bool { return t.PkgPath() == "math/big" && t.Name() == "Int" }

func asBigInt(v reflect.Value) bigInt { return addressable(v).Addr().Interface().(bigInt) }
