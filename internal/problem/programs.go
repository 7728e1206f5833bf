package problem

import (
	"slices"
	"time"

	"github.com/judge/judge/internal/problem/output"
	"github.com/judge/judge/internal/util/yamlnode"
)

// Protocol is how one of the instructor's programs is called, and how it answers.
type Protocol string

// The protocols, named as in a spec.
const (
	ICPC    Protocol = "icpc"
	Testlib Protocol = "testlib"
)

// Program is a checker, an interactor, an input validator or a generator.
type Program struct {
	// Name is its file or folder in the course, and Position where the spec names it.
	Name, Position string
	Language       string
	Protocol       Protocol
	Args           []string
	Limits         Limits
	// Scripts says that it is a folder with its own build and run scripts, and so has no language.
	Scripts bool
	// OutOf is the score that it gives a perfect answer, or nil if it gives no scores.
	OutOf *float64
}

// readProgram reads a path, or a mapping with one. It returns nil if the node is absent.
func (l *loader) readProgram(n yamlnode.Node) *Program {
	if !n.Exists() {
		return nil
	}
	program := &Program{
		Position: n.Position(), Protocol: ICPC,
		Limits: Limits{Time: 60 * time.Second, Memory: 2 << 30, Output: 64 << 20, Source: 16 << 20},
	}
	if n.IsMapping() {
		fields := n.Fields("program", "language", "protocol", "args", "time", "memory", "scripts", "out_of")
		program.Scripts = fields.Get("scripts").Bool()
		if program.Scripts {
			fields.Forbid("has no effect, since the scripts build and run the program", "language")
		}
		program.OutOf = readScore(fields.Get("out_of"))
		program.Language = fields.Get("language").String()
		program.Args = fields.Get("args").Strings()
		program.Protocol = Protocol(fields.Get("protocol").Choice(string(ICPC), string(Testlib)))
		readTime(fields.Get("time"), &program.Limits.Time)
		readSize(fields.Get("memory"), "MiB", 1<<20, &program.Limits.Memory)
		n = fields.Need("program")
	}
	program.Name, _ = l.readPath(n)
	return program
}

func (l *loader) readPrograms() {
	l.Checker = l.readProgram(l.spec.Get("checker"))
	l.Interactor = l.readProgram(l.spec.Get("interactor"))
	l.Generator = l.readProgram(l.spec.Get("generator"))
	for _, n := range l.spec.Get("validators").List() {
		l.Validators = append(l.Validators, l.readProgram(n))
	}
	if l.Checker != nil || l.Interactor != nil {
		l.spec.Forbid("has no effect, since a checker or an interactor decides",
			"compare", "ignore_case", "tolerance", "any_order")
	}
	if l.Interactor != nil && l.Interactor.Protocol == ICPC {
		l.spec.Forbid("cannot follow an ICPC interactor, which gives the verdict itself", "checker")
	}
}

// readCheckerArgs reads arguments for whatever decides a case. Under compare: icpc they are the comparison's flags.
func (l *loader) readCheckerArgs(n yamlnode.Node, inherited []string) []string {
	if !n.Exists() {
		return inherited
	}
	args := slices.Clip(n.Strings())
	if l.OutputRules.ICPC != nil {
		if _, err := output.ParseICPC(args); err != nil {
			n.Failf("%v", err)
		}
	} else if l.Checker == nil && l.Interactor == nil {
		n.Failf("checker_args needs a checker, an interactor or compare: icpc")
	}
	return args
}

// RulesFor returns how a case's output is compared.
func (p *Problem) RulesFor(c *Case) output.Rules {
	if p.OutputRules.ICPC == nil {
		return p.OutputRules
	}
	rules, _ := output.ParseICPC(c.CheckerArgs) // they were checked when they were read
	return rules
}
