// Package generate makes calls and sequences of calls within a problem's bounds,
// and smaller ones from those. It runs nothing, and takes no value from a hidden case.
package generate

import (
	"fmt"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// repairs is how often an argument is drawn again to meet the conditions.
// repairWork ends that sooner for large arguments: it counts their values at each try.
const repairs, repairWork = 300, 3 * largestInput

// Calls makes the calls of one problem.
type Calls struct {
	usage
	// callees are the functions that are called by themselves, and stepCallees all that is called in a sequence.
	callees, stepCallees []*problem.Function
}

// form says which arguments go by position, and which by name. The rest keep their defaults.
type form struct {
	positional int
	keywords   []int
}

func formOf(call *problem.Call) form {
	f := form{positional: len(call.Args)}
	for _, keyword := range call.Keywords {
		f.keywords = append(f.keywords, slices.Index(call.Function.ParamNames(), keyword.Name))
	}
	return f
}

func (f form) equal(other form) bool {
	return f.positional == other.positional && slices.Equal(f.keywords, other.keywords)
}

// count is how many arguments the form passes.
func (f form) count() int { return f.positional + len(f.keywords) }

// passes reports whether the form has an argument for parameter i.
func (f form) passes(i int) bool { return i < f.positional || slices.Contains(f.keywords, i) }

// fill returns a value for every parameter: a drawn one where the form passes it, and otherwise its default.
func (f form) fill(function *problem.Function, draw func(problem.Param) value.Value) []value.Value {
	args := make([]value.Value, len(function.Params))
	for i, param := range function.Params {
		args[i] = param.Default
		if f.passes(i) {
			args[i] = draw(param)
		}
	}
	return args
}

func (f form) call(function *problem.Function, args []value.Value) *problem.Call {
	call := &problem.Call{Function: function, Args: args[:f.positional:f.positional]}
	for _, i := range f.keywords {
		call.Keywords = append(call.Keywords, problem.Keyword{Name: function.Params[i].Name, Value: args[i]})
	}
	return call
}

// NewCalls prepares for a problem with functions or classes.
// It leaves out the functions whose cases bring input, files or checker_args of their own, or write files.
func NewCalls(p *problem.Problem) (*Calls, error) {
	g := &Calls{usage: studyCases(p)}
	for _, f := range p.Callables() {
		if g.needsMore[f] {
			continue
		}
		if g.mayBeAlone(f) {
			g.callees = append(g.callees, f)
		}
		// A checker cannot judge steps.
		if g.mayBeStep(f) && p.Checker == nil {
			g.stepCallees = append(g.stepCallees, f)
		}
		g.forms[f] = withEveryParam(f, g.forms[f])
		for _, param := range f.Params {
			if leastSize(param.Type, param.Bounds) > largestInput {
				return nil, fmt.Errorf("in %s, the smallest %s has more than the limit of %d values",
					p.ID, param.Name, largestInput)
			}
		}
	}
	// Methods alone make no sequence.
	if !slices.ContainsFunc(g.stepCallees, func(f *problem.Function) bool { return !f.IsMethod() }) {
		g.stepCallees = nil
	}
	switch {
	case g.MakesCalls() || g.MakesSequences():
		return g, nil
	case p.WritesFiles():
		return nil, fmt.Errorf("no inputs can be made for %s: its cases judge files that are written, "+
			"and nothing says which files a new call must write", p.ID)
	}
	return nil, fmt.Errorf("no inputs can be made for %s: "+
		"its cases bring input, files or checker_args besides their arguments", p.ID)
}

// withEveryParam adds a form that passes every argument, unless there is one.
func withEveryParam(f *problem.Function, forms []form) []form {
	if !slices.ContainsFunc(forms, func(used form) bool { return used.count() == len(f.Params) }) {
		forms = append(forms, form{positional: len(f.Params)})
	}
	return forms
}

// Makes reports whether single calls of a function are made.
func (g *Calls) Makes(f *problem.Function) bool { return slices.Contains(g.callees, f) }

// MakesCalls reports whether single calls of any function are made.
func (g *Calls) MakesCalls() bool { return len(g.callees) > 0 }

// MakesSequences reports whether sequences of calls are made.
func (g *Calls) MakesSequences() bool { return len(g.stepCallees) > 0 }

// Open names the parameters that have a number or a length with no bound.
func (g *Calls) Open() (names []string) {
	for _, f := range slices.Concat(g.callees, g.stepCallees) {
		for _, param := range f.Params {
			if param.Bounds.IsOpen(param.Type) && !slices.Contains(names, param.Name) {
				names = append(names, param.Name)
			}
		}
	}
	return names
}

// Call returns call number i of a seed's series, or nil if it found no arguments that meet the conditions.
func (g *Calls) Call(seed uint64, i int) *problem.Call {
	if !g.MakesCalls() {
		return nil
	}
	d := g.newSampler(seed, i)
	f := pick(d, g.callees)
	used := g.pickForm(d, f)
	args := used.fill(f, d.argument)
	if len(g.samples) > 0 && d.chance(0.1) {
		if sample := pick(d, g.samples); sample.Function == f {
			for i, arg := range sample.Arguments() {
				if used.passes(i) && d.chance(0.6) {
					args[i] = arg
				}
			}
		}
	}
	return d.meetBounds(f, used, args)
}

func (g *Calls) pickForm(d *sampler, f *problem.Function) form {
	// Of two forms, the fuller one tests more.
	used := pick(d, g.forms[f])
	other := pick(d, g.forms[f])
	if other.count() > used.count() {
		return other
	}
	return used
}

// meetBounds draws arguments again until they are within the bounds. It returns nil if it gives up.
// For a method, the constructor's arguments may follow, and are left as they are.
func (d *sampler) meetBounds(f *problem.Function, used form, args []value.Value) *problem.Call {
	work := 0
	for range repairs {
		culprits, broken := violators(f, args)
		if !broken {
			return used.call(f, args)
		}
		culprits = slices.DeleteFunc(culprits, func(i int) bool { return !used.passes(i) })
		if len(culprits) == 0 {
			break
		}
		work += weight(value.List(args))
		if work > repairWork {
			break
		}
		i := pick(d, culprits)
		d.loosen(args)
		args[i] = d.argument(f.Params[i])
	}
	return nil
}

// weight counts the values and characters in a value.
func weight(v value.Value) int {
	s, _ := v.(string)
	total := 1 + len(s)
	items, _ := value.Items(v)
	for _, item := range items {
		total += weight(item)
	}
	return total
}

// violators returns the parameters behind the first breach of the bounds.
func violators(f *problem.Function, args []value.Value) (params []int, broken bool) {
	for i, param := range f.Params {
		if !param.Bounds.Allows(param.Type, args[i]) {
			return []int{i}, true
		}
	}
	for _, condition := range f.Where {
		if holds, _ := condition.Holds(args); !holds {
			return slices.Clone(condition.Params), true
		}
	}
	return nil, false
}
