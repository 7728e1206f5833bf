package engine

import (
	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/value"
)

const (
	// mostMarkedSteps bounds the steps that are marked only so that a failure can leave out the prints of later ones.
	// Each marker costs the submission a system call.
	mostMarkedSteps = 1000
	// An iterable is taken for endless after leastItemLimit items, or after some multiple of that if the answer is
	// long. So the limit tells a submission next to nothing of the answer.
	leastItemLimit, itemLimitFactor = 1000, 10
	// unknownItemLimit holds where the answer is not known.
	unknownItemLimit = 1_000_000
)

// The replies to steps and their markers are not the program's prints, so they get room beyond the limit on output.
// The first errors of a run come with whole traces, and later ones with a line or two.
const roomForTraces, roomForEachStep = 4 << 20, 1 << 10

func roomForReplies(c *problem.Case) int64 {
	if len(c.Steps) == 0 {
		return 0
	}
	return roomForTraces + roomForEachStep*int64(len(c.Steps))
}

// script returns what a driver is told of a case.
func (p *program) script(c *problem.Case) language.Script {
	script := language.Script{MostItems: leastItemLimit}
	if len(c.Steps) > 0 && len(c.Steps) <= mostMarkedSteps {
		script.Marker = language.CallMarker
	}
	for _, call := range c.Calls() {
		f := call.Call.Function
		script.Calls = append(script.Calls, call.Call)
		if f.Prints {
			script.Marker = language.CallMarker
		}
		if f.Returns.Kind != value.KindIterable {
			continue
		}
		items, isKnown := value.Items(call.Returns)
		if !isKnown && call.Raises == nil || p.checker != nil {
			script.MostItems = max(script.MostItems, unknownItemLimit)
		}
		for script.MostItems < 2*len(items) {
			script.MostItems *= itemLimitFactor
		}
	}
	return script
}
