package driver

import (
	"reflect"
	"runtime"
	"strconv"
	"syscall"
)

// mostTraces bounds the panics that come with a stack trace, which is slow to make.
const mostTraces = 200

var (
	errorType = reflect.TypeOf((*error)(nil)).Elem()
	traces    int
)

// declaration is what the problem says of a function, a constructor or a method.
type declaration struct {
	// json is [[each parameter's type], the result's type, [for each parameter, its name if it is judged after the
	// call], inClass, raises]. The other fields are read from it at the first call.
	json            string
	params, changed []any
	result          spec
	inClass, raises bool
}

// Function stands for a function or a constructor of the submission.
//
//go:noinline
func Function(function any, description string) Entry {
	d := &declaration{json: description}
	return func(s step) ([]byte, bool) { return d.answer(reflect.ValueOf(function), s) }
}

func (d *declaration) read() {
	if d.result != nil {
		return
	}
	parts := (&parser{text: d.json}).value().([]any)
	d.params = parts[0].([]any)
	d.result = parts[1].([]any)
	d.changed = parts[2].([]any)
	d.inClass = parts[3].(bool)
	d.raises = parts[4].(bool)
}

// answer is an Entry for calling f.
func (d *declaration) answer(f reflect.Value, s step) (reply []byte, goOn bool) {
	d.read()
	if d.result.kind() == "iterable" && isSequence(f.Type()) && len(s.args) == 0 {
		// It is the sequence itself, as in: for parcel := range belt.Parcels
		f = returning(f)
	}
	in, fault := d.arguments(f, s.args)
	if lacksObject {
		return nil, false
	}
	if fault != "" {
		return mismatchReply("Found " + f.Type().String() + ", " + fault + "."), false
	}
	write(syscall.Stdout, marker)
	return d.call(f, in, s.makes), true
}

// wrappedResult is a result that no function of the submission returned, such as a field.
type wrappedResult struct{ value reflect.Value }

// returning returns a function with no parameters whose result is v.
func returning(v reflect.Value) reflect.Value {
	return reflect.ValueOf(func() wrappedResult { return wrappedResult{v} })
}

func (d *declaration) arguments(f reflect.Value, args []any) (in []reflect.Value, fault string) {
	if f.Kind() != reflect.Func {
		return nil, "which is not a function"
	}
	t := f.Type()
	// NewStack(items ...int) can be called with no items.
	leavesOutRest := d.inClass && t.IsVariadic() && t.NumIn() == len(args)+1
	if t.NumIn() != len(args) && !leavesOutRest {
		return nil, "but the call passes " + strconv.Itoa(len(args)) + " arguments"
	}
	in = make([]reflect.Value, t.NumIn())
	for i := range in {
		in[i] = reflect.New(t.In(i)).Elem()
	}
	for i, arg := range args {
		if fault := decode(in[i], arg, d.params[i].([]any)); fault != "" {
			return nil, "but in parameter " + strconv.Itoa(i+1) + ", " + fault
		}
	}
	return in, ""
}

// call returns the reply. A panic can also come while the result is written, since that runs an iterable.
func (d *declaration) call(f reflect.Value, in []reflect.Value, makes string) (reply []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = panicReply(cause)
		}
	}()
	var out []reflect.Value
	if f.Type().IsVariadic() {
		out = f.CallSlice(in)
	} else {
		out = f.Call(in)
	}
	last := len(out) - 1
	if last == 0 && out[0].Type() == reflect.TypeOf(wrappedResult{}) {
		out[0] = out[0].Interface().(wrappedResult).value
	}
	switch {
	case last >= 0 && out[last].Type().Implements(errorType):
		if !out[last].IsZero() {
			return returnedErrorReply(out[last].Interface())
		}
		out = out[:last]
	case d.endsInOK(out):
		if !out[last].Bool() {
			return errorReply("", "returned false as its last result")
		}
		out = out[:last]
	}
	reply = append(d.encodeResults(out, makes), `,"args":{`...)
	for i, name := range d.changed {
		if name != "" {
			reply = appendString(separate(reply), name.(string))
			reply = append(reply, ':')
			reply = encode(reply, in[i], d.params[i].([]any), 0)
		}
	}
	return append(reply, "}}"...)
}

// endsInOK reports whether the results are (T, bool), where false stands for an error.
func (d *declaration) endsInOK(out []reflect.Value) bool {
	last := len(out) - 1
	if !d.inClass || !d.raises || last < 1 || out[last].Kind() != reflect.Bool {
		return false
	}
	isWholeTuple := d.result.kind() == "tuple" && len(out) == len(d.result)-1
	return !isWholeTuple && d.result.kind() != "optional" && d.result.kind() != ""
}

// encodeResults writes the start of a reply.
func (d *declaration) encodeResults(out []reflect.Value, makes string) []byte {
	reply := append(make([]byte, 0, 64), `{"return":`...)
	t := d.result
	if last := len(out) - 1; t.kind() == "optional" && last > 0 && out[last].Kind() == reflect.Bool {
		if !out[last].Bool() {
			return append(reply, "null"...)
		}
		out = out[:last]
		t = t.item(0)
	}
	switch {
	case len(out) == 0 || d.inClass && t.kind() == "":
		return append(reply[:1], `"void":true`...)
	case len(out) == 1 && t.kind() == "object" && keep(out[0], t.name(), makes):
		return append(reply[:1], `"made":true`...)
	case len(out) == 1 && t.kind() == "iterable":
		return encodeIterable(reply, out[0], t)
	case len(out) == 1:
		return encode(reply, out[0], t, 0)
	case t.kind() == "tuple":
		return encodeItems(reply, len(out), func(i int) reflect.Value { return out[i] }, t, 0)
	}
	return appendOther(reply, "group of "+strconv.Itoa(len(out))+" results")
}

func panicReply(cause any) []byte {
	if yielded, ok := cause.(yieldedError); ok {
		return returnedErrorReply(yielded.cause)
	}
	text := message(cause)
	traces++
	if traces > mostTraces {
		return errorReply(text, "panic: "+text)
	}
	stack := make([]byte, 16<<10)
	stack = stack[:runtime.Stack(stack, false)]
	return errorReply(text, "panic: "+text+"\n"+string(stack))
}

func returnedErrorReply(cause any) []byte {
	text := message(cause)
	return errorReply(text, "returned the error: "+text)
}

func message(cause any) string {
	switch cause := cause.(type) {
	case error:
		return cause.Error()
	case interface{ String() string }:
		return cause.String()
	}
	v := reflect.ValueOf(cause)
	if v.Kind() == reflect.String {
		return v.String()
	}
	return string(encode(nil, v, nil, 0))
}

func errorReply(message, trace string) []byte {
	reply := appendString([]byte(`{"error":{"message":`), message)
	return append(appendString(append(reply, `,"trace":`...), trace), "}}"...)
}
