package driver

import (
	"reflect"
	"strconv"
)

// shownOfEndless is how many items of an endless iterable are reported.
const shownOfEndless = 20

// encodeIterable is set by UseIterables, so that other programs are linked without the code.
var encodeIterable func(b []byte, v reflect.Value, t spec) []byte

// UseIterables must come before Serve where some result is an iterable.
//
//go:noinline
func UseIterables() { encodeIterable = appendIterable }

// yieldedError is the cause of a panic that ends a sequence of (item, error) pairs at its first error.
type yieldedError struct{ cause any }

// tooManyItems is the cause of a panic that ends an endless iterable. A faulty one would not heed a yield's false.
type tooManyItems struct{}

// isSequence reports whether t has the shape of iter.Seq or iter.Seq2.
func isSequence(t reflect.Type) bool {
	if t.Kind() != reflect.Func || t.NumIn() != 1 || t.NumOut() != 0 {
		return false
	}
	yield := t.In(0)
	return yield.Kind() == reflect.Func && (yield.NumIn() == 1 || yield.NumIn() == 2) &&
		yield.NumOut() == 1 && yield.Out(0) == reflect.TypeOf(true)
}

// isGenerator reports whether t is a func() (T, bool).
func isGenerator(t reflect.Type) bool {
	return t.Kind() == reflect.Func && t.NumIn() == 0 && t.NumOut() == 2 && t.Out(1).Kind() == reflect.Bool
}

func appendIterable(b []byte, v reflect.Value, t spec) []byte {
	if v.Kind() == reflect.Interface && !v.IsNil() {
		v = v.Elem()
	}
	isChannel := v.Kind() == reflect.Chan && v.Type().ChanDir()&reflect.RecvDir != 0
	if !isChannel && !isSequence(v.Type()) && !isGenerator(v.Type()) {
		return encode(b, v, t, 0)
	}
	if v.IsNil() {
		return appendOther(b, "nil "+v.Kind().String())
	}
	items := itemWriter{text: []byte{'['}, item: t.item(0)}
	items.takeAll(v)
	if items.count > mostItems {
		return appendBroken(b, "endless", items.text[:items.endOfShown], mostItems)
	}
	return append(append(b, items.text...), ']')
}

// itemWriter writes each item as it comes, since an iterable may use one slice for them all.
type itemWriter struct {
	item              spec
	text              []byte
	count, endOfShown int
}

func (w *itemWriter) takeAll(v reflect.Value) {
	defer func() {
		if w.count > mostItems {
			_ = recover()
		}
	}()
	switch {
	case v.Kind() == reflect.Chan:
		for item, ok := v.Recv(); ok && w.take(item); {
			item, ok = v.Recv()
		}
	case isGenerator(v.Type()):
		for next := v.Call(nil); next[1].Bool() && w.take(next[0]); {
			next = v.Call(nil)
		}
	default:
		yield := reflect.MakeFunc(v.Type().In(0), func(parts []reflect.Value) []reflect.Value {
			return []reflect.Value{reflect.ValueOf(w.take(parts...))}
		})
		v.Call([]reflect.Value{yield})
	}
}

// take writes an item, which has two parts in an iter.Seq2. It reports whether more are wanted.
func (w *itemWriter) take(parts ...reflect.Value) bool {
	if w.count > mostItems {
		panic(tooManyItems{})
	}
	if len(parts) == 2 && parts[1].Type() == errorType {
		if !parts[1].IsNil() {
			panic(yieldedError{parts[1].Interface()})
		}
		parts = parts[:1]
	}
	w.text = separate(w.text)
	switch {
	case len(parts) == 1:
		w.text = encode(w.text, parts[0], w.item, 0)
	case w.item.kind() == "tuple":
		w.text = encodeItems(w.text, 2, func(i int) reflect.Value { return parts[i] }, w.item, 0)
	default:
		w.text = appendOther(w.text, "pair of values")
	}
	w.count++
	if w.count <= shownOfEndless {
		w.endOfShown = len(w.text)
	}
	return w.count <= mostItems
}

// appendBroken reports a structure that has no end. Items is an array that is still open.
func appendBroken(b []byte, kind string, items []byte, at int) []byte {
	b = appendString(append(b, `{"broken":`...), kind)
	b = append(append(b, `,"items":`...), items...)
	b = strconv.AppendInt(append(b, `],"at":`...), int64(at), 10)
	return append(b, '}')
}
