package kattis

import (
	"context"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/engine/result"
	"github.com/judge/judge/internal/problem"
)

// This file makes the groups of a package whose output validator gives the scores.

// trialScore is the most that a case may score while the real bound is not known.
const trialScore = 1e15

// openGroup is a group whose highest score the package does not state.
type openGroup struct {
	*group
	// scale turns the validator's scores into points, and best is the highest score that is known.
	scale, best float64
}

// outputValidator returns nil if the package has none.
func (im *importer) outputValidator() *program {
	if im.interactive {
		return im.spec.Interactor
	}
	return im.spec.Checker
}

// addOpenGroup adds a group whose points are set once the accepted submissions have been run.
func (im *importer) addOpenGroup(g *group, scale, least float64) {
	g.Points = 1
	g.OutOf = trialScore
	im.openGroups = append(im.openGroups, &openGroup{group: g, scale: scale, best: least})
}

// statedMaximum returns the top of a legacy folder's range, or NaN if it has none.
func (im *importer) statedMaximum(folder string) float64 {
	c := im.groupConfig(folder)
	if c.has("range") {
		bounds := c.words("range")
		if len(bounds) != 2 {
			c.refuse("range", "expected two numbers")
			return 0
		}
		top, err := strconv.ParseFloat(bounds[1], 64)
		if err != nil || top < 0 {
			c.refuse("range", "expected two numbers, of which the second is 0 or more")
		}
		if !math.IsInf(top, 1) {
			return top
		}
	}
	if folder == "." {
		return math.NaN()
	}
	if folder == "sample" {
		if im.readGrader(folder).caseScore == 0 {
			return 0
		}
		return math.NaN()
	}
	// A folder that alone makes up the score of the one above it has the same range.
	above := im.readGrader(path.Dir(folder))
	isAlone := len(above.folders) == 1 && above.cases == 0
	if folder == "secret" && !isAlone {
		isAlone = above.ignoresSample || above.mode == "sum" && im.statedMaximum("sample") == 0
	}
	if isAlone {
		return im.statedMaximum(above.folder)
	}
	return math.NaN()
}

// gradeScoresOfRoot is gradeRoot for scores that come from the validator.
func (im *importer) gradeScoresOfRoot() {
	root := im.readGrader(".")
	if root.ignoresSample {
		root = im.readGrader("secret")
	}
	im.gradeScores(root, 1)
}

// gradeScores adds the groups that score a folder as its grader would, times a scale, and returns them.
func (im *importer) gradeScores(g grader, scale float64) (groups []*group) {
	if len(g.folders) == 0 || im.isOneSum(g) {
		return []*group{im.addScoredGroup(g, scale)}
	}
	picksOne := len(g.folders) > 1 && (g.mode == "min" || g.mode == "max")
	if g.cases > 0 || picksOne || g.mode == "avg" && g.lenient && g.stopsAtFailure {
		im.refuseGrader(g)
		return nil
	}
	if g.mode == "avg" {
		scale /= float64(len(g.folders))
	}
	// mustPass has the groups so far in which one failed case fails this folder, or stops it.
	var mustPass []*group
	for i, folder := range g.folders {
		part := im.readGrader(folder)
		added := im.gradeScores(part, scale)
		if g.stopsAtFailure {
			require(added, mustPass)
		}
		groups = append(groups, added...)
		if im.isStrict(part) {
			mustPass = append(mustPass, added...)
		} else if g.stopsAtFailure && i < len(g.folders)-1 {
			im.refuseGrader(g)
		}
	}
	if !g.lenient {
		require(groups, mustPass)
	}
	return groups
}

// require makes each of some groups require the others.
func require(groups, others []*group) {
	for _, g := range groups {
		for _, other := range others {
			if other != g && !slices.Contains(g.Requires, other.Name) {
				g.Requires = append(g.Requires, other.Name)
			}
		}
	}
}

// isOneSum reports whether a folder is best made one group: it adds up all its cases, if all pass, and it
// states a bound where a folder within it does not.
func (im *importer) isOneSum(g grader) bool {
	isOpen := func(folder string) bool { return math.IsNaN(im.statedMaximum(folder)) }
	hasOpenPart := slices.ContainsFunc(g.folders, isOpen) && !isOpen(g.folder)
	return im.isStrict(g) && im.addsUp(g) && (hasOpenPart || g.cases > 0)
}

func (im *importer) addsUp(g grader) bool {
	differs := func(folder string) bool { return !im.addsUp(im.readGrader(folder)) }
	return g.mode == "sum" && !slices.ContainsFunc(g.folders, differs)
}

func (im *importer) addScoredGroup(g grader, scale float64) *group {
	most := im.statedMaximum(g.folder)
	added := im.addGroup(g.folder, scale*most, false, nil)
	added.AllMustPass = !g.lenient
	if most == 0 {
		return added
	}
	switch {
	case g.cases == 1 && len(g.folders) == 0 || g.mode == "min":
		added.Scoring = string(problem.Lowest)
	case g.mode == "max" || g.lenient && g.stopsAtFailure:
		im.refuseGrader(g)
	case g.mode == "avg":
		added.Scoring = string(problem.PerCase)
	default:
		added.Scoring = string(problem.Sum)
	}
	added.OutOf = most
	added.DefaultScore = new(g.caseScore)
	if math.IsNaN(most) {
		least := im.configsFrom(g.folder).number("accept_score", 0)
		if added.Scoring == string(problem.Sum) {
			least *= float64(g.cases)
		}
		im.addOpenGroup(added, scale, least)
	}
	return added
}

// addAggregated adds a group of the later formats, in which any output validator may give scores.
func (im *importer) addAggregated(folder string, a aggregation, requires []string) {
	g := im.addGroup(folder, a.points, a.mode == "sum", requires)
	isOpen := math.IsNaN(a.points)
	if isOpen && (im.outputValidator() == nil || a.mode == "pass-fail") {
		im.refuse(path.Join("data", folder), "the group has no max_score, and no output validator gives its score")
	}
	if im.outputValidator() == nil {
		return
	}
	if a.mode == "min" {
		g.Scoring = string(problem.Lowest)
	}
	g.OutOf = a.points
	if isOpen {
		if a.mode == "sum" {
			g.Scoring = string(problem.Sum)
		}
		im.addOpenGroup(g, 1, 0)
	} else if a.mode == "sum" {
		g.OutOf /= float64(im.countCases(g))
	}
}

func (im *importer) countCases(g *group) (count int) {
	for _, c := range im.cases {
		if c.Group == g.Name {
			count++
		}
	}
	return count
}

// noteScores raises the open groups' best scores to those of one submission.
func (im *importer) noteScores(r *result.Result) {
	scores := map[string]float64{}
	for _, c := range r.Cases {
		if c.Score != nil {
			scores[c.Name] = *c.Score
		}
	}
	for _, g := range im.openGroups {
		sum := 0.0
		for _, c := range im.cases {
			if c.Group == g.Name {
				sum += scores[c.Name]
				g.best = max(g.best, scores[c.Name])
			}
		}
		if g.Scoring == string(problem.Sum) {
			g.best = max(g.best, sum)
		}
	}
}

// deriveMaximums makes each open group worth the best score that an accepted submission gets in it.
func (im *importer) deriveMaximums(ctx context.Context, e *engine.Engine, p *problem.Problem) error {
	for _, ref := range im.references {
		if path.Dir(ref.name) != "accepted" {
			continue
		}
		r, err := im.run(ctx, e, p, ref)
		if err != nil {
			return err
		}
		if r.Verdict == result.JE && !r.MissingToolchain {
			return JudgeError{fmt.Errorf("%s: submissions/%s: %s", im.Package, ref.name, r.Message)}
		}
		im.noteScores(r)
	}
	for _, g := range im.openGroups {
		g.OutOf = g.best
		g.Points = g.scale * g.best
		im.warn("data", "the package states no highest score for %s, so it is worth the best that is known, %v; "+
			"to change that, edit the group's points and out_of", g.Name, g.Points)
	}
	if im.totalPoints() == 0 {
		im.refuse("data", "the package states no highest score, and no accepted submission gives one; "+
			"set range or max_score")
	}
	return im.err
}
