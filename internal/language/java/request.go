package java

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// noObject is the number that stands for no object.
const noObject = -1

// message is data as Java's DataInput reads it. A cold virtual machine takes
// that in far sooner than JSON.
type message struct {
	data    []byte
	problem *problem.Problem
	// objects has the number of each object that the script makes.
	objects map[value.Ref]int
}

// request is what Script.java reads: the settings, each thing that is called, and then the calls.
func request(p *problem.Problem, script language.Script) []byte {
	m := message{problem: p, objects: map[value.Ref]int{}}
	var callees []*problem.Function
	for _, call := range script.Calls {
		if !slices.Contains(callees, call.Function) {
			callees = append(callees, call.Function)
		}
		if call.Makes != "" {
			m.objects[call.Makes] = len(m.objects)
		}
	}
	m.text(p.Class)
	// One more, which is never made, for a call whose object no step makes.
	m.count(len(m.objects) + 1)
	m.flag(prefersInteger(p, script.Calls))
	m.text(script.Marker)
	m.count(script.MostItems)
	m.count(len(callees))
	for _, f := range callees {
		m.callee(f)
	}
	m.count(len(script.Calls))
	for _, call := range script.Calls {
		m.call(call, slices.Index(callees, call.Function))
	}
	return m.data
}

// prefersInteger reports whether some calls pass each int to a type variable as an Integer, and not as a Long.
func prefersInteger(p *problem.Problem, calls []*problem.Call) bool {
	needsLong := func(call *problem.Call) bool { return hasLong(value.List(call.Arguments())) }
	return len(p.Classes) > 0 && !slices.ContainsFunc(calls, needsLong)
}

func (m *message) callee(f *problem.Function) {
	m.flag(f.IsConstructor())
	m.flag(f.IsMethod())
	names, fields := acceptedNames(m.problem, f)
	m.texts(names)
	m.texts(fields)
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
}

func (m *message) call(call *problem.Call, callee int) {
	needed := call.Uses()
	m.count(len(needed))
	for _, name := range needed {
		m.object(name)
	}
	m.count(callee)
	m.object(call.Object)
	m.object(call.Makes)
	for i, arg := range call.Arguments() {
		m.value(call.Function.Params[i].Type, arg)
	}
}

func (m *message) object(name value.Ref) {
	number, isMade := m.objects[name]
	switch {
	case name == "":
		m.count(noObject)
	case isMade:
		m.count(number)
	default:
		m.count(len(m.objects))
	}
}

func (m *message) count(n int) { m.data = binary.BigEndian.AppendUint32(m.data, uint32(n)) }

func (m *message) text(s string) {
	m.count(len(s))
	m.data = append(m.data, s...)
}

func (m *message) texts(all []string) {
	m.count(len(all))
	for _, s := range all {
		m.text(s)
	}
}

func (m *message) flag(set bool) {
	if set {
		m.data = append(m.data, 1)
	} else {
		m.data = append(m.data, 0)
	}
}

func (m *message) shape(t value.Type) {
	m.text(string(t.Kind))
	m.texts(classNames(m.problem, t))
	fields := fieldNames(t)
	m.count(len(fields))
	for _, names := range fields {
		m.texts(names)
	}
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
	if t.Kind == value.KindBigInt && v != nil {
		number := value.ToBig(v)
		m.flag(number.Sign() < 0)
		m.text(string(number.Bytes()))
		return
	}
	if whole, ok := v.(int64); ok && t.Kind == value.KindFloat {
		v = float64(whole)
	}
	switch v := v.(type) {
	case nil:
	case bool:
		m.flag(v)
	case int64:
		m.data = binary.BigEndian.AppendUint64(m.data, uint64(v))
	case float64:
		m.data = binary.BigEndian.AppendUint64(m.data, math.Float64bits(v))
	case string:
		m.text(v)
	case value.Ref:
		m.object(v)
	default:
		m.items(t, v)
	}
}

func (m *message) items(t value.Type, v value.Value) {
	items, _ := value.Items(v)
	if t.Kind != value.KindTuple && t.Kind != value.KindRecord {
		m.count(len(items))
	}
	for i, item := range items {
		isGap := t.Kind == value.KindTree && item == nil
		if t.IsNodes() {
			m.flag(!isGap)
		}
		if !isGap {
			m.value(t.Item(i), item)
		}
	}
}
