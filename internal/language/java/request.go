package java

import (
	"encoding/binary"
	"math"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// message is data as Java's DataInput reads it. A cold virtual machine takes
// that in far sooner than JSON.
type message []byte

// request is what Call.java reads: the class, the method's possible names, the
// marker, the result's type, each parameter's type and its name if it is
// Changed, and then the arguments.
func request(p *problem.Problem, script language.Script) []byte {
	call := script.Calls[0]
	f := call.Function
	var m message
	m.text(p.Class)
	names := p.Names(f)
	m.count(len(names))
	for _, name := range names {
		m.text(identifier(name))
	}
	m.text(language.Marker(f))
	m.shape(f.Returns)
	m.count(len(f.Params))
	for _, param := range f.Params {
		m.shape(param.Type)
		if param.Changed {
			m.text(param.Name)
		} else {
			m.text("")
		}
	}
	for i, arg := range call.Arguments() {
		m.value(f.Params[i].Type, arg)
	}
	return m
}

func (m *message) count(n int) { *m = binary.BigEndian.AppendUint32(*m, uint32(n)) }

func (m *message) text(s string) {
	m.count(len(s))
	*m = append(*m, s...)
}

func (m *message) flag(set bool) {
	if set {
		*m = append(*m, 1)
	} else {
		*m = append(*m, 0)
	}
}

func (m *message) shape(t value.Type) {
	m.text(string(t.Kind))
	m.count(len(t.Args))
	for _, arg := range t.Args {
		m.shape(arg)
	}
}

func (m *message) value(t value.Type, v value.Value) {
	if t.Kind == value.KindOptional {
		m.flag(v != nil)
		t = t.Args[0]
	}
	if whole, ok := v.(int64); ok && t.Kind == value.KindFloat {
		v = float64(whole)
	}
	switch v := v.(type) {
	case nil:
	case bool:
		m.flag(v)
	case int64:
		*m = binary.BigEndian.AppendUint64(*m, uint64(v))
	case float64:
		*m = binary.BigEndian.AppendUint64(*m, math.Float64bits(v))
	case string:
		m.text(v)
	default:
		items, _ := value.Items(v)
		if t.Kind != value.KindTuple {
			m.count(len(items))
		}
		for i, item := range items {
			m.value(t.Item(i), item)
		}
	}
}
