package driver

import (
	"reflect"
	"strconv"
)

// decode stores an argument in whatever type the submission chose, or says why that cannot hold it.
func decode(target reflect.Value, arg any, t spec) (fault string) {
	kind := target.Kind()
	switch {
	case t.kind() == "optional" && arg == nil:
		if kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map || kind == reflect.Interface {
			return ""
		}
		return target.Type().String() + " cannot be nil"
	case t.kind() == "optional":
		return decode(target, arg, t.item(0))
	case t.kind() == "object":
		return decodeObject(target, arg.(string), t)
	case t.isNodes():
		return decodeNodes(target, arg.([]any), t)
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return decode(target.Elem(), arg, t)
	case kind == reflect.Interface && target.NumMethod() == 0:
		natural := reflect.New(naturalType(t)).Elem()
		fault = decode(natural, arg, t)
		target.Set(natural)
		return fault
	case t.kind() == "bigint" && isBigInt(target.Type()):
		_ = asBigInt(target).UnmarshalText([]byte(arg.(number))) // the judge wrote the digits
	case t.kind() == "int" || t.kind() == "bigint":
		return decodeInt(target, string(arg.(number)), t)
	case t.kind() == "record":
		return decodeRecord(target, arg.([]any), t)
	case t.kind() == "float" && kind == reflect.Float64:
		text, isNumber := arg.(number)
		if !isNumber {
			text = number(arg.(string))
		}
		f, _ := strconv.ParseFloat(string(text), 64)
		target.SetFloat(f)
	case t.kind() == "bool" && kind == reflect.Bool:
		target.SetBool(arg.(bool))
	case t.kind() == "string" && kind == reflect.String:
		target.SetString(arg.(string))
	case len(t) > 1:
		return decodeItems(target, arg.([]any), t)
	default:
		return wrongType(target, t.kind())
	}
	return ""
}

func wrongType(target reflect.Value, kind string) string {
	return target.Type().String() + " cannot hold a value of type " + kind
}

// naturalType returns the type that a value has where the submission takes any.
func naturalType(t spec) reflect.Type {
	if named := namedTypes[t.name()]; named != nil {
		return named[0]
	}
	switch t.kind() {
	case "int", "bigint":
		return reflect.TypeOf(0)
	case "float":
		return reflect.TypeOf(0.0)
	case "bool":
		return reflect.TypeOf(false)
	case "string":
		return reflect.TypeOf("")
	case "map":
		return reflect.TypeOf(map[any]any{})
	}
	return reflect.TypeOf([]any{})
}

func decodeInt(target reflect.Value, text string, t spec) (fault string) {
	const longestShown = 60
	i, err := strconv.ParseInt(text, 10, 64)
	fits := err == nil
	switch {
	case target.CanInt():
		fits = fits && !target.OverflowInt(i)
		target.SetInt(i)
	case target.CanUint():
		u, err := strconv.ParseUint(text, 10, 64)
		fits = err == nil && !target.OverflowUint(u)
		target.SetUint(u)
	case target.CanFloat():
		fits = fits && target.Kind() == reflect.Float64 && i >= -1<<53 && i <= 1<<53
		target.SetFloat(float64(i))
	default:
		return wrongType(target, t.kind())
	}
	if fits {
		return ""
	}
	if len(text) > longestShown {
		text = text[:longestShown] + "…"
	}
	return target.Type().String() + " is too narrow for " + text
}

func decodeItems(target reflect.Value, items []any, t spec) (fault string) {
	slot := target.Index
	kind := target.Kind()
	switch {
	case kind == reflect.Map && (t.kind() == "map" || t.kind() == "set"):
		return decodeMap(target, items, t)
	case t.kind() == "map":
		return wrongType(target, "map")
	case kind == reflect.Slice:
		target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	case kind == reflect.Array && target.Len() != len(items):
		return target.Type().String() + " cannot hold " + strconv.Itoa(len(items)) + " items"
	case kind == reflect.Struct && t.kind() == "tuple" && target.NumField() == len(items):
		slot = func(i int) reflect.Value { return field(target, i) }
	case kind != reflect.Array:
		return wrongType(target, t.kind())
	}
	for i := 0; i < len(items) && fault == ""; i++ {
		fault = decode(slot(i), items[i], t.item(i))
	}
	return fault
}

func decodeMap(target reflect.Value, items []any, t spec) (fault string) {
	target.Set(reflect.MakeMapWithSize(target.Type(), len(items)))
	for _, item := range items {
		key := reflect.New(target.Type().Key()).Elem()
		element := reflect.New(target.Type().Elem()).Elem()
		switch {
		case t.kind() == "map":
			pair := item.([]any)
			fault = decode(element, pair[1], t.item(1))
			item = pair[0]
		case element.Kind() == reflect.Bool:
			element.SetBool(true)
		case element.Type().Size() > 0:
			fault = wrongType(target, "set")
		}
		if fault == "" {
			fault = decode(key, item, t.item(0))
		}
		if fault != "" {
			return fault
		}
		target.SetMapIndex(key, element)
	}
	return ""
}
