package audit

import (
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/bounds"
	"github.com/judge/judge/internal/problem/value"
	"github.com/judge/judge/internal/stress/generate"
)

// generatedCalls is how many calls are made, to learn which ends the conditions allow.
const generatedCalls = 200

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
	for _, f := range p.Functions {
		var all []paramEnd
		for i, param := range f.Params {
			for _, e := range ends(param.Type, param.Bounds, param.Name) {
				all = append(all, paramEnd{e, i})
			}
		}
		var given, starts [][]value.Value
		for _, c := range p.Cases {
			if c.Call != nil && c.Call.Function == f && !c.OutOfBounds {
				given = append(given, c.Call.Arguments())
			}
		}
		for _, e := range all {
			if slices.ContainsFunc(given, e.reachedBy) {
				continue
			}
			bearsOnIt := func(c *bounds.Condition) bool { return slices.Contains(c.Params, e.param) }
			tied := !e.untried && slices.ContainsFunc(f.Where, bearsOnIt)
			if tied && starts == nil {
				starts = slices.Concat(given, generatedArguments(p, f))
			}
			if !tied || e.isPossible(f, all, starts) {
				gaps = append(gaps, Gap{Function: f.Name, Param: f.Params[e.param].Name, Bound: e.words})
			}
		}
	}
	return gaps
}

func generatedArguments(p *problem.Problem, f *problem.Function) (all [][]value.Value) {
	calls, err := generate.NewCalls(p)
	if err != nil {
		return nil // the cases are then the only starts
	}
	for i := range generatedCalls {
		if call := calls.Call(0, i); call != nil && call.Function == f {
			all = append(all, call.Arguments())
		}
	}
	return all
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
	proves := func(args []value.Value) bool { return e.reachedBy(args) && f.Breach(args) == "" }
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
