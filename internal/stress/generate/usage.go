package generate

import (
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

// Any solution should cope with a tree of fairDepth levels, with fairSteps calls on the same objects, and with
// fairObjects objects in one run. An input goes beyond these only as far as some case does.
const fairDepth, fairSteps, fairObjects = 100, 100, 24

// usage is how a problem's own cases call a submission. No input may ask for more than they do.
type usage struct {
	// forms has a call for each way in which the cases pass arguments, with no values.
	// Real solutions name their parameters freely where no case uses a keyword, so no other way is fair.
	forms map[*problem.Function][]form
	// samples has the single calls that students may see.
	samples []*problem.Call
	// needsMore has the functions whose cases bring something besides their arguments.
	needsMore map[*problem.Function]bool
	// calledAlone and calledInSteps say in which kinds of case a function is called.
	calledAlone, calledInSteps map[*problem.Function]bool
	// repeatsObject has the functions that some step gives one object twice, as in a.transfer(a).
	repeatsObject map[*problem.Function]bool
	// made has the classes of which some step makes an object, in whatever way.
	made map[string]bool

	deepestTree, mostSteps, mostObjects int
}

func studyCases(p *problem.Problem) usage {
	u := usage{
		forms:         map[*problem.Function][]form{},
		needsMore:     map[*problem.Function]bool{},
		calledAlone:   map[*problem.Function]bool{},
		calledInSteps: map[*problem.Function]bool{},
		repeatsObject: map[*problem.Function]bool{},
		made:          map[string]bool{},
		deepestTree:   fairDepth,
		mostSteps:     fairSteps,
		mostObjects:   fairObjects,
	}
	hasTrees := p.Uses(value.KindTree)
	for _, c := range p.WithoutTests().Cases {
		ownFiles := !slices.Equal(c.Files, p.Blank.Files) || len(c.Writes) > 0
		needsMore := c.Reads || ownFiles || !slices.Equal(c.CheckerArgs, p.Blank.CheckerArgs)
		objects := 0
		for _, step := range c.Calls() {
			if step.Call.Makes != "" {
				objects++
			}
			u.noteCall(step.Call, c.Call == nil)
			if needsMore {
				u.needsMore[step.Call.Function] = true
			}
			if hasTrees && !c.OutOfBounds {
				u.deepestTree = max(u.deepestTree, deepestIn(value.List(step.Call.Arguments())))
			}
		}
		u.mostObjects = max(u.mostObjects, objects)
		u.mostSteps = max(u.mostSteps, len(c.Steps))
		if c.Call != nil && !c.Hidden && !c.OutOfBounds {
			u.samples = append(u.samples, c.Call)
		}
	}
	return u
}

func (u usage) noteCall(call *problem.Call, isStep bool) {
	f := call.Function
	used := formOf(call)
	if !slices.ContainsFunc(u.forms[f], used.equal) {
		u.forms[f] = append(u.forms[f], used)
	}
	if !isStep {
		u.calledAlone[f] = true
		return
	}
	u.calledInSteps[f] = true
	if hasObjectTwice(call) {
		u.repeatsObject[f] = true
	}
	if call.Makes != "" {
		u.made[f.Returns.Name] = true
	}
}

func hasObjectTwice(call *problem.Call) bool {
	used := call.Uses()
	slices.Sort(used)
	return len(slices.Compact(used)) < len(used)
}

// involvesObjects reports whether a function is called on an object, takes one or returns one.
func involvesObjects(f *problem.Function) bool {
	takesObject := func(param problem.Param) bool { return param.Type.Has(value.KindObject) }
	return f.Class != nil || f.Returns.Kind == value.KindObject || slices.ContainsFunc(f.Params, takesObject)
}

// mayBeAlone reports whether a call of a function may be a whole input. One that is only ever a step may need others.
func (u usage) mayBeAlone(f *problem.Function) bool {
	return !involvesObjects(f) && (u.calledAlone[f] || !u.calledInSteps[f])
}

// mayBeStep reports whether a function may be called in a sequence.
func (u usage) mayBeStep(f *problem.Function) bool {
	if f.IsConstructor() && u.made[f.Name] {
		// Where the cases get these objects only from other calls, the constructor is the student's own affair.
		return u.calledInSteps[f]
	}
	return involvesObjects(f) || u.calledInSteps[f]
}
