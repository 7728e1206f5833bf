package cpp

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// request is the function's index, and then each argument after its size in
// bytes. The driver is compiled for the declared types, so nothing is tagged.
func request(p *problem.Problem, script language.Script) []byte {
	call := script.Calls[0]
	b := appendSize(nil, slices.Index(p.Functions, call.Function))
	for i, arg := range call.Arguments() {
		data := appendValue(nil, call.Function.Params[i].Type, arg)
		b = append(appendSize(b, len(data)), data...)
	}
	return b
}

func appendSize(b []byte, n int) []byte { return binary.NativeEndian.AppendUint64(b, uint64(n)) }

func appendValue(b []byte, t value.Type, v value.Value) []byte {
	if t.Kind == value.KindOptional {
		if v == nil {
			return append(b, 0)
		}
		b = append(b, 1)
		t = t.Args[0]
	}
	switch v := v.(type) {
	case bool:
		if v {
			return append(b, 1)
		}
		return append(b, 0)
	case int64:
		if t.Kind == value.KindFloat {
			return appendValue(b, t, float64(v))
		}
		return binary.NativeEndian.AppendUint64(b, uint64(v))
	case float64:
		return binary.NativeEndian.AppendUint64(b, math.Float64bits(v))
	case string:
		return append(append(appendSize(b, len(v)), v...), 0)
	}
	items, _ := value.Items(v)
	if t.Kind != value.KindTuple {
		b = appendSize(b, len(items))
	}
	for i, item := range items {
		b = appendValue(b, t.Item(i), item)
	}
	return b
}
