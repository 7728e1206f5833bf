package problem

import (
	"cmp"
	"math/big"
	"path"
	"slices"

	"github.com/judge/judge/internal/problem/output"
	"github.com/judge/judge/internal/util/yamlnode"
)

const (
	formatVersion    = "1"
	defaultPoints    = 100
	defaultTolerance = 1e-9
)

// loader builds one problem from its spec and its case files.
type loader struct {
	*Problem
	spec      yamlnode.Fields
	positions map[string]string // of the cases so far, by name
	// draft is nil unless cases may lack their answers.
	draft *Draft
}

func (c *Course) load(file string) (*Problem, error) { return c.read(file, nil) }

func (c *Course) read(file string, draft *Draft) (*Problem, error) {
	name := path.Join(c.specDir, file)
	root, err := draft.parse(c, name)
	if err != nil {
		return nil, err
	}
	checkFormat(root)
	l := loader{
		Problem:   &Problem{ID: stem(file), Course: c},
		positions: map[string]string{},
		draft:     draft,
		spec: root.Fields("format", "title", "source", "statement", "points", "limits", "class", "functions",
			"translations", "compare", "ignore_case", "tolerance", "any_order", "raw_input", "scoring", "groups",
			"samples", "hidden", "languages", "modules", "files", "ignore_prompts", "checker", "interactor",
			"checker_args", "validators", "generator", "suites", "solution", "packages", "forbid", "require",
			"starters", "classes", "records", "rubric"),
	}
	l.Title = cmp.Or(l.spec.Get("title").String(), l.ID)
	l.Source = l.spec.Get("source").String()
	l.Statement = l.spec.Get("statement").String()
	l.Points = cmp.Or(l.spec.Get("points").Amount(), big.NewRat(defaultPoints, 1))
	l.readLimits()
	l.readFunctions()
	l.readRules()
	l.readScoring()
	l.readRubric()
	l.readLanguages()
	l.Modules = l.readFileList(l.spec.Get("modules"), "modules")
	l.readPackages()
	l.SourceRules = l.readSourceRules()
	l.readSuites()
	l.readStarters()
	l.readPrograms()
	l.Blank.Files = l.readFiles(l.spec.Get("files"), nil)
	l.Blank.CheckerArgs = l.readCheckerArgs(l.spec.Get("checker_args"), nil)
	if root.Err() != nil {
		return nil, root.Err()
	}
	l.readCases(l.spec.Get("samples"), origin{file: name, stem: "sample"})
	l.readCases(l.spec.Get("hidden"), origin{file: name, stem: "hidden", hidden: true})
	if root.Err() != nil {
		return nil, root.Err()
	}
	if err := l.checkStrayCases(); err != nil {
		return nil, err
	}
	if err := l.readCaseFolder(""); err != nil {
		return nil, err
	}
	if len(l.Cases) == 0 && len(l.Suites) == 0 {
		l.leaveToMarker()
	}
	l.checkTranslatedMessages()
	l.checkScoring()
	l.checkRulesApply()
	l.fitOutputLimit()
	if root.Err() != nil {
		return nil, root.Err()
	}
	if len(l.Suites) > 0 && !l.LacksTests() {
		return l.WithTests(l.TestNames())
	}
	return l.Problem, nil
}

// checkFormat comes before the keys are checked, since a later format has other keys.
func checkFormat(root yamlnode.Node) {
	for _, entry := range root.Entries() {
		if entry.Key.String() == "format" && entry.Value.String() != formatVersion {
			entry.Value.Failf("this judge reads format %s, not %s; a newer spec needs a newer judge",
				formatVersion, entry.Value.String())
		}
	}
}

func (l *loader) readRules() {
	l.ValueRules.Tolerance = defaultTolerance
	if amount := l.spec.Get("tolerance").Amount(); amount != nil {
		tolerance, _ := amount.Float64()
		if tolerance >= 1 {
			n := l.spec.Get("tolerance")
			n.Failf("a tolerance of %s would accept wrong answers; it must be below 1, such as 1e-6", n.String())
		}
		l.ValueRules.Tolerance, l.OutputRules.Tolerance = tolerance, &tolerance
	}
	l.ValueRules.AnyOrder = l.spec.Get("any_order").Bool()
	l.OutputRules.Mode = output.Mode(l.spec.Get("compare").Choice("tokens", "lines", "exact", "icpc"))
	l.OutputRules.IgnoreCase = l.spec.Get("ignore_case").Bool()
	if l.OutputRules.Mode == "icpc" {
		l.OutputRules, _ = output.ParseICPC(nil)
		l.spec.Forbid("has no effect under compare: icpc, which takes its flags from checker_args",
			"ignore_case", "tolerance")
	}
	l.RawInput = l.spec.Get("raw_input").Bool()
	l.IgnorePrompts = l.spec.Get("ignore_prompts").Bool()
	if l.HasCalls() {
		l.spec.Forbid("is for standard-input problems, and this one has functions",
			"raw_input", "interactor", "validators", "generator")
	} else {
		l.spec.Forbid("is for problems with functions", "class", "any_order", "records")
	}
}

func (l *loader) checkRulesApply() {
	prints := slices.ContainsFunc(l.Callables(), func(f *Function) bool { return f.Prints })
	if l.HasCalls() && !prints && !l.WritesFiles() {
		l.spec.Forbid("is for standard-input problems, or functions with a case that has prints or writes",
			"compare", "ignore_case")
	}
}
