// Package driver is linked into each Go submission, and calls one of its
// functions. It imports little, since every import lengthens every link, and
// it keeps to Go 1.18, since it is compiled by the user's toolchain. Its
// entry points are not inlined, which would compile them again for each submission.
package driver

import (
	"reflect"
	"runtime"
	"strconv"
	"syscall"
)

const replyFD, requestFD = 3, 4

// Entry is one function of the problem. It answers a call with a reply.
type Entry func(args []any) []byte

// Serve reads a request, writes the reply and exits.
//
//go:noinline
func Serve(entries ...Entry) {
	// Goroutines that run during init are tied to a thread, which makes channels slow.
	go func() {
		// This is reached only if the function ends its goroutine.
		defer syscall.Exit(0)
		request := parse(readRequest()).([]any)
		index, _ := strconv.Atoi(string(request[0].(number)))
		write(replyFD, entries[index](request[1].([]any)))
	}()
	select {}
}

func write(fd int, data []byte) {
	for len(data) > 0 {
		n, err := syscall.Write(fd, data)
		if err == nil {
			data = data[n:]
		} else if err != syscall.EINTR {
			return
		}
	}
}

func readRequest() []byte {
	data := make([]byte, 0, 4096)
	for {
		n, err := syscall.Read(requestFD, data[len(data):cap(data)])
		if err == syscall.EINTR {
			continue
		}
		if n <= 0 {
			return data
		}
		data = data[:len(data)+n]
		if len(data) == cap(data) {
			data = append(data, 0)[:len(data)]
		}
	}
}

// Missing stands for a function that is not there. Found has the names that are, with spaces between.
//
//go:noinline
func Missing(found string) Entry {
	return func([]any) []byte {
		reply := []byte(`{"missing":[`)
		for start, i := 0, 1; i <= len(found); i++ {
			if i == len(found) || found[i] == ' ' {
				reply = appendString(separate(reply), found[start:i])
				start = i + 1
			}
		}
		return append(reply, "]}"...)
	}
}

// Function stands for a function of the submission. The description is language.Describe's, as JSON.
//
//go:noinline
func Function(function any, description string) Entry {
	return func(args []any) []byte {
		f := reflect.ValueOf(function)
		parts := parse([]byte(description)).([]any)
		declared := parts[0].([]any)
		result := parts[1].([]any)
		changed := parts[2].([]any)
		marker := parts[3].(string)
		in, fault := arguments(f, args, declared)
		if fault != "" {
			mismatch := "Found " + reflect.TypeOf(function).String() + ", " + fault + "."
			return append(appendString([]byte(`{"mismatch":`), mismatch), '}')
		}
		write(syscall.Stdout, []byte(marker))
		out, thrown := call(f, in)
		if thrown != nil {
			return thrown
		}
		reply := append(encodeResults(out, result), `,"args":{`...)
		for i, name := range changed {
			if name != "" {
				reply = appendString(separate(reply), name.(string))
				reply = append(reply, ':')
				reply = encode(reply, in[i], declared[i].([]any), 0)
			}
		}
		return append(reply, "}}"...)
	}
}

// encodeResults writes the start of a reply.
func encodeResults(out []reflect.Value, t spec) []byte {
	reply := []byte(`{"return":`)
	if last := len(out) - 1; t.kind() == "optional" && last > 0 && out[last].Kind() == reflect.Bool {
		if !out[last].Bool() {
			return append(reply, "null"...)
		}
		out = out[:last]
		t = t.item(0)
	}
	switch {
	case len(out) == 0:
		return []byte(`{"void":true`)
	case len(out) == 1:
		return encode(reply, out[0], t, 0)
	case t.kind() == "tuple":
		return encodeItems(reply, len(out), func(i int) reflect.Value { return out[i] }, t, 0)
	}
	return appendOther(reply, "group of "+strconv.Itoa(len(out))+" results")
}

func arguments(f reflect.Value, args, declared []any) (in []reflect.Value, fault string) {
	if f.Kind() != reflect.Func {
		return nil, "which is not a function"
	}
	if f.Type().NumIn() != len(args) {
		return nil, "but the call passes " + strconv.Itoa(len(args)) + " arguments"
	}
	for i, arg := range args {
		in = append(in, reflect.New(f.Type().In(i)).Elem())
		if fault := decode(in[i], arg, declared[i].([]any)); fault != "" {
			return nil, "but in parameter " + strconv.Itoa(i+1) + ", " + fault
		}
	}
	return in, ""
}

// call returns the results less a last error, or the reply for an error or a panic.
func call(f reflect.Value, in []reflect.Value) (out []reflect.Value, thrown []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			stack := make([]byte, 16<<10)
			stack = stack[:runtime.Stack(stack, false)]
			thrown = errorReply(message(cause), "panic: "+message(cause)+"\n"+string(stack))
		}
	}()
	if f.Type().IsVariadic() {
		out = f.CallSlice(in)
	} else {
		out = f.Call(in)
	}
	last := len(out) - 1
	if last < 0 || !f.Type().Out(last).Implements(reflect.TypeOf((*error)(nil)).Elem()) {
		return out, nil
	}
	if out[last].IsZero() {
		return out[:last], nil
	}
	text := message(out[last].Interface())
	return nil, errorReply(text, "returned the error: "+text)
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
