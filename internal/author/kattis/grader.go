package kattis

import (
	"path"
	"slices"
)

// grader is the legacy format's default grader, as it is set up for one folder.
type grader struct {
	folder, mode string
	// lenient says that the folder is accepted though a part of it fails. One that is not accepted scores nothing.
	lenient, ignoresSample, stopsAtFailure bool
	caseScore                              float64
	folders                                []string
	cases                                  int
}

func (im *importer) readGrader(folder string) grader {
	configs := im.configsFrom(folder)
	where := path.Join("data", folder)
	g := grader{
		folder: folder, mode: "sum", caseScore: configs.number("accept_score", 1),
		stopsAtFailure: !slices.Contains(configs.words("on_reject"), "continue"),
	}
	g.folders, g.cases = im.partsOf(folder)
	configs.find("range") // it only bounds what the other keys give
	if slices.Contains(configs.words("grading"), "custom") {
		im.refuse(where, "custom graders are not supported")
	} else if configs.number("reject_score", 0) != 0 {
		im.refuse(where, "a reject_score other than 0 is not supported")
	}
	var always, ifAny bool
	for _, flag := range configs.words("grader_flags") {
		switch flag {
		case "sum", "avg", "min", "max":
			g.mode = flag
		case "worst_error", "no_errors", "first_error", "always_accept":
			always = flag == "always_accept"
		case "accept_if_any_accepted":
			ifAny = true
		case "ignore_sample":
			g.ignoresSample = true
		default:
			im.refuse(where, "the grader flag %q is not known", flag)
		}
	}
	g.lenient = always || ifAny
	return g
}

func (im *importer) refuseGrader(g grader) {
	im.refuse(path.Join("data", g.folder),
		"its on_reject and grader_flags give scores that the judge's groups cannot express")
}

// fullScore is what a folder earns if all its cases pass.
func (im *importer) fullScore(g grader) float64 {
	scores := slices.Repeat([]float64{g.caseScore}, g.cases)
	sum := g.caseScore * float64(g.cases)
	for _, folder := range g.folders {
		score := im.fullScore(im.readGrader(folder))
		scores = append(scores, score)
		sum += score
	}
	switch {
	case len(scores) == 0 || g.mode == "sum":
		return sum
	case g.mode == "avg":
		return sum / float64(len(scores))
	case g.mode == "min":
		return slices.Min(scores)
	}
	return slices.Max(scores)
}

// isStrict reports whether any failed case under a folder fails the folder.
func (im *importer) isStrict(g grader) bool {
	isLenient := func(folder string) bool { return !im.isStrict(im.readGrader(folder)) }
	return !g.lenient && !slices.ContainsFunc(g.folders, isLenient)
}

func (im *importer) gradeRoot() {
	root := im.readGrader(".")
	sample := im.readGrader("sample")
	secret := im.readGrader("secret")
	switch {
	case root.ignoresSample || len(root.folders) == 1:
		im.grade(secret, 1, nil)
	case !root.lenient && root.mode == "sum" && im.isStrict(sample) && im.fullScore(sample) == 0:
		im.grade(secret, 1, []string{"sample"})
	default:
		im.grade(root, 1, nil)
	}
}

// grade adds the groups that score a folder as its grader would, times a scale.
func (im *importer) grade(g grader, scale float64, requires []string) {
	where := path.Join("data", g.folder)
	full := im.fullScore(g)
	switch {
	case im.isStrict(g) || full == 0 || g.mode == "min" && len(g.folders) == 0:
		if len(g.folders) > 1 && full > 0 {
			im.warn(where, "it scores all or nothing, "+
				"since its grader_flags have neither accept_if_any_accepted nor always_accept")
		}
		im.addGroup(g.folder, scale*full, false, requires)
		return
	case !g.lenient || g.mode == "min" || g.mode == "max" || g.stopsAtFailure && (g.cases > 0 || g.mode == "avg"):
		im.refuseGrader(g)
		return
	case g.mode == "avg":
		scale /= float64(g.cases + len(g.folders))
	}
	for i, folder := range g.folders {
		part := im.readGrader(folder)
		im.grade(part, scale, requires)
		if g.stopsAtFailure && i < len(g.folders)-1 {
			if !im.isStrict(part) {
				im.refuse(where, "on_reject: break after a group that may pass in part is not supported")
			}
			requires = []string{folder}
		}
	}
	if g.cases > 0 {
		im.addGroup(g.folder, scale*g.caseScore*float64(g.cases), true, requires)
	}
}
