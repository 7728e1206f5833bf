package generate

import (
	"fmt"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// MakeFair holds an input that a person offers to the rules for one that is generated. It changes each call to pass
// its arguments as the cases do. Its error says what the input asks of a solution that no case does.
func (g *Calls) MakeFair(question *problem.Case) error {
	switch {
	case question.Call != nil && !g.Makes(question.Call.Function):
		return fmt.Errorf("%s cannot be called by itself", question.Call.Function.Name)
	case len(question.Steps) > g.mostSteps:
		return fmt.Errorf("it has more than the limit of %d steps", g.mostSteps)
	}
	objects := 0
	for _, step := range question.Calls() {
		call := step.Call
		if call.Makes != "" {
			objects++
		}
		switch {
		case question.Call == nil && !slices.Contains(g.stepCallees, call.Function):
			return fmt.Errorf("%s cannot be called in steps", call.Function.Name)
		case hasObjectTwice(call) && !g.repeatsObject[call.Function]:
			return fmt.Errorf("%s cannot be given the same object twice", call.Function.Name)
		case objects > g.mostObjects:
			return fmt.Errorf("it makes more than the limit of %d objects", g.mostObjects)
		case deepestIn(value.List(call.Arguments())) > g.deepestTree:
			return fmt.Errorf("it has a tree with more than the limit of %d levels", g.deepestTree)
		}
		fair := g.fairForm(call).call(call.Function, call.Arguments())
		call.Args = fair.Args
		call.Keywords = fair.Keywords
	}
	return nil
}

// fairForm returns the form of some case that leaves out the same arguments as a call.
// If there is none, it returns one that leaves out nothing.
func (g *Calls) fairForm(call *problem.Call) form {
	offered := formOf(call)
	forms := g.forms[call.Function]
	if slices.ContainsFunc(forms, offered.equal) {
		return offered
	}
	var whole form
	for _, used := range forms {
		if used.passesTheSame(offered, len(call.Function.Params)) {
			return used
		}
		if used.count() == len(call.Function.Params) {
			whole = used
		}
	}
	return whole
}

func (f form) passesTheSame(other form, params int) bool {
	for i := range params {
		if f.passes(i) != other.passes(i) {
			return false
		}
	}
	return true
}
