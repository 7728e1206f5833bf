package cpp

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// absentNumber stands for no object, and for no node. The driver reads it as the largest size.
const absentNumber = value.NoChild

// request is the marker, the limit on items, the number of calls, and then each call. The driver is compiled for the
// declared types, so nothing is tagged.
func request(p *problem.Problem, script language.Script) []byte {
	e := encoder{callables: p.Callables(), objects: map[value.Ref]int{}}
	b := appendSized(nil, []byte(script.Marker))
	b = appendSize(b, script.MostItems)
	b = appendSize(b, len(script.Calls))
	for _, call := range script.Calls {
		b = e.appendCall(b, call)
	}
	return b
}

// encoder writes calls. It numbers the objects in the order in which they are made.
type encoder struct {
	callables []*problem.Function
	objects   map[value.Ref]int
}

func (e encoder) number(object value.Ref) int {
	number, found := e.objects[object]
	if !found {
		return absentNumber
	}
	return number
}

// appendCall writes what is called, on which object, the object that it makes, those that it needs, and its arguments.
func (e encoder) appendCall(b []byte, call *problem.Call) []byte {
	if call.Makes != "" {
		e.objects[call.Makes] = len(e.objects)
	}
	b = appendSize(b, slices.Index(e.callables, call.Function))
	b = appendSize(b, e.number(call.Object))
	b = appendSize(b, e.number(call.Makes))
	needed := call.Uses()
	b = appendSize(b, len(needed))
	for _, object := range needed {
		b = appendSize(b, e.number(object))
	}
	var arguments []byte
	for i, arg := range call.Arguments() {
		arguments = appendSized(arguments, e.appendValue(nil, call.Function.Params[i].Type, arg))
	}
	return appendSized(b, arguments)
}

func appendSize(b []byte, n int) []byte { return binary.NativeEndian.AppendUint64(b, uint64(n)) }

func appendSized(b, data []byte) []byte { return append(appendSize(b, len(data)), data...) }

func (e encoder) appendValue(b []byte, t value.Type, v value.Value) []byte {
	if t.Kind == value.KindOptional {
		if v == nil {
			return append(b, 0)
		}
		b = append(b, 1)
		t = t.Args[0]
	}
	if t.Kind == value.KindBigInt {
		v = fmt.Sprint(v)
	}
	switch v := v.(type) {
	case value.Ref:
		return appendSize(b, e.number(v))
	case value.Linked:
		return e.appendLinked(b, t, v)
	case value.Tree:
		return e.appendTree(b, t, v)
	case bool:
		if v {
			return append(b, 1)
		}
		return append(b, 0)
	case int64:
		if t.Kind == value.KindFloat {
			return e.appendValue(b, t, float64(v))
		}
		return binary.NativeEndian.AppendUint64(b, uint64(v))
	case float64:
		return binary.NativeEndian.AppendUint64(b, math.Float64bits(v))
	case string:
		return append(append(appendSize(b, len(v)), v...), 0)
	}
	items, _ := value.Items(v)
	if t.Kind != value.KindTuple && t.Kind != value.KindRecord {
		b = appendSize(b, len(items))
	}
	for i, item := range items {
		b = e.appendValue(b, t.Item(i), item)
	}
	return b
}

// appendLinked writes the number of nodes, their values, and then the index of the node that follows each.
func (e encoder) appendLinked(b []byte, t value.Type, list value.Linked) []byte {
	b = e.appendValue(b, t, value.List(list))
	for next := 1; next < len(list); next++ {
		b = appendSize(b, next)
	}
	if len(list) > 0 {
		b = appendSize(b, absentNumber)
	}
	return b
}

// appendTree is like appendLinked, with two indexes for each node.
func (e encoder) appendTree(b []byte, t value.Type, tree value.Tree) []byte {
	nodes := tree.Nodes()
	b = appendSize(b, len(nodes))
	for _, node := range nodes {
		b = e.appendValue(b, t.Args[0], node.Value)
	}
	for _, node := range nodes {
		b = appendSize(appendSize(b, node.Left), node.Right)
	}
	return b
}
