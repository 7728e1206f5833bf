package kattis

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
)

func (im *importer) readScoring() {
	if im.scored && im.outputValidator() != nil && (im.validatorScores || !im.legacy) {
		// Scores count only in the groups that say what they are out of, and so not on samples.
		im.outputValidator().OutOf = new(0.0)
	}
	hasSecret := isWithin(im.cases[len(im.cases)-1].Name, "secret")
	if !im.scored || !hasSecret {
		im.spec.Scoring = string(problem.AllOrNothing)
		return
	}
	im.spec.Scoring = string(problem.ByGroups)
	usesGrader := im.legacy
	for _, c := range im.groupConfigs {
		// Early drafts kept the legacy grader.
		usesGrader = usesGrader || c.has("accept_score") || c.has("grader_flags") || c.has("grading")
	}
	switch {
	case usesGrader && im.validatorScores:
		im.gradeScoresOfRoot()
	case usesGrader:
		if im.outputValidator() != nil {
			im.outputValidator().OutOf = nil // the points come from accept_score, so a score is a fault
		}
		im.gradeRoot()
	default:
		im.aggregateSecret()
	}
	if im.err != nil {
		return
	}
	im.groupSamples()
	if im.totalPoints() == 0 {
		im.refuse("data", "no test case is worth any points")
	}
}

func (im *importer) totalPoints() (total float64) {
	for _, g := range im.spec.Groups {
		total += g.Points
	}
	return total
}

// addGroup makes a group of the cases under a folder that have none yet.
func (im *importer) addGroup(folder string, points float64, perCase bool, requires []string) *group {
	g := &group{Name: folder, Points: points, Requires: requires}
	if folder == "." {
		g.Name = "all"
	}
	if perCase {
		g.Scoring = string(problem.PerCase)
	}
	for _, c := range im.cases {
		if c.Group == "" && (folder == "." || isWithin(c.Name, folder)) {
			c.Group = g.Name
		}
	}
	im.spec.Groups = append(im.spec.Groups, g)
	return g
}

// groupSamples gives samples that earn nothing a group, if they are hidden or required.
func (im *importer) groupSamples() {
	first := im.cases[0]
	if !isWithin(first.Name, "sample") {
		for _, g := range im.spec.Groups {
			g.Requires = slices.DeleteFunc(slices.Clone(g.Requires), func(name string) bool { return name == "sample" })
		}
		return
	}
	if first.Group != "" {
		return
	}
	requiresSample := func(g *group) bool { return slices.Contains(g.Requires, "sample") }
	if isWithin(im.spec.Hidden[0].Name, "sample") || slices.ContainsFunc(im.spec.Groups, requiresSample) {
		im.addGroup("sample", 0, false, nil)
	}
}

// partsOf returns the folders directly in a folder that hold cases, and how many cases lie beside them.
func (im *importer) partsOf(folder string) (folders []string, cases int) {
	for _, c := range im.cases {
		rest, inside := strings.CutPrefix(c.Name, folder+"/")
		if !inside && folder != "." {
			continue
		}
		if first, _, deeper := strings.Cut(rest, "/"); deeper {
			folders = append(folders, path.Join(folder, first))
		} else {
			cases++
		}
	}
	return slices.Compact(folders), cases
}

// aggregation is how a group is scored in 2025-09. Its points are NaN if they are unbounded.
type aggregation struct {
	points   float64
	mode     string
	requires []string
}

func (im *importer) readAggregation(folder, defaultMode string, defaultPoints float64) aggregation {
	c := im.groupConfig(folder)
	pointsKey, modeKey := "max_score", "score_aggregation"
	if c.has("scoring") { // as the drafts wrote it
		c = c.section("scoring")
		modeKey = "aggregation"
		if !c.has(pointsKey) {
			pointsKey = "score"
		}
	}
	a := aggregation{points: math.NaN(), mode: cmp.Or(c.text(modeKey), defaultMode), requires: c.words("require_pass")}
	if c.text(pointsKey) != "unbounded" {
		a.points = c.number(pointsKey, defaultPoints)
	}
	if !slices.Contains([]string{"pass-fail", "sum", "min"}, a.mode) {
		c.refuse(modeKey, "expected pass-fail, sum or min, found %q", a.mode)
	}
	return a
}

func (im *importer) aggregateSecret() {
	secret := im.readAggregation("secret", "sum", 100)
	folders, cases := im.partsOf("secret")
	groups := slices.DeleteFunc(slices.Clone(folders), func(name string) bool { return im.groupConfig(name) == nil })
	if len(groups) == 0 || secret.mode == "pass-fail" {
		im.addAggregated("secret", secret, secret.requires)
		return
	}
	if cases > 0 || len(groups) < len(folders) {
		im.refuse("data/secret", "it has both groups and cases that are in no group")
	} else if secret.mode == "min" {
		im.refuse("data/secret", "the least of several groups' scores is not supported")
	}
	total := 0.0
	for i, name := range groups {
		a := im.readAggregation(name, "pass-fail", math.NaN())
		file := im.groupConfig(name).file
		if math.IsNaN(a.points) && !math.IsNaN(secret.points) {
			im.refuse(file, "the group has no max_score")
		}
		for _, required := range a.requires {
			if required != "sample" && !slices.Contains(groups[:i], required) {
				im.refuse(file, "require_pass: %s is not an earlier group", required)
			}
		}
		im.refuseSubgroups(name)
		im.addAggregated(name, a, slices.Concat(secret.requires, a.requires))
		total += a.points
	}
	if math.Abs(total-secret.points) > 1e-6 {
		im.warn("data/secret", "the problem is worth its groups' %v points, though max_score is %v",
			total, secret.points)
	}
}

// refuseSubgroups refuses scoring that is set beneath a group, as the drafts allowed.
func (im *importer) refuseSubgroups(group string) {
	folders, _ := im.partsOf(group)
	for _, folder := range folders {
		c := im.groupConfig(folder)
		if slices.ContainsFunc([]string{"scoring", "max_score", "score_aggregation", "require_pass"}, c.has) {
			im.refuse(c.file, "scoring within the group %s is not supported", group)
		}
		im.refuseSubgroups(folder)
	}
}
