package problem

import (
	"fmt"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

const maxSteps = 100_000

// stepReader reads the steps of one case.
type stepReader struct {
	*loader
	objects Objects
}

func stepFields(n yamlnode.Node) yamlnode.Fields {
	return n.Fields("new", "call", "object", "as", "args", "kwargs", "returns", "raises", "prints", "changes")
}

// readSteps returns the steps that lack their answers, which only a draft may have.
func (l *loader) readSteps(c *Case, fields yamlnode.Fields, file string) (gaps []Gap) {
	fields.Forbid("belongs in a step, since this case has steps",
		"call", "args", "kwargs", "returns", "raises", "prints", "changes")
	fields.Forbid("cannot go with steps", "input")
	c.OutOfBounds = fields.Get("out_of_bounds").Bool()
	list := fields.Get("steps")
	switch {
	case l.Checker != nil:
		list.Failf("a checker judges one call, so it cannot go with steps")
	case !list.IsList() || list.Len() == 0:
		list.Expected("a list of steps, such as [{new: Shelf}, {call: count, returns: 0}]")
	case list.Len() > maxSteps:
		list.Failf("the case has more than the limit of %d steps", maxSteps)
	}
	if list.Err() != nil {
		return nil
	}
	reader := stepReader{loader: l, objects: Objects{reserved: map[value.Ref]bool{}}}
	var steps []yamlnode.Fields
	for _, n := range list.Items() {
		step := stepFields(n)
		reader.objects.reserved[value.Ref(readName(step.Get("as")))] = true
		steps = append(steps, step)
	}
	for i, fields := range steps {
		step := &Case{Name: fmt.Sprintf("%s, step %d", c.Name, i+1), Position: fields.Position()}
		fields, blanks := l.withoutBlanks(fields)
		answered := reader.read(step, fields, blanks)
		if list.Err() != nil {
			return nil
		}
		if l.draft != nil {
			gap := newGap(step, file, fields, blanks)
			lacksAnswer := !answered || len(blanks) > 0
			gap.Optional = !lacksAnswer && len(gap.Written) == 0
			if lacksAnswer || gap.Optional {
				gaps = append(gaps, gap)
			}
		}
		c.Steps = append(c.Steps, step)
		reader.objects.Note(step)
	}
	return gaps
}

func (r *stepReader) read(step *Case, fields yamlnode.Fields, blanks []string) (answered bool) {
	f, object := r.readCallee(fields)
	if fields.Err() != nil {
		return false
	}
	step.Call = readArguments(f, fields)
	step.Call.Object = object
	if fields.Err() != nil {
		return false
	}
	for i, arg := range step.Call.Arguments() {
		r.checkRefs(f.Params[i].Type, arg, fields)
	}
	if f.Returns.Kind == value.KindObject {
		step.Call.Makes = r.readObjectName(f.Returns.Name, fields.Get("as"))
		fields.Forbid("cannot check an object; check it with later steps, which call it", "returns")
	} else {
		fields.Forbid("names an object, and "+f.Name+" does not return one", "as")
	}
	return r.readOutcome(step, fields, blanks, true)
}

// readCallee returns what a step calls, and the object if that is a method.
func (r *stepReader) readCallee(fields yamlnode.Fields) (*Function, value.Ref) {
	if fields.Has("new") == fields.Has("call") {
		fields.Failf("a step needs exactly one of new and call")
		return nil, ""
	}
	if fields.Has("new") {
		fields.Forbid("goes with call; to name a new object, write as", "object")
		return r.readConstructor(fields.Get("new")), ""
	}
	name := fields.Get("call").String()
	if !fields.Has("object") && r.function(name) != nil {
		return r.function(name), ""
	}
	object := r.objects.Latest
	if fields.Has("object") {
		object = value.Ref(fields.Get("object").String())
	}
	if object == "" {
		r.refuseWithoutObject(fields.Get("call"))
		return nil, ""
	}
	class := r.classOf(object, fields.Get("object"))
	if class == nil {
		return nil, ""
	}
	if class.Method(name) == nil {
		known := append(namesOf(class.Methods), r.functionNames()...)
		fields.Get("call").Failf("the class %s has no method %q%s", class.Name, name, text.Suggest(name, known))
	}
	return class.Method(name), object
}

func (r *stepReader) readConstructor(n yamlnode.Node) *Function {
	name := n.String()
	var known []string
	for _, class := range r.Classes {
		if class.Name == name {
			return class.New
		}
		known = append(known, class.Name)
	}
	n.Failf("the spec has no class %q%s", name, text.Suggest(name, known))
	return nil
}

// refuseWithoutObject explains a call that is of no function, in a case that has made no object yet.
func (r *stepReader) refuseWithoutObject(call yamlnode.Node) {
	name := call.String()
	for _, class := range r.Classes {
		if class.Method(name) != nil {
			call.Failf("there is no object yet to call %s on; start with {new: %s}", name, class.Name)
		}
	}
	call.Failf("the spec has no function or method %q%s", name, text.Suggest(name, namesOf(r.Callables())))
}

// classOf returns the class of an object, or records on a node that there is no such object.
func (r *stepReader) classOf(object value.Ref, at yamlnode.Node) *Class {
	maker, isNamed := r.objects.makers[object]
	switch {
	case !isNamed:
		at.Failf("no earlier step makes an object called %q; give one that name with as", object)
	case maker == nil:
		at.Failf("there is no object %q, since the step that would make it ends in an error", object)
	default:
		return r.FindClass(maker.Function.Returns.Name)
	}
	return nil
}

// checkRefs checks that each object in an argument is there, and is of the declared class.
func (r *stepReader) checkRefs(t value.Type, v value.Value, fields yamlnode.Fields) {
	if !t.Has(value.KindObject) {
		return
	}
	if t.Kind == value.KindOptional {
		t = t.Args[0]
	}
	ref, isRef := v.(value.Ref)
	if isRef {
		class := r.classOf(ref, fields.Node)
		if class != nil && class.Name != t.Name {
			fields.Failf("%s is of the class %s, and the parameter takes %s", ref, class.Name, t.Name)
		}
	}
	items, _ := value.Items(v)
	for i, item := range items {
		r.checkRefs(t.Item(i), item, fields)
	}
}

func (r *stepReader) readObjectName(class string, as yamlnode.Node) value.Ref {
	if !as.Exists() {
		return r.objects.FreeName(class)
	}
	name := value.Ref(readName(as))
	_, isTaken := r.objects.makers[name]
	if isTaken {
		as.Failf("an earlier step has an object called %s; choose another name", name)
	}
	return name
}
