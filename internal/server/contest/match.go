package contest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/stress/generate"
	"github.com/judge/judge/internal/util/yamlnode"
	"github.com/judge/judge/internal/util/yamltime"
)

// A match is a falling contest with a challenge phase.

// ChallengeGain is what a successful challenge earns, and ChallengeCost what one that fails costs.
const (
	ChallengeGain = 50
	ChallengeCost = 25
)

// Phase is how far an event has come.
type Phase string

// The phases. Only a match has an Intermission, and is Challenging.
const (
	NotBegun     Phase = "not begun"
	Coding       Phase = "coding"
	Intermission Phase = "intermission"
	Challenging  Phase = "challenge"
	Over         Phase = "over"
)

// IsMatch reports whether there is a challenge phase.
func (e *Event) IsMatch() bool { return e.Challenge > 0 }

// ChallengeStart is when a match's challenge phase begins: once nobody is coding any more, even with extra time.
func (e *Event) ChallengeStart() time.Time { return e.Closes().Add(e.Intermission) }

// ChallengeEnd is when a match is over.
func (e *Event) ChallengeEnd() time.Time { return e.ChallengeStart().Add(e.Challenge) }

// PhaseAt returns the phase at some time. Each includes the moment at which it ends.
func (e *Event) PhaseAt(now time.Time) Phase {
	switch {
	case !e.HasBegun(now):
		return NotBegun
	case e.IsOver(now):
		return Over
	case !e.IsMatch() || !now.After(e.Closes()):
		return Coding
	case !now.After(e.ChallengeStart()):
		return Intermission
	}
	return Challenging
}

// ShowsSolutions reports whether competitors may read each other's.
func (e *Event) ShowsSolutions(now time.Time) bool {
	return e.IsMatch() && now.After(e.ChallengeStart())
}

// Solution returns the attempt of a competitor's that counts in a match, or nil. It goes by the samples alone, and so
// gives nothing away.
func (effort Effort) Solution() *model.Submission {
	for i, s := range slices.Backward(effort.Submissions) {
		if s.SampleVerdict != result.CE && s.SampleVerdict != result.JE {
			return &effort.Submissions[i]
		}
	}
	return nil
}

// WhyNoChallenge says why a solution cannot be challenged, or returns "". One that has no points has none to lose.
func WhyNoChallenge(s model.Submission) string {
	switch {
	case s.Fell == model.ToChallenge:
		return "This solution has fallen to a challenge already."
	case s.SampleVerdict == "":
		return "This solution is still being judged. Try again soon."
	case s.SampleVerdict != result.AC:
		return "This solution fails the samples, so it has no points to lose."
	}
	return ""
}

// Challenges counts a competitor's.
type Challenges struct{ Succeeded, Failed int }

// Points is what they add to the total.
func (c Challenges) Points() float64 {
	return float64(c.Succeeded*ChallengeGain - c.Failed*ChallengeCost)
}

// countChallenges returns each challenger's up to some time.
func countChallenges(all []model.Challenge, now time.Time) map[int64]Challenges {
	counts := map[int64]Challenges{}
	for _, c := range all {
		count := counts[c.User]
		switch {
		case c.Time.After(now):
		case c.Outcome == model.Succeeded:
			count.Succeeded++
		case c.Outcome == model.Failed:
			count.Failed++
		}
		counts[c.User] = count
	}
	return counts
}

func (e *Event) readChallenge(fields yamlnode.Fields) {
	if e.Board != Falling {
		fields.Forbid("has no effect without scoreboard: falling", "challenge", "intermission")
		return
	}
	if !fields.Has("challenge") {
		fields.Forbid("has no effect without challenge", "intermission")
		return
	}
	e.Challenge = yamltime.Span(fields.Get("challenge"), 0)
	e.Intermission = yamltime.Span(fields.Get("intermission"), 0)
	if e.Challenge == 0 {
		fields.Get("challenge").Expected("a time above 0")
	}
}

// checkChallengeable records a fault if nothing could answer or check a challenge's input.
func (e *Event) checkChallengeable(p *problem.Problem, listed yamlnode.Node) {
	references, err := p.References()
	isAccepted := func(r problem.Reference) bool { return r.Expected == string(result.AC) }
	unbounded, open := findUnbounded(p)
	switch {
	case err != nil:
		listed.Failf("%v", err)
	case !p.TakesQuestions():
		listed.Failf("%s cannot be challenged, since it has an interactor, or no sample outside a suite", p.ID)
	case p.WritesFiles():
		listed.Failf("%s cannot be challenged, since nothing says which files a new input should have written", p.ID)
	case p.HasCalls() && !makesCalls(p):
		listed.Failf("%s cannot be challenged, since its cases bring more than their arguments, "+
			"or its smallest input is too large", p.ID)
	case !slices.ContainsFunc(references, isAccepted):
		listed.Failf("%s cannot be challenged, since it has no accepted reference to give the answer; "+
			"put one in reference/%[1]s/", p.ID)
	case !p.HasCalls() && len(p.Validators) == 0:
		listed.Failf("%s cannot be challenged, since it has no validator to check an input with", p.ID)
	case unbounded != "":
		listed.Failf("%s cannot be challenged, since %s has no bounds to check an input with", p.ID, unbounded)
	case len(open) > 0:
		e.Warnings = append(e.Warnings, fmt.Sprintf("%s: in %s, a challenge may have any size or length for %s",
			listed.Position(), p.ID, strings.Join(open, ", ")))
	}
}

// makesCalls reports whether arguments alone make a new input.
func makesCalls(p *problem.Problem) bool {
	_, err := generate.NewCalls(p)
	return err == nil
}

// findUnbounded names a function that needs bounds and has none at all, and the parameters that lack some.
func findUnbounded(p *problem.Problem) (function string, open []string) {
	for _, f := range p.Callables() {
		hasBounds := len(f.Where) > 0
		before := len(open)
		for _, param := range f.Params {
			hasBounds = hasBounds || param.Bounds.Describe(param.Type) != ""
			if param.Bounds.IsOpen(param.Type) {
				open = append(open, param.Name)
			}
		}
		if !hasBounds && len(open) > before {
			return f.Name, nil
		}
	}
	return "", open
}
