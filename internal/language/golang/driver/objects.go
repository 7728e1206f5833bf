package driver

import (
	"reflect"
	"syscall"
)

var (
	// namedTypes has the Go types that stand for each class, and the one for each record and for bigint.
	namedTypes = map[string][]reflect.Type{}
	// objects has each object that was made. It is a pointer, unless it came in an interface.
	objects = map[string]reflect.Value{}
	// lacksObject says that an argument named an object which was never made.
	lacksObject bool
)

// Type says that a class, a record or bigint is some type of the submission, which is given as a pointer to it.
//
//go:noinline
func Type(name string, pointer any) {
	namedTypes[name] = append(namedTypes[name], reflect.TypeOf(pointer).Elem())
}

// keep stores a result under a name, and reports whether it is an object of a class.
func keep(v reflect.Value, class, name string) bool {
	isInInterface := v.Kind() == reflect.Interface
	if isInInterface {
		v = v.Elem()
	}
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return false
	}
	forms := []reflect.Value{v}
	if v.Kind() != reflect.Pointer {
		// Methods with pointer receivers need a variable to change.
		variable := reflect.New(v.Type())
		variable.Elem().Set(v)
		forms = []reflect.Value{variable}
		if isInInterface {
			forms = []reflect.Value{v, variable}
		}
	}
	for _, form := range forms {
		for _, t := range namedTypes[class] {
			if form.Type().AssignableTo(t) {
				objects[name] = form
				return true
			}
		}
	}
	return false
}

func decodeObject(target reflect.Value, name string, t spec) (fault string) {
	object, found := objects[name]
	switch {
	case !found:
		lacksObject = true
	case object.Type().AssignableTo(target.Type()):
		target.Set(object)
	case object.Kind() == reflect.Pointer && object.Type().Elem().AssignableTo(target.Type()):
		target.Set(object.Elem())
	case target.Kind() == reflect.Pointer && target.Type().Elem().Kind() == reflect.Interface:
		target.Set(reflect.New(target.Type().Elem()))
		return decodeObject(target.Elem(), name, t)
	default:
		return wrongType(target, t.name())
	}
	return ""
}

// Method stands for a method. Member returns an object's method, or a pointer to the field that stands for it, or nil.
// Found is as for Missing.
//
//go:noinline
func Method(member func(object any) any, found, description string) Entry {
	d := &declaration{json: description}
	return func(s step) ([]byte, bool) {
		object, isMade := objects[s.object]
		if !isMade {
			return nil, false
		}
		v, thrown := selectMember(member, object)
		switch {
		case thrown != nil:
			write(syscall.Stdout, marker)
			return thrown, true
		case !v.IsValid():
			return missingReply(found), false
		case v.Kind() == reflect.Func:
			return d.answer(v, s)
		case v.Elem().Kind() == reflect.Func:
			return d.answer(v.Elem(), s)
		case len(s.args) == 0:
			return d.answer(returning(v.Elem()), s)
		}
		return d.assign(v.Elem(), s)
	}
}

// selectMember returns a reply if it panics, as it does for a member of an embedded pointer that is nil.
func selectMember(member func(object any) any, object reflect.Value) (v reflect.Value, thrown []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			thrown = panicReply(cause)
		}
	}()
	return reflect.ValueOf(member(object.Interface())), nil
}

// assign answers a step such as set_x with a field x.
func (d *declaration) assign(field reflect.Value, s step) (reply []byte, goOn bool) {
	d.read()
	assigned := reflect.New(field.Type()).Elem()
	fault := decode(assigned, s.args[0], d.params[0].([]any))
	if fault != "" {
		return mismatchReply("Found a field, but " + fault + "."), false
	}
	return d.answer(reflect.ValueOf(func(any) { field.Set(assigned) }), s)
}

// Exported returns an object's exported method with one of some names, or nil. It finds those that the source does not
// show, such as the methods of an embedded list.List. Using it makes the linker keep every exported method.
//
//go:noinline
func Exported(object any, names ...string) any {
	for _, name := range names {
		method := reflect.ValueOf(object).MethodByName(name)
		if method.IsValid() {
			return method.Interface()
		}
	}
	return nil
}
