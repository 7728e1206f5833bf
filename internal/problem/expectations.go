package problem

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

// ExpectationsFile lies in reference/<id>/, and gives rules for references that one verdict cannot describe.
const ExpectationsFile = "expected.yaml"

// Rule is a demand on a reference's result. A part that is empty demands nothing.
type Rule struct {
	// Cases has the names of cases, or of folders of them. Empty means all.
	Cases []string `yaml:"cases,flow,omitempty"`
	// Every case must get one of Permitted, and some case one of Required.
	Permitted []string `yaml:"permitted,flow,omitempty"`
	Required  []string `yaml:"required,flow,omitempty"`
	// Verdict has those that the submission as a whole may get.
	Verdict []string `yaml:"verdict,flow,omitempty"`
	// Message must be part of what is said about some case.
	Message string `yaml:"message,omitempty"`
	// Score is the least and the most that Group, or else the whole, may earn.
	Score []float64 `yaml:"score,flow,omitempty"`
	Group string    `yaml:"group,omitempty"`
	// Partial demands some of the points, but not all.
	Partial bool `yaml:"partial,omitempty"`
}

// Covers reports whether the rule applies to a case.
func (r Rule) Covers(name string) bool {
	return len(r.Cases) == 0 || slices.ContainsFunc(r.Cases, func(scope string) bool { return isWithin(name, scope) })
}

// LooksAtCases reports whether the rule demands anything of single cases, and not only of the whole.
func (r Rule) LooksAtCases() bool { return len(r.Permitted)+len(r.Required)+len(r.Message) > 0 }

func isWithin(name, folder string) bool { return strings.HasPrefix(name+"/", folder+"/") }

// Outcome is what a rule looks at in a case's result.
type Outcome struct{ Case, Verdict, Message string }

// VerdictBreach says how the verdict of a whole submission breaks the rule, and is empty if it does not.
func (r Rule) VerdictBreach(verdict string) string {
	if len(r.Verdict) == 0 || slices.Contains(r.Verdict, verdict) {
		return ""
	}
	return fmt.Sprintf("expected %s, got %s", strings.Join(r.Verdict, " or "), verdict)
}

// Breach says how a result breaks the rule, and is empty if it does not.
func (r Rule) Breach(outcomes []Outcome, total GroupScore, groups []GroupScore) string {
	met, said := len(r.Required) == 0, r.Message == ""
	for _, o := range outcomes {
		if !r.Covers(o.Case) {
			continue
		}
		if len(r.Permitted) > 0 && !slices.Contains(r.Permitted, o.Verdict) {
			permitted := strings.Join(r.Permitted, " or ")
			return fmt.Sprintf("got %s on %s, where only %s is permitted", o.Verdict, o.Case, permitted)
		}
		met = met || slices.Contains(r.Required, o.Verdict)
		said = said || strings.Contains(o.Message, r.Message)
	}
	scope, earned := "case", total
	if len(r.Cases) > 0 {
		scope = "case of " + text.Clip(strings.Join(r.Cases, ", "), 80)
	}
	if i := slices.IndexFunc(groups, func(g GroupScore) bool { return g.Name == r.Group }); i >= 0 {
		earned = groups[i]
	}
	scored := fmt.Sprintf("scored %v", earned.Score)
	if r.Group != "" {
		scored += " in " + r.Group
	}
	const rounding = 0.005 // scores have two decimals
	switch {
	case !met:
		return fmt.Sprintf("no %s got %s", scope, strings.Join(r.Required, " or "))
	case !said:
		return fmt.Sprintf("no %s has the message %q", scope, r.Message)
	case r.Score != nil && (earned.Score < r.Score[0]-rounding || earned.Score > r.Score[1]+rounding):
		return fmt.Sprintf("%s, not from %v to %v", scored, r.Score[0], r.Score[1])
	case r.Partial && (earned.Score == 0 || earned.Score == earned.MaxScore):
		return fmt.Sprintf("%s, not a part of the %v points", scored, earned.MaxScore)
	}
	return ""
}

// TypicalVerdict returns the verdict that some rules aim at. It is AC only if they permit nothing else.
func TypicalVerdict(rules []Rule) string {
	var required, permitted []string
	for _, r := range rules {
		allPass := len(r.Cases) == 0 && slices.Equal(r.Permitted, []string{"AC"})
		if allPass || slices.Equal(r.Verdict, []string{"AC"}) {
			return "AC"
		}
		required = slices.Concat(required, r.Verdict, r.Required)
		permitted = append(permitted, r.Permitted...)
	}
	failures := slices.DeleteFunc(slices.Concat(required, permitted), func(v string) bool { return v == "AC" })
	return append(failures, "WA")[0]
}

// ruledReferences reads expected.yaml, if there is one.
func (p *Problem) ruledReferences() (references []Reference, err error) {
	dir := path.Join("reference", p.ID)
	if _, err := fs.Stat(p.Course.FS, path.Join(dir, ExpectationsFile)); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	root, err := p.Course.parse(path.Join(dir, ExpectationsFile))
	if err != nil {
		return nil, err
	}
	for _, entry := range root.Entries() {
		name := entry.Key.String()
		fields := entry.Value.Fields("language", "rules")
		reference := Reference{Name: path.Join(dir, name), Language: fields.Get("language").String()}
		if !fs.ValidPath(name) || name == "." {
			entry.Key.Expected("a path inside " + dir)
		} else if _, err := fs.Stat(p.Course.FS, reference.Name); err != nil {
			entry.Key.Failf("%v", p.Course.fileError(reference.Name, err))
		}
		for _, n := range fields.Need("rules").List() {
			reference.Rules = append(reference.Rules, p.readRule(n))
		}
		if len(reference.Rules) == 0 {
			fields.Get("rules").Failf("the list of rules is empty")
		}
		reference.Expected = TypicalVerdict(reference.Rules)
		references = append(references, reference)
	}
	return references, root.Err()
}

func (p *Problem) readRule(n yamlnode.Node) Rule {
	fields := n.Fields("cases", "permitted", "required", "verdict", "message", "score", "group", "partial")
	r := Rule{
		Cases:     fields.Get("cases").Strings(),
		Permitted: readVerdicts(fields.Get("permitted")),
		Required:  readVerdicts(fields.Get("required")),
		Verdict:   readVerdicts(fields.Get("verdict"), "CE"),
		Message:   fields.Get("message").String(),
		Group:     fields.Get("group").String(),
		Partial:   fields.Get("partial").Bool(),
	}
	for _, scope := range r.Cases {
		if !slices.ContainsFunc(p.Cases, func(c *Case) bool { return isWithin(c.Name, scope) }) {
			fields.Get("cases").Failf("no case or folder of cases is called %q", scope)
		}
	}
	if fields.Has("group") && !slices.Contains(p.groupNames(), r.Group) {
		fields.Get("group").Failf("the spec has no group %q%s", r.Group, text.Suggest(r.Group, p.groupNames()))
	}
	for _, bound := range fields.Get("score").List() {
		points, _ := bound.Amount().Float64()
		r.Score = append(r.Score, points)
	}
	if fields.Has("score") && (len(r.Score) != 2 || r.Score[0] > r.Score[1]) {
		fields.Get("score").Failf("a score is the least and the most, such as [30, 50]")
	}
	return r
}

// readVerdicts reads the verdicts of a run, and any others that are named.
func readVerdicts(list yamlnode.Node, others ...string) (verdicts []string) {
	choices := append([]string{"AC", "WA", "TLE", "MLE", "OLE", "RE"}, others...)
	for _, n := range list.List() {
		verdicts = append(verdicts, n.Choice(choices...))
	}
	return verdicts
}
