package problem

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/value"
	"github.com/judge/judge/internal/yamlnode"
)

const maxCases = 100_000

// origin is where a list of cases stands.
type origin struct {
	// folder is the subfolder of cases/<id>/, if any.
	folder string
	// stem names the cases that have no name.
	stem   string
	hidden bool
}

func (l *loader) readCases(list yamlnode.Node, from origin) {
	keys := []string{"name", "group", "weight", "input", "output"}
	if len(l.Functions) > 0 {
		keys = []string{"name", "group", "weight", "call", "args", "kwargs", "returns", "raises"}
	}
	for i, n := range list.List() {
		fields := n.Fields(keys...)
		c := &Case{
			Name:     cmp.Or(fields.Get("name").String(), fmt.Sprintf("%s-%d", from.stem, i+1)),
			Hidden:   from.hidden,
			Position: n.Position(),
			Group:    fields.Get("group").String(),
			Weight:   fields.Get("weight").Amount(),
		}
		if l.Scoring != ByGroups {
			fields.Forbid("needs scoring: groups", "group")
		}
		if l.Scoring != PerCase {
			fields.Forbid("has no effect under scoring: "+string(l.Scoring), "weight")
		}
		if len(l.Functions) > 0 {
			l.readCall(c, fields)
		} else {
			c.Input, c.Output = Literal(fields.Get("input").String()), Literal(fields.Need("output").String())
		}
		if fault := l.add(c, from.folder); fault != "" {
			n.Failf("%s", fault)
		}
		if n.Err() != nil {
			return
		}
	}
}

// add appends a case, or says what is wrong with it.
func (l *loader) add(c *Case, folder string) (fault string) {
	if folder != "" {
		c.Name = folder + "/" + c.Name
	}
	if other, taken := l.positions[c.Name]; taken {
		return fmt.Sprintf("the case name %q is taken by %s", c.Name, other)
	}
	if len(l.Cases) == maxCases {
		return fmt.Sprintf("the problem has more than the limit of %d cases", maxCases)
	}
	l.positions[c.Name] = c.Position
	l.Cases = append(l.Cases, c)
	if l.Scoring != ByGroups {
		return ""
	}
	groups := l.groupNames()
	if c.Group == "" && folder != "" {
		for c.Group = folder; !slices.Contains(groups, c.Group) && path.Dir(c.Group) != "."; {
			c.Group = path.Dir(c.Group)
		}
	}
	switch {
	case c.Group == "" && c.Hidden:
		return "under scoring: groups, a hidden case needs a group: set its group, or move its file into a subfolder"
	case c.Group != "" && !slices.Contains(groups, c.Group):
		return fmt.Sprintf("the spec has no group %q%s", c.Group, text.Suggest(c.Group, groups))
	}
	return ""
}

func (l *loader) readCall(c *Case, fields yamlnode.Fields) {
	f := l.Functions[0]
	if fields.Has("call") || len(l.Functions) > 1 {
		name := fields.Need("call").String()
		if f = l.function(name); f == nil {
			fields.Get("call").Failf("the spec has no function %q%s", name, text.Suggest(name, l.functionNames()))
			return
		}
	}
	c.Call = readArguments(f, fields)
	switch {
	case fields.Has("returns") == fields.Has("raises"):
		fields.Failf("a case needs exactly one of returns and raises")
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
}

func readArguments(f *Function, fields yamlnode.Fields) *Call {
	call := &Call{Function: f}
	if tag := fields.Get("args").Tag(); tag != "" {
		fields.Get("args").Failf("%s belongs on an argument, not on the list of them", tag)
	}
	args := fields.Get("args").List()
	if len(args) > len(f.Params) {
		fields.Get("args").Failf("%s takes %s, and args has %d; an argument that is a list needs brackets of its own",
			f.Name, text.Count(len(f.Params), "argument"), len(args))
		return call
	}
	given := f.ParamNames()[:len(args)]
	for i, n := range args {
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
