package problem

import (
	"errors"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/yamlnode"
)

// shownBreaches is how many cases outside the bounds are named before the rest are left out.
const shownBreaches = 10

func readConditions(f *Function, list yamlnode.Node) (conditions []*bounds.Condition) {
	params := f.Params
	if f.IsMethod() {
		params = slices.Concat(params, f.Class.New.Params)
	}
	var names []string
	var types []value.Type
	for _, param := range params {
		names = append(names, param.Name)
		types = append(types, param.Type)
	}
	nodes := []yamlnode.Node{list}
	if list.IsList() || !list.Exists() {
		nodes = list.List()
	}
	for _, n := range nodes {
		source := n.Scalar("a condition such as k <= len(values); quote one that has a colon or starts with a sign")
		if !n.IsQuoted() && bounds.IsCutShort(source) {
			n.Failf("the condition %q leaves a bracket open; YAML cuts text short at a # or a comma, "+
				"so put the whole condition in quotes", source)
		}
		if n.Err() != nil {
			return nil
		}
		condition, err := bounds.NewCondition(source, names, types)
		if err != nil {
			n.Failf("%v", err)
		}
		conditions = append(conditions, condition)
	}
	return conditions
}

// Breach says how a value for every parameter breaks the function's bounds, or returns "".
// For a method, the constructor's arguments may follow.
func (f *Function) Breach(args []value.Value) string {
	for i, param := range f.Params {
		if breach := param.Bounds.Breach(param.Type, args[i], param.Name); breach != "" {
			return breach
		}
	}
	for _, condition := range f.Where {
		holds, err := condition.Holds(args)
		if err != nil {
			return fmt.Sprintf("the condition %s cannot be evaluated: %v", condition.Text, err)
		}
		if !holds {
			return "the condition " + condition.Text + " is false"
		}
	}
	return ""
}

// CheckBounds names the cases that break the bounds, unless they say that they do.
func (p *Problem) CheckBounds() error {
	var faults []error
	for _, c := range p.Cases {
		if c.OutOfBounds || len(faults) == shownBreaches {
			continue
		}
		call, breach := c.Breach()
		if breach != "" {
			faults = append(faults,
				fmt.Errorf("%s: the case %s is out of bounds: %s", call.Position, call.Name, breach))
		}
	}
	return errors.Join(faults...)
}

// Breach returns the first of a case's calls that breaks its bounds, and says how. That is "" if none does.
func (c *Case) Breach() (call *Case, breach string) {
	var objects Objects
	for _, call := range c.Calls() {
		breach := objects.Breach(call.Call)
		if breach != "" {
			return call, breach
		}
		objects.Note(call)
	}
	return nil, ""
}

var word = lazy.Regexp(`"[^"]*"|'[^']*'|[\pL_][\pL\d_]*`)

// DescribeBounds gives a line for each bounded parameter and each condition, with the names of a vocabulary.
func (p *Problem) DescribeBounds(words Translation) (lines []string) {
	callables := p.Callables()
	for _, f := range callables {
		prefix := ""
		if len(callables) > 1 {
			prefix = words.Name(f.Name) + ": "
		}
		if f.IsMethod() && len(p.Classes) > 1 {
			prefix = words.Name(f.Class.Name) + "." + prefix
		}
		for _, param := range f.Params {
			if described := param.Bounds.Describe(param.Type); described != "" {
				lines = append(lines, prefix+words.Name(param.Name)+": "+described)
			}
		}
		for _, condition := range f.Where {
			lines = append(lines, prefix+word().ReplaceAllStringFunc(condition.Text, words.Name))
		}
	}
	return lines
}

// KnownError returns what the cases expect where they take an error with these types and this message, or nil.
// Types is nil in a language whose errors have none. Another function's error counts only if it has the message.
func (p *Problem) KnownError(f *Function, types []string, message string) (known *Raises) {
	for _, c := range p.AllCalls() {
		want := c.Raises
		if want == nil || types != nil && want.Type != "" && !slices.Contains(types, want.Type) {
			continue
		}
		hasMessage := want.Message != nil && p.MessageMatches(*want.Message, message)
		if c.Call.Function == f && (hasMessage || want.Message == nil) {
			if types == nil && p.hasRivalType(f, want) {
				return nil
			}
			return want
		}
		if hasMessage && known == nil {
			known = want
		}
	}
	return known
}

// hasRivalType reports whether a function's cases expect another error that only its type tells from this one.
func (p *Problem) hasRivalType(f *Function, want *Raises) bool {
	return want.Type != "" && slices.ContainsFunc(p.AllCalls(), func(c *Case) bool {
		other := c.Raises
		if other == nil || c.Call.Function != f || other.Type == "" || other.Type == want.Type {
			return false
		}
		if other.Message == nil || want.Message == nil {
			return other.Message == nil && want.Message == nil
		}
		return *other.Message == *want.Message
	})
}
