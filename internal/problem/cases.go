package problem

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/util/text"
	"github.com/judge/judge/internal/util/yamlnode"
)

const maxCases = 100_000

// origin is where a list of cases stands.
type origin struct {
	file string
	// folder is the subfolder of cases/<id>/, if any.
	folder string
	// stem names the cases that have no name.
	stem   string
	hidden bool
}

func (l *loader) readCases(list yamlnode.Node, from origin) {
	keys := []string{"name", "group", "weight", "feedback", "files", "checker_args", "input", "writes"}
	if l.HasCalls() {
		keys = append(keys, "call", "args", "kwargs", "returns", "raises",
			"prints", "changes", "out_of_bounds", "steps")
	} else {
		keys = append(keys, "output", "argv", "validator_args", "exit")
	}
	for i, n := range list.Items() {
		fields := n.Fields(keys...)
		c := &Case{
			Name:        cmp.Or(fields.Get("name").String(), fmt.Sprintf("%s-%d", from.stem, i+1)),
			Hidden:      from.hidden,
			Position:    n.Position(),
			Group:       fields.Get("group").String(),
			Weight:      fields.Get("weight").Amount(),
			Feedback:    strings.TrimSpace(fields.Get("feedback").String()),
			Input:       l.readData(fields.Get("input")),
			Files:       l.readFiles(fields.Get("files"), l.Blank.Files),
			CheckerArgs: l.readCheckerArgs(fields.Get("checker_args"), l.Blank.CheckerArgs),
		}
		if l.Scoring != ByGroups {
			fields.Forbid("needs scoring: groups", "group")
		}
		if l.Scoring != PerCase {
			fields.Forbid("has no effect under scoring: "+string(l.Scoring), "weight")
		}
		if l.Interactor != nil {
			fields.Forbid("cannot go with an interactor, which gives the verdict itself", "writes", "exit")
		}
		blankFiles := l.readWrites(c, fields)
		fields, blanks := l.withoutBlanks(fields)
		var answered bool
		var stepGaps []Gap
		switch {
		case !l.HasCalls():
			answered = l.readRun(c, fields, blanks)
		case fields.Has("steps"):
			stepGaps = l.readSteps(c, fields, from.file)
			answered = len(stepGaps) == 0
		default:
			answered = l.readCall(c, fields, blanks)
		}
		if l.draft != nil && (!answered || len(blanks) > 0 || len(blankFiles) > 0) {
			gap := newGap(c, from.file, fields, blanks)
			gap.BlankFiles = blankFiles
			gap.Steps = stepGaps
			l.draft.Gaps = append(l.draft.Gaps, gap)
		}
		if fault := l.add(c, from.folder); fault != "" {
			n.Failf("%s", fault)
		}
		if n.Err() != nil {
			return
		}
	}
}

// add appends a case, or says what is wrong with it.
func (l *loader) add(c *Case, folder string) (fault string) {
	if folder != "" {
		c.Name = folder + "/" + c.Name
	}
	if other, taken := l.positions[c.Name]; taken {
		return fmt.Sprintf("the case name %q is taken by %s", c.Name, other)
	}
	if len(l.Cases) == maxCases {
		return fmt.Sprintf("the problem has more than the limit of %d cases", maxCases)
	}
	l.positions[c.Name] = c.Position
	l.Cases = append(l.Cases, c)
	if l.Scoring != ByGroups {
		return ""
	}
	groups := l.groupNames()
	if c.Group == "" && folder != "" {
		// The group is the innermost folder that is named after one.
		c.Group = folder
		for !slices.Contains(groups, c.Group) && path.Dir(c.Group) != "." {
			c.Group = path.Dir(c.Group)
		}
	}
	if c.Group == "" && c.Hidden {
		return "under scoring: groups, a hidden case needs a group: set its group, or move its file into a subfolder"
	}
	return l.checkGroupName(c.Group)
}

// checkGroupName says what is wrong with the group of a case or a suite, which may have none.
func (l *loader) checkGroupName(name string) (fault string) {
	if name == "" || slices.Contains(l.groupNames(), name) {
		return ""
	}
	return fmt.Sprintf("the spec has no group %q%s", name, text.Suggest(name, l.groupNames()))
}

func (l *loader) readRun(c *Case, fields yamlnode.Fields, blanks []string) (answered bool) {
	c.Exit = readExit(fields.Get("exit"))
	mustFail := c.Exit != nil && *c.Exit != 0
	namesOutput := fields.Has("output") || slices.Contains(blanks, "output")
	c.IgnoresOutput = !namesOutput && (len(c.Writes) > 0 || mustFail)
	answered = fields.Has("output") || c.IgnoresOutput || l.Checker != nil || l.Interactor != nil
	if !answered {
		l.lacksAnswer(fields, `the key "output" is missing`)
	}
	c.Output = l.readData(fields.Get("output"))
	c.Argv = fields.Get("argv").Strings()
	if slices.ContainsFunc(c.Argv, func(arg string) bool { return strings.ContainsRune(arg, 0) }) {
		fields.Get("argv").Failf("an argument cannot hold a NUL character")
	}
	for _, n := range fields.Get("validator_args").List() {
		c.ValidatorArgs = append(c.ValidatorArgs, n.Strings())
	}
	if fields.Has("validator_args") && len(c.ValidatorArgs) != len(l.Validators) {
		fields.Get("validator_args").Failf("validator_args needs a list for each validator, and the spec has %d",
			len(l.Validators))
	}
	return answered
}
