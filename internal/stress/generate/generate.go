// Package generate makes calls within a problem's bounds, and smaller ones from
// a given call. It runs nothing, and takes no value from a hidden case.
package generate

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// repairs is how often an argument is drawn again to meet the conditions.
// repairWork ends that sooner for large arguments: it counts their values at each try.
const repairs, repairWork = 300, 3 * largestInput

// Calls makes the calls of one problem.
type Calls struct {
	// forms has a call for each way in which the cases pass arguments, with no values.
	// Real solutions name their parameters freely where no case uses a keyword, so no other way is fair.
	forms   map[*problem.Function][]form
	callees []*problem.Function
	samples []*problem.Call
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

func (f form) call(function *problem.Function, args []value.Value) *problem.Call {
	call := &problem.Call{Function: function, Args: args[:f.positional:f.positional]}
	for _, i := range f.keywords {
		call.Keywords = append(call.Keywords, problem.Keyword{Name: function.Params[i].Name, Value: args[i]})
	}
	return call
}

// NewCalls prepares for a problem with functions.
// It leaves out the functions whose cases bring input, files or checker_args of their own, or write files.
func NewCalls(p *problem.Problem) (*Calls, error) {
	g := &Calls{forms: map[*problem.Function][]form{}}
	needsMore := map[*problem.Function]bool{}
	writes := false
	for _, c := range p.WithoutTests().Cases {
		f := c.Call.Function
		used := formOf(c.Call)
		if c.Reads || !slices.Equal(c.Files, p.Blank.Files) || !slices.Equal(c.CheckerArgs, p.Blank.CheckerArgs) {
			needsMore[f] = true
		}
		if len(c.Writes) > 0 {
			needsMore[f] = true
			writes = true
		}
		if !slices.ContainsFunc(g.forms[f], used.equal) {
			g.forms[f] = append(g.forms[f], used)
		}
		if !c.Hidden && !c.OutOfBounds {
			g.samples = append(g.samples, c.Call)
		}
	}
	for _, f := range p.Functions {
		if needsMore[f] {
			continue
		}
		g.callees = append(g.callees, f)
		g.forms[f] = withEveryParam(f, g.forms[f])
		for _, param := range f.Params {
			if leastSize(param.Type, param.Bounds) > largestInput {
				return nil, fmt.Errorf("in %s, the smallest %s has more than the limit of %d values",
					p.ID, param.Name, largestInput)
			}
		}
	}
	if g.callees == nil && writes {
		return nil, fmt.Errorf("no inputs can be made for %s: its cases judge files that are written, "+
			"and nothing says which files a new call must write", p.ID)
	}
	if g.callees == nil {
		return nil, fmt.Errorf("no inputs can be made for %s: "+
			"its cases bring input, files or checker_args besides their arguments", p.ID)
	}
	return g, nil
}

// withEveryParam adds a form that passes every argument, unless there is one.
func withEveryParam(f *problem.Function, forms []form) []form {
	if !slices.ContainsFunc(forms, func(used form) bool { return used.count() == len(f.Params) }) {
		forms = append(forms, form{positional: len(f.Params)})
	}
	return forms
}

// Makes reports whether calls of a function are made.
func (g *Calls) Makes(f *problem.Function) bool { return slices.Contains(g.callees, f) }

// Open names the parameters that have a number or a length with no bound.
func (g *Calls) Open() (names []string) {
	for _, f := range g.callees {
		for _, param := range f.Params {
			if param.Bounds.IsOpen(param.Type) && !slices.Contains(names, param.Name) {
				names = append(names, param.Name)
			}
		}
	}
	return names
}

// Call returns call number i of a seed's sequence, or nil if it found no arguments that meet the conditions.
func (g *Calls) Call(seed uint64, i int) *problem.Call {
	d := newSampler(rand.New(rand.NewPCG(seed, uint64(i))), i)
	f := pick(d, g.callees)
	// Of two forms, the fuller one tests more.
	used := pick(d, g.forms[f])
	other := pick(d, g.forms[f])
	if other.count() > used.count() {
		used = other
	}
	args := make([]value.Value, len(f.Params))
	for i, param := range f.Params {
		args[i] = param.Default
		if used.passes(i) {
			args[i] = d.argument(param)
		}
	}
	if len(g.samples) > 0 && d.chance(0.1) {
		if sample := pick(d, g.samples); sample.Function == f {
			for i, arg := range sample.Arguments() {
				if used.passes(i) && d.chance(0.6) {
					args[i] = arg
				}
			}
		}
	}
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
