package problem

import (
	"strconv"

	"github.com/judge/judge/internal/problem/value"
)

// Calls returns what a case does, in order: its steps, or the case itself if it is one call, or else nothing.
func (c *Case) Calls() []*Case {
	if c.Call != nil {
		return []*Case{c}
	}
	return c.Steps
}

// HasCalls reports whether a case calls the submission, once or in steps.
func (c *Case) HasCalls() bool { return c.Call != nil || len(c.Steps) > 0 }

// AllCalls returns the calls of all the problem's cases, with what each of them expects.
func (p *Problem) AllCalls() []*Case {
	var calls []*Case
	for _, c := range p.Cases {
		calls = append(calls, c.Calls()...)
	}
	return calls
}

// Uses returns the objects that a call needs: the one that it is a method of, and those among its arguments.
func (c *Call) Uses() []value.Ref {
	var used []value.Ref
	if c.Object != "" {
		used = append(used, c.Object)
	}
	for i, arg := range c.Arguments() {
		if !c.Function.Params[i].Type.Has(value.KindObject) {
			continue
		}
		value.Find(arg, func(v value.Value) bool {
			ref, isRef := v.(value.Ref)
			if isRef {
				used = append(used, ref)
			}
			return false
		})
	}
	return used
}

// WithObjects returns a copy of a call in which each object has another name.
func (c *Call) WithObjects(rename func(value.Ref) value.Ref) *Call {
	renamed := &Call{Function: c.Function}
	if c.Object != "" {
		renamed.Object = rename(c.Object)
	}
	if c.Makes != "" {
		renamed.Makes = rename(c.Makes)
	}
	for i, arg := range c.Args {
		renamed.Args = append(renamed.Args, renameIn(c.Function.Params[i].Type, arg, rename))
	}
	for _, keyword := range c.Keywords {
		keyword.Value = renameIn(c.Function.Param(keyword.Name).Type, keyword.Value, rename)
		renamed.Keywords = append(renamed.Keywords, keyword)
	}
	return renamed
}

func renameIn(t value.Type, v value.Value, rename func(value.Ref) value.Ref) value.Value {
	ref, isRef := v.(value.Ref)
	if isRef {
		return rename(ref)
	}
	items, isCollection := value.Items(v)
	if !isCollection || !t.Has(value.KindObject) {
		return v
	}
	renamed := make([]value.Value, len(items))
	for i, item := range items {
		renamed[i] = renameIn(t.Item(i), item, rename)
	}
	return value.Like(v, renamed)
}

// Objects follows the objects of a case from step to step. Its zero value is the start of a case.
type Objects struct {
	// Latest is the object that a step calls unless it names one. It is empty before the first is made.
	Latest value.Ref
	// makers has the call that made each object, and nil for one whose step ended in an error.
	makers map[value.Ref]*Call
	// numbered has the last number that FreeName gave to each name.
	numbered map[string]int
	// reserved has the names that a case gives with as, at any step. FreeName avoids them.
	reserved map[value.Ref]bool
}

// Note takes account of a step.
func (o *Objects) Note(step *Case) {
	name := step.Call.Makes
	if name == "" {
		return
	}
	if o.makers == nil {
		o.makers = map[value.Ref]*Call{}
	}
	o.makers[name] = nil
	if step.Raises == nil {
		o.makers[name] = step.Call
		o.Latest = name
	}
}

// Maker returns the call that made an object, or nil if there is no such object.
func (o *Objects) Maker(name value.Ref) *Call { return o.makers[name] }

// FreeName returns the name that the next object of a class gets unless its step gives one: shelf, and then shelf2.
func (o *Objects) FreeName(class string) value.Ref {
	if o.numbered == nil {
		o.numbered = map[string]int{}
	}
	stem := SnakeCase(class)
	for number := max(1, o.numbered[stem]); ; number++ {
		name := stem
		if number > 1 {
			name += strconv.Itoa(number)
		}
		_, isTaken := o.makers[value.Ref(name)]
		if !isTaken && !o.reserved[value.Ref(name)] {
			o.numbered[stem] = number
			return value.Ref(name)
		}
	}
}

// Breach says how a call breaks its bounds, or returns "". A method's conditions may mention the arguments of the
// constructor. Those are not known of an object that some other call returned, and the conditions are then left out.
func (o *Objects) Breach(call *Call) string { return call.Function.Breach(o.Arguments(call)) }

// Arguments returns those of a call, and then those of the constructor that made its object, if one did.
func (o *Objects) Arguments(call *Call) []value.Value {
	args := call.Arguments()
	maker := o.Maker(call.Object)
	if maker != nil && maker.Function.IsConstructor() {
		args = append(args, maker.Arguments()...)
	}
	return args
}
