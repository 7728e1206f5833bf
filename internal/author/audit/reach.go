package audit

import (
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/stress/generate"
)

// So many calls, or sequences of so many steps, are made to learn which ends the conditions allow.
const generatedCalls, generatedSteps = 200, 10

// Gap is a bound that no case reaches.
type Gap struct {
	Function string `json:"function"`
	Param    string `json:"param"`
	// Bound is a clause such as "an item of dice is 6".
	Bound string `json:"bound"`
}

// paramEnd is an end within one of a function's parameters.
type paramEnd struct {
	end
	param int
}

// Gaps finds the ends of ranges and lengths, and the choices, that no case reaches.
// It leaves out one that a condition bears on, unless it finds valid arguments that reach it.
func Gaps(p *problem.Problem) (gaps []Gap) {
	given := givenArguments(p.Cases)
	for _, f := range p.Callables() {
		gaps = append(gaps, gapsOf(p, f, given[f])...)
	}
	return gaps
}

func gapsOf(p *problem.Problem, f *problem.Function, given [][]value.Value) (gaps []Gap) {
	// A method's conditions may mention the constructor's parameters, so their ends are tried too.
	params := f.Params
	if f.IsMethod() {
		params = slices.Concat(params, f.Class.New.Params)
	}
	var all []paramEnd
	for i, param := range params {
		for _, e := range ends(param.Type, param.Bounds, param.Name) {
			all = append(all, paramEnd{e, i})
		}
	}
	var starts [][]value.Value
	for _, e := range all {
		if e.param >= len(f.Params) || slices.ContainsFunc(given, e.reachedBy) {
			continue
		}
		bearsOnIt := func(c *bounds.Condition) bool { return slices.Contains(c.Params, e.param) }
		tied := !e.untried && slices.ContainsFunc(f.Where, bearsOnIt)
		if tied && starts == nil {
			starts = slices.Concat(given, generatedArguments(p, f))
			starts = slices.DeleteFunc(starts, func(args []value.Value) bool { return len(args) < len(params) })
		}
		if !tied || e.isPossible(f, all, starts) {
			gaps = append(gaps, Gap{Function: f.FullName(), Param: f.Params[e.param].Name, Bound: e.words})
		}
	}
	return gaps
}

// givenArguments returns those of each call within the bounds, by its function.
// A method's are followed by the constructor's, if that made the object.
func givenArguments(cases []*problem.Case) map[*problem.Function][][]value.Value {
	given := map[*problem.Function][][]value.Value{}
	for _, c := range cases {
		if c.OutOfBounds {
			continue
		}
		var objects problem.Objects
		for _, step := range c.Calls() {
			f := step.Call.Function
			given[f] = append(given[f], objects.Arguments(step.Call))
			objects.Note(step)
		}
	}
	return given
}

// generatedArguments returns those of some new calls of a function, alone or in sequences.
func generatedArguments(p *problem.Problem, f *problem.Function) [][]value.Value {
	calls, err := generate.NewCalls(p)
	if err != nil {
		return nil // the cases are then the only starts
	}
	var cases []*problem.Case
	for i := range generatedCalls {
		c := &problem.Case{}
		if calls.Makes(f) {
			c.Call = calls.Call(0, i)
		} else if calls.MakesSequences() {
			for _, call := range calls.ShortSequence(0, i, generatedSteps) {
				c.Steps = append(c.Steps, &problem.Case{Call: call})
			}
		}
		cases = append(cases, c)
	}
	return givenArguments(cases)[f]
}

func (e paramEnd) reachedBy(args []value.Value) bool { return e.reached(args[e.param]) }

func (e paramEnd) forced(args []value.Value) (all [][]value.Value) {
	for _, v := range e.force(args[e.param]) {
		changed := slices.Clone(args)
		changed[e.param] = v
		all = append(all, changed)
	}
	return all
}

// isPossible looks for valid arguments that reach an end. It forces the end on each
// start, alone and then with each other end, as n == len(values) needs.
func (e paramEnd) isPossible(f *problem.Function, others []paramEnd, starts [][]value.Value) bool {
	proves := func(args []value.Value) bool {
		if f.IsMethod() && f.Class.New.Breach(args[len(f.Params):]) != "" {
			return false
		}
		return e.reachedBy(args) && f.Breach(args) == ""
	}
	for _, start := range starts {
		if proves(start) {
			return true
		}
		for _, args := range e.forced(start) {
			if proves(args) {
				return true
			}
			for _, other := range others {
				if slices.ContainsFunc(other.forced(args), proves) {
					return true
				}
			}
		}
	}
	return false
}
