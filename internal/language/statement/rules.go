package statement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// runnerNames has what students call the runners, where a spec has another word.
var runnerNames = map[string]string{"go": "go test", "junit": "JUnit", "node": "node:test"}

// rules says in sentences how a problem is judged, where that is not the default.
func rules(p *problem.Problem) (sentences []string) {
	say := func(applies bool, format string, args ...any) {
		if applies {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	var allowed, packages, runners []string
	for _, mention := range p.Languages {
		allowed = append(allowed, mention.Name)
	}
	for _, mention := range p.Packages {
		packages = append(packages, mention.Name)
	}
	for _, suite := range p.Suites {
		name := cmp.Or(runnerNames[suite.Runner], suite.Runner)
		if !slices.Contains(runners, name) {
			runners = append(runners, name)
		}
	}
	modules := fileNames(p.Modules)
	say(len(p.Rubric) > 0, "%s", p.DescribeRubric())
	say(p.RubricOnly, "There are no tests. What you hand in is not run, and may be any kind of file.")
	say(allowed != nil, "Languages: %s.", strings.Join(allowed, ", "))
	for _, factor := range p.TimeFactors {
		say(true, "In %s the time limit is multiplied by %s.", factor.Language.Name, text.Number(factor.Factor))
	}
	say(p.Limits.Total > 0, "All the cases together may use %s s of CPU time.", text.Number(p.Limits.Total.Seconds()))
	say(runners != nil, "The tests are run with %s. Each test is a case, and the limits hold for each.",
		strings.Join(runners, " and "))
	say(p.Solution != "", "The tests look for your code in %s. A submission of one file is given that name.",
		p.Solution)
	say(p.Starters != nil, "These starter files are supplied: %s.", strings.Join(fileNames(p.Starters), ", "))
	say(packages != nil, "These Python packages can be imported: %s.", strings.Join(packages, ", "))
	say(modules != nil, "These modules are supplied: %s.", strings.Join(modules, ", "))
	sentences = append(sentences, p.SourceRules.Describe()...)
	say(p.Interactor != nil, "The problem is interactive: flush the output after each line. "+
		"A sample's input is the interactor's, not the program's.")
	say(p.WritesFiles(), "Files that you write in the current folder are judged. Close each one before the end.")
	say(slices.ContainsFunc(p.Cases, func(c *problem.Case) bool { return c.Exit != nil }),
		"The exit status is judged. An uncaught error is a crash, whatever status it gives.")
	say(p.Checker != nil, "A checker judges the answer, so others than those shown may be right.")
	say(p.OutputRules.Tolerance != nil, "Floats must be right to within %g, absolute or relative.",
		p.ValueRules.Tolerance)
	say(p.ValueRules.AnyOrder, "The items of the result may be in any order.")
	say(p.IgnorePrompts, "The prompts of input() are not part of the output.")
	for _, group := range p.Groups {
		say(true, "Group %s: %s points%s.",
			group.Name, text.Number(problem.Round(group.Points)), group.DescribeRequirements())
	}
	return sentences
}
