package policy

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/judge/judge/internal/class/manual"
	"github.com/judge/judge/internal/problem"
)

// byHand is what markers have given to the attempt that counts.
type byHand struct {
	// Mark and shared are empty if they were given to another attempt.
	manual.Mark
	shared   []manual.Shared
	state    manual.State
	comments []manual.Comment

	rubricScore   float64
	rubricReasons []string
	// pending, if set, tells the student why there can be no score yet. note is for the instructor.
	pending, note string
}

// AwaitsMarker is the Pending of a mark that lacks only what a person gives.
const AwaitsMarker = "A part of it is marked by hand, and is still to come."

const notYetMarked = "not yet marked for "

// IsUnmarkedNote reports whether one of a student's notes only says that a rubric is still to be marked.
func IsUnmarkedNote(note string) bool {
	_, afterProblem, _ := strings.Cut(note, ": ")
	return strings.HasPrefix(afterProblem, notYetMarked)
}

func readByHand(p *problem.Problem, work Work, counted *Attempt) byHand {
	if !work.Manual.IsFor(counted.HandIn()) && !work.Manual.IsBlank() {
		return outdated(p, work)
	}
	hand := byHand{Mark: work.Manual, shared: work.Shared, comments: slices.Clone(work.Manual.Comments)}
	for _, shared := range work.Shared {
		// The text of one with an adjustment is among the reasons.
		if shared.Add == nil || hand.Score != nil {
			hand.comments = append(hand.comments, manual.Comment{Text: shared.Text})
		}
	}
	unmarked := hand.readRubric(p)
	isRead := !hand.IsZero() && hand.IsFor(counted.HandIn())
	// Where there is no work, there is nothing to give points to, unless a marker has begun to.
	needsRubric := hand.Score == nil && (counted != nil || len(unmarked) < len(p.Rubric))
	switch {
	case needsRubric && len(unmarked) > 0:
		hand.state = manual.Unmarked
		hand.pending = AwaitsMarker
		hand.note = notYetMarked + strings.Join(unmarked, ", ") + ", so there is no score"
	case isRead:
		hand.state = manual.Marked
	case counted != nil:
		hand.state = manual.Unmarked
	}
	return hand
}

// outdated sets aside what was given to another attempt. Whether its points still hold is for a marker to say.
func outdated(p *problem.Problem, work Work) byHand {
	const changed = "the hand-in changed after it was marked by hand, so "
	adjusts := func(shared manual.Shared) bool { return shared.Add != nil }
	given := work.Manual
	if len(p.Rubric) == 0 && given.Score == nil && given.Add == nil && !slices.ContainsFunc(work.Shared, adjusts) {
		return byHand{state: manual.Outdated, note: changed + "its comments are left out"}
	}
	return byHand{state: manual.Outdated, pending: AwaitsMarker, note: changed + "there is no score; mark it again"}
}

// FitRubric returns the rubric points of a mark that still count. The others are for an item that has since been
// removed or made smaller, and misfits says so of each.
func FitRubric(p *problem.Problem, mark manual.Mark) (fitting map[string]*big.Rat, misfits []string) {
	if len(mark.Rubric) == 0 {
		return nil, nil
	}
	fitting = map[string]*big.Rat{}
	for _, name := range slices.Sorted(maps.Keys(mark.Rubric)) {
		given := mark.Rubric[name]
		i := slices.IndexFunc(p.Rubric, func(item problem.RubricItem) bool { return item.Name == name })
		switch {
		case i < 0:
			const format = "%s was given %v, and is no longer in the rubric"
			misfits = append(misfits, fmt.Sprintf(format, name, problem.Round(given)))
		case given.Cmp(p.Rubric[i].Points) > 0:
			most := problem.Round(p.Rubric[i].Points)
			const format = "%s was given %v, and is now worth %v; mark it again"
			misfits = append(misfits, fmt.Sprintf(format, name, problem.Round(given), most))
		default:
			fitting[name] = given
		}
	}
	return fitting, misfits
}

// readRubric adds up the items that are marked, and returns the names of the others.
func (h *byHand) readRubric(p *problem.Problem) (unmarked []string) {
	fitting, _ := FitRubric(p, h.Mark)
	for _, item := range p.Rubric {
		given := fitting[item.Name]
		if given == nil {
			unmarked = append(unmarked, item.Name)
			continue
		}
		points := problem.RoundOutOf(given, item.Points)
		h.rubricScore = Total(h.rubricScore, points)
		reason := fmt.Sprintf("%s: %v of %v", item.Label(), points, problem.Round(item.Points))
		h.rubricReasons = append(h.rubricReasons, reason)
	}
	return unmarked
}

// adjust replaces a score, or adds to it.
func (h byHand) adjust(score exactScore) exactScore {
	if h.Score != nil {
		return exactScore{final: h.Score, beforePenalty: h.Score, reasons: []string{"set by hand: " + h.Reason}}
	}
	if h.Add == nil && len(h.shared) == 0 {
		return score
	}
	sum := new(big.Rat)
	add := func(points *big.Rat, reason string) {
		if points != nil {
			sum.Add(sum, points)
			score.reasons = append(score.reasons, fmt.Sprintf("%+g by hand: %s", problem.Round(points), reason))
		}
	}
	for _, shared := range h.shared {
		add(shared.Add, shared.Text)
	}
	add(h.Add, h.Reason)
	score.final = addStoppingAtZero(score.final, sum)
	score.beforePenalty = addStoppingAtZero(score.beforePenalty, sum)
	return score
}

func addStoppingAtZero(score, points *big.Rat) *big.Rat {
	sum := new(big.Rat).Add(score, points)
	if sum.Sign() < 0 {
		return new(big.Rat)
	}
	return sum
}
