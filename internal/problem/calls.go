package problem

import (
	"slices"

	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

func (l *loader) readCall(c *Case, fields yamlnode.Fields, blanks []string) (answered bool) {
	if len(l.Functions) == 0 {
		fields.Failf(`the key "steps" is missing; a case about a class starts with steps: [{new: %s}]`,
			l.Classes[0].Name)
		return true
	}
	f := l.Functions[0]
	if fields.Has("call") || len(l.Functions) > 1 {
		name := fields.Need("call").String()
		f = l.function(name)
		if f == nil {
			fields.Get("call").Failf("the spec has no function %q%s", name, text.Suggest(name, l.functionNames()))
			return true
		}
	}
	takesObject := slices.ContainsFunc(f.Params, func(param Param) bool { return param.Type.Has(value.KindObject) })
	if takesObject || f.Returns.Kind == value.KindObject {
		fields.Failf("%s takes or returns an object, so it can only be called in steps", f.Name)
		return true
	}
	c.Call = readArguments(f, fields)
	c.OutOfBounds = fields.Get("out_of_bounds").Bool()
	c.Reads = fields.Has("input")
	return l.readOutcome(c, fields, blanks, false)
}

// readOutcome reads what a call must return, raise, print and change. A step may be there only for its effect.
func (l *loader) readOutcome(c *Case, fields yamlnode.Fields, blanks []string, isStep bool) (answered bool) {
	f := c.Call.Function
	c.Prints = fields.Has("prints")
	c.Output = l.readData(fields.Get("prints"))
	if c.Prints || slices.Contains(blanks, "prints") {
		f.Prints = true
	}
	c.Changes = readChanges(f, fields.Get("changes"))
	if l.Checker != nil && f.Returns.Kind == value.KindVoid && !c.Prints && len(c.Writes) == 0 {
		fields.Forbid("is compared exactly, so the checker would have nothing to judge in this case", "changes")
	}
	if fields.Has("raises") {
		fields.Forbid("cannot go with raises", "prints", "changes")
	}
	if fields.Has("raises") && len(c.Writes) > 0 {
		fields.Forbid("cannot go with raises", "writes")
	}
	subject := "a case"
	if isStep {
		subject = "this step"
	}
	void := !f.HasResult()
	switch {
	case void && fields.Has("returns"):
		fields.Get("returns").Failf("%s is declared with no returns type", f.Name)
	case void && (c.Prints || len(c.Changes) > 0 || len(c.Writes) > 0):
		// Its effects are its answer.
	case void && isStep && !fields.Has("raises"):
		// It passes unless it ends in an error.
	case void && !fields.Has("raises"):
		l.lacksAnswer(fields,
			f.Name+" has no returns type, so a case needs prints, changes or raises, or a file under writes")
		return false
	case !fields.Has("returns") && !fields.Has("raises"):
		l.lacksAnswer(fields, subject+" needs exactly one of returns and raises")
		return false
	case fields.Has("returns") && fields.Has("raises"):
		fields.Failf("%s needs exactly one of returns and raises", subject)
	case fields.Has("returns"):
		c.Returns = value.FromYAML(f.Returns, fields.Get("returns"))
	case !f.Raises:
		fields.Get("raises").Failf("%s is not declared with raises: true", f.Name)
	default:
		raises := fields.Get("raises").Fields("type", "message")
		c.Raises = &Raises{Type: readName(raises.Get("type"))}
		if raises.Has("message") {
			c.Raises.Message = new(raises.Get("message").String())
		}
	}
	return true
}

var changeable = []value.Kind{value.KindList, value.KindSet, value.KindMap, value.KindLinked, value.KindTree}

func readChanges(f *Function, n yamlnode.Node) (changes []Keyword) {
	for _, entry := range n.Entries() {
		name := entry.Key.String()
		switch param := f.Param(name); {
		case param == nil:
			entry.Key.Failf("%s has no parameter %q%s", f.Name, name, text.Suggest(name, f.ParamNames()))
		case !slices.Contains(changeable, param.Type.Kind):
			entry.Key.Failf("only a list, a set, a map, a linked list or a tree can be changed in place, and %s is %s",
				name, param.Type)
		case param.Type.Has(value.KindObject):
			entry.Key.Failf("%s holds objects; check them with later steps, which call them", name)
		case param.HasDefault:
			entry.Key.Failf("%s has a default, so a call may have no argument to change", name)
		default:
			param.Changed = true
			changes = append(changes, Keyword{name, value.FromYAML(param.Type, entry.Value)})
		}
	}
	return changes
}

func readArguments(f *Function, fields yamlnode.Fields) *Call {
	call := &Call{Function: f}
	args := fields.Get("args")
	if args.Tag() != "" {
		args.Failf("%s belongs on an argument, not on the list of them", args.Tag())
	}
	if args.Len() > len(f.Params) {
		args.Failf("%s takes %s, and args has %d; an argument that is a list needs brackets of its own",
			f.Name, text.Count(len(f.Params), "argument"), args.Len())
		return call
	}
	given := f.ParamNames()[:args.Len()]
	for i, n := range args.Items() {
		call.Args = append(call.Args, value.FromYAML(f.Params[i].Type, n))
	}
	for _, entry := range fields.Get("kwargs").Entries() {
		switch name := entry.Key.String(); {
		case f.Param(name) == nil:
			entry.Key.Failf("%s has no parameter %q%s", f.Name, name, text.Suggest(name, f.ParamNames()))
		case slices.Contains(given, name):
			entry.Key.Failf("%s is given in both args and kwargs", name)
		default:
			given = append(given, name)
			call.Keywords = append(call.Keywords, Keyword{name, value.FromYAML(f.Param(name).Type, entry.Value)})
		}
	}
	for _, param := range f.Params {
		if !param.HasDefault && !slices.Contains(given, param.Name) {
			fields.Failf("the argument %s of %s is missing", param.Name, f.Name)
		}
	}
	return call
}
