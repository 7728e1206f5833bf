package kattis

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

// reference is an entry of expected.yaml.
type reference struct {
	// name is its path under submissions/, and under reference/<id>/.
	name     string
	Language string         `yaml:"language"`
	Rules    []problem.Rule `yaml:"rules"`
	// timed has the rules whose cases bound the time limit from below.
	timed []problem.Rule
}

// demand is a rule in the format's verdicts, with what it says of the time limit.
type demand struct {
	problem.Rule
	useForTime string
}

// ourVerdicts spells out the format's. It has none for a broken limit on memory or output.
var ourVerdicts = map[string][]string{"AC": {"AC"}, "WA": {"WA"}, "TLE": {"TLE"}, "RTE": {"RE", "MLE", "OLE"}}

// defaultRule returns what a folder of submissions/ demands, and whether the format has that folder.
func (im *importer) defaultRule(folder string) (problem.Rule, bool) {
	rule := func(permitted, required string) problem.Rule {
		return problem.Rule{Permitted: strings.Fields(permitted), Required: strings.Fields(required)}
	}
	rules := map[string]problem.Rule{
		"accepted":            rule("AC", ""),
		"rejected":            rule("", "WA TLE RE MLE OLE"),
		"wrong_answer":        rule("AC WA", "WA"),
		"time_limit_exceeded": rule("AC TLE", "TLE"),
		"run_time_error":      rule("AC RE MLE OLE", "RE MLE OLE"),
		"brute_force":         rule("AC TLE RE MLE OLE", "TLE RE MLE OLE"),
	}
	if im.legacy { // where OLE is a verdict of its own, and no crash
		rules["wrong_answer"] = rule("AC WA OLE", "WA")
		rules["time_limit_exceeded"] = rule("AC WA TLE OLE", "TLE")
		rules["run_time_error"] = rule("", "RE MLE")
	}
	if im.legacy && im.scored {
		// The format's own tools leave a group at its first failure, so authors never see what the later cases get.
		rules["wrong_answer"] = rule("", "WA")
		rules["time_limit_exceeded"] = rule("", "TLE")
	}
	if im.scored && (im.legacy || im.report.Format == draftFormat) {
		rules["partially_accepted"] = problem.Rule{Partial: true}
	}
	r, known := rules[folder]
	return r, known
}

// pattern is an entry of submissions.yaml.
type pattern struct {
	glob                 string
	language, entrypoint string
	// whole is about all cases, and parts about some.
	whole   demand
	parts   []demand
	matched bool
}

func (im *importer) readSubmissions() {
	var patterns []*pattern
	if !im.legacy {
		file := im.readConfig("submissions/submissions.yaml")
		for _, glob := range file.keys() {
			patterns = append(patterns, im.readPattern(glob, file.section(glob)))
		}
	}
	for _, name := range im.list(im.list("submissions")...) {
		if err := im.readSubmission(name, patterns); err != nil {
			im.leaveOut(name, "%v", err)
		}
	}
	for _, p := range patterns {
		if !p.matched {
			im.warn("submissions/submissions.yaml", "%s matches no submission", p.glob)
		}
	}
}

func (im *importer) readPattern(glob string, c *config) *pattern {
	p := &pattern{
		glob:       glob,
		language:   c.text("language"),
		entrypoint: c.text("entrypoint"),
		whole:      im.readDemand(c, nil),
	}
	for _, key := range c.keys() {
		if c.kind(key) != yaml.MappingNode || key == "authors" {
			continue
		}
		var scopes []string
		for _, one := range im.cases {
			if scope := matchedPart(key, one.Name); scope != "" {
				scopes = append(scopes, scope)
			}
		}
		if len(scopes) == 0 {
			c.refuse(key, "this matches no test case or group")
		}
		scopes = slices.Compact(scopes)
		d := im.readDemand(c.section(key), scopes)
		score := d.Score
		d.Score = nil
		p.parts = append(p.parts, d)
		for _, scope := range scopes {
			switch {
			case score == nil:
			case slices.ContainsFunc(im.spec.Groups, func(g *group) bool { return g.Name == scope }):
				p.parts = append(p.parts, demand{Rule: problem.Rule{Score: score, Group: scope}})
			case scope == "secret":
				p.parts = append(p.parts, demand{Rule: problem.Rule{Score: score}})
			default:
				im.leaveOut(c.file, "the score of %s in %s, which is not scored as a group", glob, scope)
			}
		}
	}
	return p
}

func (im *importer) readDemand(c *config, scopes []string) demand {
	verdicts := func(key string) (ours []string) {
		for _, verdict := range c.words(key) {
			if ourVerdicts[verdict] == nil {
				c.refuse(key, "expected AC, WA, TLE or RTE, found %q", verdict)
			}
			ours = append(ours, ourVerdicts[verdict]...)
		}
		return ours
	}
	d := demand{
		Rule: problem.Rule{
			Cases:     scopes,
			Permitted: verdicts("permitted"),
			Required:  verdicts("required"),
			Message:   c.text("message"),
		},
		useForTime: strings.ToLower(c.text("use_for_time_limit")),
	}
	if bounds := c.words("score"); len(bounds) > 0 {
		least, leastOK := parseAmount(bounds[0])
		most, mostOK := parseAmount(bounds[len(bounds)-1])
		d.Score = []float64{least, most}
		if !leastOK || !mostOK || least > most || len(bounds) > 2 {
			c.refuse("score", "expected a number, or the least and the most")
		}
	}
	return d
}

// readSubmission returns why the submission is left out, if it is.
func (im *importer) readSubmission(file string, patterns []*pattern) error {
	name := strings.TrimPrefix(file, "submissions/")
	rule, known := im.defaultRule(path.Dir(name))
	if annotated, found := im.annotatedRule(file); found {
		if annotated.Verdict == nil && annotated.Permitted == nil {
			rule.Score = annotated.Score
		} else {
			rule = annotated
		}
		known = true
	}
	demands := []demand{{Rule: rule}}
	var code, entrypoint string
	for _, p := range patterns {
		matches := func(f string) bool { return matchedPart(p.glob, strings.TrimPrefix(f, "submissions/")) != "" }
		if !slices.ContainsFunc(im.walk(file), matches) {
			continue
		}
		p.matched = true
		code = cmp.Or(p.language, code)
		entrypoint = cmp.Or(p.entrypoint, entrypoint)
		whole := p.whole
		if p.glob == path.Dir(name) { // the folder's own name replaces its defaults, key by key
			if whole.Permitted == nil {
				whole.Permitted = rule.Permitted
			}
			if whole.Required == nil {
				whole.Required = rule.Required
			}
			whole.Partial = rule.Partial
			whole.Verdict = rule.Verdict
			demands[0] = demand{}
		}
		demands = append(demands, whole)
		demands = append(demands, p.parts...)
	}
	if !known && im.legacy {
		return fmt.Errorf("the format gives no verdict for the folder %s", path.Dir(name))
	}
	l, err := im.submissionLanguage(file, code, entrypoint)
	if err != nil {
		return err
	}
	if err := im.checkPython3(file); err != nil {
		return err
	}
	im.copySource(file, path.Join("reference", im.ID, name))
	im.references = append(im.references, im.newReference(name, l, demands))
	return nil
}

func (im *importer) submissionLanguage(file, code, entrypoint string) (l *language.Language, err error) {
	if code == "" {
		if l, err = im.languageOf(file); err != nil {
			return nil, err
		}
	} else {
		l = im.findLanguage(code)
		if l == nil {
			return nil, fmt.Errorf("the judge lacks its language, %s", code)
		}
	}
	sources := slices.DeleteFunc(im.walk(file), func(name string) bool { return !l.Owns(name) })
	switch {
	case !im.allows(l):
		return nil, fmt.Errorf("the problem does not allow %s", l.Name)
	case len(sources) > 1 && entrypoint != "" && !mainFile().MatchString(entrypoint+"."):
		return nil, errors.New("an entrypoint other than main is not supported")
	}
	return l, nil
}

func (im *importer) newReference(name string, l *language.Language, demands []demand) *reference {
	r := &reference{name: name, Language: l.ID}
	var rules []problem.Rule
	for _, d := range demands {
		rules = append(rules, d.Rule)
	}
	accepted := problem.TypicalVerdict(rules) == "AC"
	for _, d := range demands {
		switch d.useForTime {
		case "lower":
			r.Rules = append(r.Rules, problem.Rule{Cases: d.Cases, Permitted: strings.Fields("AC WA RE MLE OLE")})
		case "upper":
			r.Rules = append(r.Rules, problem.Rule{Cases: d.Cases, Required: []string{"TLE"}})
		}
		neverSlow := len(d.Permitted) > 0 && !slices.Contains(d.Permitted, "TLE")
		// An annotation may allow an accepted submission another verdict, and it still sets the limit.
		if path.Dir(name) == "accepted" && len(d.Verdict) > 0 {
			neverSlow = !slices.Contains(d.Verdict, "TLE")
		}
		mayBeTimed := accepted || path.Dir(name) == "accepted" || !im.legacy
		if d.useForTime == "lower" || neverSlow && d.useForTime != "false" && mayBeTimed {
			r.timed = append(r.timed, d.Rule)
		}
		if d.Message != "" && (accepted || slices.Equal(d.Permitted, []string{"AC"})) {
			im.leaveOut("submissions/submissions.yaml",
				"the message for %s: the judge keeps none from an accepted case", name)
			d.Message = ""
		}
		if len(d.Verdict)+len(d.Permitted)+len(d.Required)+len(d.Message)+len(d.Score) > 0 || d.Partial {
			r.Rules = append(r.Rules, d.Rule)
		}
	}
	if len(r.Rules) == 0 {
		im.warn("submissions/"+name, "the package demands nothing of it, so any verdict will do")
		r.Rules = []problem.Rule{{Permitted: strings.Fields("AC WA TLE RE MLE OLE")}}
	}
	return r
}
